"""The calling convention of our compiled functions.

As in numba's, the first two arguments point to the result and to an exception, and a status is returned.
But a tuple or an array is one argument, and a subroutine gets only the data and the shape of an array.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.callconv import RETCODE_OK, errcode_t, excinfo_ptr_t

from paiju.games.runtime.compiler import arrays
from paiju.games.runtime.compiler.routines import Types

RESULT, EXCEPTION, FIRST_ARGUMENT = range(3)


def _function_type(context: Any, result: Any, arguments: list[Any]) -> Any:
    pointers = context.call_conv.get_return_type(result), excinfo_ptr_t.as_pointer()
    return ir.FunctionType(errcode_t, [*pointers, *arguments])


def declare_inline(context: Any, module: Any, described: Any) -> Any:
    kind = _function_type(context, described.restype, [*map(context.get_value_type, described.argtypes)])
    function = cgutils.get_or_insert_function(module, kind, described.mangled_name)
    function.attributes.add("alwaysinline")
    return function


def subroutine_type(context: Any, result: Any, argtypes: Types) -> Any:
    arguments = [
        arrays.packed_type(context, kind) if arrays.is_contiguous(kind) else context.get_value_type(kind)
        for kind in argtypes
    ]
    return _function_type(context, result, arguments)


def pack(context: Any, builder: Any, argtypes: Types, args: Sequence[Any]) -> list[Any]:
    return [
        arrays.pack(context, builder, kind, arg) if arrays.is_contiguous(kind) else arg
        for kind, arg in zip(argtypes, args, strict=True)
    ]


def unpack(context: Any, builder: Any, argtypes: Types, args: Sequence[Any]) -> list[Any]:
    return [
        arrays.unpack(context, builder, kind, arg) if arrays.is_contiguous(kind) else arg
        for kind, arg in zip(argtypes, args, strict=True)
    ]


def call(context: Any, builder: Any, callee: Any, result: Any, args: Sequence[Any], can_fail: bool) -> Any:
    """Emit a call, and return its value. An error in the callee becomes the caller's."""
    with builder.goto_entry_block():
        place = builder.alloca(context.call_conv.get_return_type(result).pointee)
    status = builder.call(callee, [place, builder.function.args[EXCEPTION], *args])
    if can_fail:
        with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, RETCODE_OK)):
            builder.ret(status)
    return context.get_returned_value(builder, result, builder.load(place))
