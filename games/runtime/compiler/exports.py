"""A unit's IR, with the one function that it exports: for compiled callers, or wrapped for Python."""

from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.callwrapper import PyCallWrapper
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typeconv import Conversion

from paiju.games.runtime.compiler import calls, convention
from paiju.games.runtime.compiler.frontend import Library, target_context
from paiju.games.runtime.compiler.references import Reference
from paiju.games.runtime.compiler.routines import Linkage, Routine, Types, Unit, callee_of

# Past this many arrays and numbers, unboxing them takes long to optimise, and the call is slow anyway.
_MOST_OPTIMISED_FIELDS = 40


class _Wrapper(PyCallWrapper):  # type: ignore[misc]
    def get_env(self, api: Any, builder: Any) -> None:
        """numba's environment serves only code that allocates."""


def lower_unit(unit: Unit, symbol: str) -> Library:
    with global_compiler_lock:
        library, context = Library(), target_context()
        module = context.create_module(symbol)
        with context.push_code_library(library):
            (_define_entry if unit.is_entry else _define_subroutine)(context, module, unit, symbol)
        library.add_ir_module(module)
        return library


def _define_subroutine(context: Any, module: Any, unit: Unit, symbol: str) -> None:
    result = Routine(unit.function, Linkage.SHARED).declared_result
    body = ir.Function(module, convention.subroutine_type(context, result, unit.argtypes), symbol)
    builder = ir.IRBuilder(body.append_basic_block())
    args = convention.unpack(context, builder, unit.argtypes, body.args[convention.FIRST_ARGUMENT :])
    _forward(context, builder, Routine(unit.function, Linkage.INLINE), unit.argtypes, args, result)


def _define_entry(context: Any, module: Any, unit: Unit, symbol: str) -> None:
    """numba's wrapper unboxes the arguments, and calls a function that has numba's own convention."""
    routine = callee_of(unit.function)
    if not isinstance(routine, Routine):
        routine = Routine(unit.function, Linkage.INLINE)
    result = calls.result_type(routine, unit.argtypes)
    body = ir.Function(module, context.call_conv.get_function_type(result, unit.argtypes), f"{symbol}.body")
    builder = ir.IRBuilder(body.append_basic_block())
    args = context.call_conv.decode_arguments(builder, unit.argtypes, body)
    _forward(context, builder, routine, unit.argtypes, args, result)
    described = SimpleNamespace(
        llvm_cpython_wrapper_name=symbol,
        qualname=unit.function.__name__,
        argtypes=unit.argtypes,
        restype=result,
    )
    wrapper, _ = _Wrapper(context, module, body, described, None, None, release_gil=True).build()
    if sum(map(_count_fields, unit.argtypes)) > _MOST_OPTIMISED_FIELDS:
        wrapper.attributes.add("noinline")
        wrapper.attributes.add("optnone")


def _count_fields(kind: Any) -> int:
    whole = kind.pointee if isinstance(kind, Reference) else kind
    return sum(map(_count_fields, whole)) if isinstance(whole, types.BaseTuple) else 1


def _forward(context: Any, builder: Any, routine: Routine, argtypes: Types, args: Any, result: Any) -> None:
    """Finish a function that only calls the routine, and returns its value as a `result`."""
    builder.function.args[convention.RESULT].add_attribute("noalias")
    for kind, arg in zip(argtypes, args, strict=True):
        if isinstance(kind, Reference):
            _mark_constant(arg, context.get_abi_sizeof(arg.type.pointee))
    found = calls.result_type(routine, argtypes)
    if (context.typing_context.can_convert(found, result) or Conversion.unsafe) > Conversion.safe:
        raise TypeError(f"{routine.function.__qualname__} returns {found}, but its annotation says {result}.")
    value = context.cast(builder, calls.call(context, builder, routine, argtypes, args), found, result)
    context.call_conv.return_value(builder, context.get_return_value(builder, result, value))


def _mark_constant(pointer: Any, size: int) -> None:
    """This lets LLVM read the fields whenever it likes, and keep them in registers."""
    pointer.add_attribute("noalias")
    pointer.attributes.dereferenceable = size
    # llvmlite does not know this attribute.
    pointer.attributes._known = {**pointer.attributes._known, "readonly": False}
    pointer.add_attribute("readonly")
