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

from paiju.games.runtime.compiler import convention, frontend
from paiju.games.runtime.compiler.routines import GameFunction, Linkage, Routine, Types, Unit
from paiju.games.runtime.compiler.signatures import general

_LOADER = "paiju.games.runtime.cache.loader"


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
    if routine.linkage is Linkage.INLINE:
        body = frontend.lower(routine.function, argtypes)
        context.add_linking_libs([body.library])
        callee = convention.declare_inline(context, builder.module, body.described)
        return convention.call(context, builder, callee, body.described.restype, args, body.can_fail)
    unit, result = Unit(routine.function, argtypes), routine.declared_result
    context.active_code_library.calls[unit] = routine.linkage
    slot = _slot_for(context, builder.module, unit, convention.subroutine_type(context, result, argtypes))
    packed = convention.pack(context, builder, argtypes, args)
    return convention.call(context, builder, builder.load(slot), result, packed, can_fail=True)


def _slot_for(context: Any, module: Any, unit: Unit, kind: Any) -> Any:
    """Lazy binding, as a dynamic linker does it.

    Calls go through a slot. At first it points to a stub, which gets the address from Python and stores it.
    """
    name = "slot." + hashlib.sha256(pickle.dumps(unit)).hexdigest()[:16]
    if name in module.globals:
        return module.globals[name]
    slot, stub = ir.GlobalVariable(module, kind.as_pointer(), name), ir.Function(module, kind, f"{name}.stub")
    slot.initializer = stub
    slot.linkage = stub.linkage = "linkonce_odr"
    for attribute in ("cold", "noinline", "optnone"):
        stub.attributes.add(attribute)
    builder = ir.IRBuilder(stub.append_basic_block())
    address = builder.bitcast(_ask_loader(context, builder, unit), kind.as_pointer())
    builder.store(address, slot)
    builder.ret(builder.call(address, stub.args))
    return slot


def _ask_loader(context: Any, builder: Any, unit: Unit) -> Any:
    """Emit a call of `loader.address_of`. If that raises, the function returns at once with the error."""
    python = context.get_python_api(builder)
    gil = python.gil_ensure()
    loader = python.import_module(context.insert_const_string(builder.module, _LOADER))
    arguments = python.unserialize(python.serialize_object((unit,)))
    # This spreads a lone tuple into arguments, and passes on an error of either call above.
    answer = python.call_method(loader, "address_of", [arguments])
    python.decref(loader)
    python.decref(arguments)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, answer)):
        python.gil_release(gil)
        context.call_conv.return_exc(builder)
    address = python.long_as_voidptr(answer)
    python.decref(answer)
    python.gil_release(gil)
    return address
