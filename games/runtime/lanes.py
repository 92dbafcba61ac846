"""Arithmetic on LANES numbers at once, for compiled code only.

A value of this type stays in the processor's vector registers, whatever their width, which a loop
over an array does not. An `index` is a tuple, and names the first of LANES neighbours in a C array.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 64
Floats = NDArray[np.float32]
Lanes = Any

_CACHE_LINE = 64
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _VECTOR))


def aligned_zeros(*shape: int) -> Floats:
    """An array that starts on a cache line, so that no load straddles two."""
    size = math.prod(shape) * np.float32().nbytes
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(np.float32).reshape(shape)


def _pointer(context: Any, builder: Any, kinds: Any, array: Any, index: Any) -> Any:
    array_type, index_type = kinds
    places = [
        context.cast(builder, place, kind, types.intp)
        for place, kind in zip(cgutils.unpack_tuple(builder, index), index_type, strict=True)
    ]
    record = context.make_array(array_type)(context, builder, array)
    first = cgutils.get_item_pointer(
        context, builder, array_type, record, places, boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, ir.VectorType(context.get_data_type(array_type.dtype), LANES).as_pointer())


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32")
    return builder.call(function, args, fastmath=("reassoc",))


def _as_bits(builder: Any, truths: Any) -> Any:
    return builder.bitcast(truths, ir.IntType(LANES))


def _operation(result: Any, emit: Callable[..., Any], *inputs: Any) -> tuple[Any, Any]:
    return result(*inputs), lambda context, builder, signature, args: emit(builder, *args)


@intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, signature.args, *args), align=1)

    return _LANES(array, index), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[-1], _pointer(context, builder, signature.args[:-1], *args[:-1]), align=1)
        return context.get_dummy_value()

    return types.none(array, index, lanes), emit


@intrinsic  # type: ignore[untyped-decorator]
def differences(typing: Any, array: Any, index: Any, other: Any) -> Any:
    """A bit for each lane in which two stretches of an integer array differ."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        one, two = (
            builder.load(_pointer(context, builder, (array, kind), args[0], place), align=1)
            for kind, place in zip(signature.args[1:], args[1:], strict=True)
        )
        return _as_bits(builder, builder.icmp_signed("!=", one, two))

    return types.int64(array, index, other), emit


@intrinsic  # type: ignore[untyped-decorator]
def spread(typing: Any, number: Any) -> Any:
    """The number in every lane."""

    def emit(builder: Any, value: Any) -> Any:
        first = builder.insert_element(_ZEROS, value, ir.IntType(32)(0))
        return builder.shuffle_vector(first, _ZEROS, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))

    return _operation(_LANES, emit, types.float32)


@intrinsic  # type: ignore[untyped-decorator]
def add(typing: Any, one: Any, two: Any) -> Any:
    return _operation(_LANES, lambda builder, *args: builder.fadd(*args), one, two)


@intrinsic  # type: ignore[untyped-decorator]
def subtract(typing: Any, one: Any, two: Any) -> Any:
    return _operation(_LANES, lambda builder, *args: builder.fsub(*args), one, two)


@intrinsic  # type: ignore[untyped-decorator]
def multiply_add(typing: Any, one: Any, two: Any, addend: Any) -> Any:
    return _operation(
        _LANES, lambda builder, *args: _call(builder, "fmuladd", _VECTOR, *args), one, two, addend
    )


@intrinsic  # type: ignore[untyped-decorator]
def dot(typing: Any, one: Any, two: Any) -> Any:
    def emit(builder: Any, *args: Any) -> Any:
        return _call(builder, "vector.reduce.fadd", ir.FloatType(), ir.FloatType()(0), builder.fmul(*args))

    return _operation(types.float32, emit, one, two)


@intrinsic  # type: ignore[untyped-decorator]
def positives(typing: Any, lanes: Any) -> Any:
    """A bit for each lane above zero."""
    return _operation(
        types.int64,
        lambda builder, values: _as_bits(builder, builder.fcmp_ordered(">", values, _ZEROS)),
        lanes,
    )
