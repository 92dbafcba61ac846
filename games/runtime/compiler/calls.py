"""How compiled code calls a routine: inlined, or through an address that is looked up at the first call."""

import hashlib
import inspect
import pickle
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.typing.templates import fold_arguments, signature
from numba.extending import lower_builtin, models, register_model

from paiju.games.runtime.compiler import frontend
from paiju.games.runtime.compiler.lowering import call_inline
from paiju.games.runtime.compiler.routines import GameFunction, Linkage, Routine, Types, Unit
from paiju.games.runtime.compiler.signatures import general

_LOADER = "paiju.games.runtime.compiler.loader"


class RoutineType(types.Callable, types.Dummy):  # type: ignore[misc]
    """numba's type of a function that one of our decorators has marked."""

    def __init__(self, callee: Routine | GameFunction, name: str) -> None:
        self.callee, self._is_lowered = callee, False
        super().__init__(f"routine({name})")

    @property
    def key(self) -> Any:
        return self.callee

    def routine_for(self, argtypes: Types) -> Routine:
        if isinstance(self.callee, Routine):
            return self.callee
        if routine := self.callee.for_rules(argtypes[0].instance_class):
            return routine
        raise errors.TypingError(f"{argtypes[0].instance_class} has no version of {self}")

    def get_call_type(self, context: Any, args: Types, keywords: dict[str, Any]) -> Any:
        routine = self.routine_for(args)
        parameters = inspect.signature(routine.function)
        argtypes = fold_arguments(
            parameters,
            args,
            keywords,
            lambda index, parameter, kind: general(kind),
            lambda index, parameter, default: types.Omitted(default),
            None,
        )
        return signature(result_type(routine, argtypes), *argtypes).replace(pysig=parameters)

    def get_call_signatures(self) -> tuple[tuple[()], bool]:
        return (), True

    def get_impl_key(self, called: Any) -> Any:
        if not self._is_lowered:
            self._is_lowered = True
            lower_builtin(self, types.VarArg(types.Any))(self._lower)
        return self

    def _lower(self, context: Any, builder: Any, called: Any, args: Any) -> Any:
        return call(context, builder, self.routine_for(called.args), called.args, args)


register_model(RoutineType)(models.OpaqueModel)


def result_type(routine: Routine, argtypes: Types) -> Any:
    if routine.linkage is Linkage.INLINE:
        return frontend.lower(routine.function, argtypes).described.restype
    return routine.declared_result


def call(context: Any, builder: Any, routine: Routine, argtypes: Types, args: Any) -> Any:
    """Emit a call, and return its value. An error in the callee becomes the caller's."""
    if routine.linkage is Linkage.INLINE:
        body = frontend.lower(routine.function, argtypes)
        context.add_linking_libs([body.library])
        return call_inline(context, builder, body.described, body.can_fail, args)
    unit, result, convention = Unit(routine.function, argtypes), routine.declared_result, context.call_conv
    context.active_code_library.calls[unit] = routine.linkage
    kind = convention.get_function_type(result, argtypes)
    callee = builder.bitcast(_address(context, builder, unit), kind.as_pointer())
    status, value = convention.call_function(builder, callee, result, argtypes, args)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return value


def _address(context: Any, builder: Any, unit: Unit) -> Any:
    """Lazy binding, as a dynamic linker does it: a slot holds the address, from the first call on."""
    name = "slot." + hashlib.sha256(pickle.dumps(unit)).hexdigest()[:16]
    if name not in builder.module.globals:
        _define_slot(context, builder.module, name, unit)
    slot, bind = builder.module.globals[name], builder.module.globals[f"{name}.bind"]
    known, start = builder.load(slot), builder.block
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, known)):
        found = builder.call(bind, [])
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, found)):
            context.call_conv.return_exc(builder)
        bound = builder.block
    address = builder.phi(cgutils.voidptr_t)
    address.add_incoming(known, start)
    address.add_incoming(found, bound)
    return address


def _define_slot(context: Any, module: Any, name: str, unit: Unit) -> None:
    """With a function that fills the slot by asking Python. It returns null if Python raises."""
    slot = ir.GlobalVariable(module, cgutils.voidptr_t, name)
    slot.initializer = cgutils.voidptr_t(None)
    bind = ir.Function(module, ir.FunctionType(cgutils.voidptr_t, []), f"{name}.bind")
    slot.linkage = bind.linkage = "linkonce_odr"
    for attribute in ("cold", "noinline", "optnone"):
        bind.attributes.add(attribute)
    builder = ir.IRBuilder(bind.append_basic_block())
    python = context.get_python_api(builder)
    gil = python.gil_ensure()
    loader = python.import_module(context.insert_const_string(module, _LOADER))
    wanted = python.unserialize(python.serialize_object((unit,)))
    # This takes a tuple for the arguments, and passes on an error of either call above.
    answer = python.call_method(loader, "address_of", [wanted])
    with cgutils.if_likely(builder, cgutils.is_not_null(builder, answer)):
        builder.store(python.long_as_voidptr(answer), slot)
    for reference in (loader, wanted, answer):
        python.decref(reference)
    python.gil_release(gil)
    builder.ret(builder.load(slot))
