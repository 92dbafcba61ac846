"""Arithmetic on LANES numbers at once, for compiled code only.

A value of this type stays in the processor's vector registers, whatever their width, which a loop
over an array does not. An `index` is a tuple, and names the first of LANES neighbours in a C array.
Nothing here is fused or reordered, so every processor gets the same result.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import DTypeLike, NDArray

LANES = 64
Floats = NDArray[np.float32]
Lanes = Any

_CACHE_LINE = 64
_SHORT, _WORD = ir.IntType(16), ir.IntType(32)
_LARGEST_SHORT = np.iinfo(np.int16).max


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        super().__init__(f"lanes of {dtype}")
        self.dtype = dtype


register_model(_LanesType)(
    lambda manager, lanes: models.PrimitiveModel(
        manager, lanes, ir.VectorType(manager[lanes.dtype].get_value_type(), LANES)
    )
)
_FLOATS, _SHORTS = _LanesType(types.float32), _LanesType(types.int16)


def aligned_zeros(*shape: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """An array that starts on a cache line, so that no load straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def aligned_copy(array: NDArray[Any]) -> NDArray[Any]:
    copy = aligned_zeros(*array.shape, dtype=array.dtype)
    copy[:] = array
    return copy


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


def _call(builder: Any, name: str, one: Any, two: Any) -> Any:
    """One of LLVM's functions of two integer vectors."""
    kind = ir.FunctionType(one.type, [one.type, two.type])
    suffix = f"v{one.type.count}i{one.type.element.width}"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.{suffix}"), (one, two)
    )


def _picked(builder: Any, vector: Any, places: Sequence[int]) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(_WORD, len(places)), list(places))
    )


def _repeated(builder: Any, value: Any, count: int = LANES) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, count), None)
    return _picked(builder, builder.insert_element(empty, value, _WORD(0)), [0] * count)


def _as_bits(builder: Any, truths: Any) -> Any:
    return builder.bitcast(truths, ir.IntType(truths.type.count))


def _operation(result: Any, emit: Callable[..., Any], *inputs: Any) -> tuple[Any, Any]:
    return result(*inputs), lambda context, builder, signature, args: emit(builder, *args)


@intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, signature.args, *args), align=1)

    return _LanesType(array.dtype)(array, index), emit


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
    """The number in every lane, as a float."""
    return _operation(_FLOATS, _repeated, types.float32)


@intrinsic  # type: ignore[untyped-decorator]
def add(typing: Any, one: Any, two: Any) -> Any:
    """Integers saturate."""

    def emit(builder: Any, *args: Any) -> Any:
        return builder.fadd(*args) if one == _FLOATS else _call(builder, "sadd.sat", *args)

    return _operation(one, emit, one, two)


@intrinsic  # type: ignore[untyped-decorator]
def subtract(typing: Any, one: Any, two: Any) -> Any:
    def emit(builder: Any, *args: Any) -> Any:
        return builder.fsub(*args) if one == _FLOATS else _call(builder, "ssub.sat", *args)

    return _operation(one, emit, one, two)


@intrinsic  # type: ignore[untyped-decorator]
def multiply_add(typing: Any, one: Any, two: Any, addend: Any) -> Any:
    return _operation(
        _FLOATS, lambda builder, *args: builder.fadd(builder.fmul(*args[:-1]), args[-1]), one, two, addend
    )


@intrinsic  # type: ignore[untyped-decorator]
def dot(typing: Any, one: Any, two: Any) -> Any:
    def emit(builder: Any, *args: Any) -> Any:
        terms = builder.fmul(*args)
        while half := terms.type.count // 2:
            terms = builder.fadd(
                _picked(builder, terms, range(half)), _picked(builder, terms, range(half, 2 * half))
            )
        return builder.extract_element(terms, _WORD(0))

    return _operation(types.float32, emit, one, two)


@intrinsic  # type: ignore[untyped-decorator]
def positives(typing: Any, floats: Any) -> Any:
    """A bit for each lane above zero."""
    return _operation(
        types.int64,
        lambda builder, values: _as_bits(builder, builder.fcmp_ordered(">", values, values.type(None))),
        floats,
    )


@intrinsic  # type: ignore[untyped-decorator]
def rectify(typing: Any, shorts: Any) -> Any:
    """Zero in place of what is below it."""
    return _operation(
        _SHORTS, lambda builder, values: _call(builder, "smax", values, values.type(None)), shorts
    )


@intrinsic  # type: ignore[untyped-decorator]
def narrow(typing: Any, words: Any, bits: Any) -> Any:
    """32-bit integers shifted down by some bits, as 16-bit ones that saturate."""

    def emit(builder: Any, values: Any, shift: Any) -> Any:
        values = builder.ashr(values, _repeated(builder, shift))
        values = _call(builder, "smin", values, values.type(_LARGEST_SHORT))
        values = _call(builder, "smax", values, values.type(~_LARGEST_SHORT))
        return builder.trunc(values, ir.VectorType(_SHORT, LANES))

    return _operation(_SHORTS, emit, words, types.int32)


@intrinsic  # type: ignore[untyped-decorator]
def nonzero_pairs(typing: Any, shorts: Any) -> Any:
    """A bit for each two neighbouring lanes that are not both zero."""

    def emit(builder: Any, values: Any) -> Any:
        pairs = builder.bitcast(values, ir.VectorType(_WORD, LANES // 2))
        return builder.zext(
            _as_bits(builder, builder.icmp_signed("!=", pairs, pairs.type(None))), ir.IntType(64)
        )

    return _operation(types.int64, emit, shorts)


@intrinsic  # type: ignore[untyped-decorator]
def multiply_add_pairs(typing: Any, units: Any, unit: Any, weights: Any, row: Any, words: Any) -> Any:
    """Add to each 32-bit lane the dot product of two 16-bit units and that lane's two weights in a row."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shorts, wide = ir.VectorType(_SHORT, 2 * LANES), ir.VectorType(_WORD, 2 * LANES)
        pair = builder.bitcast(_pointer(context, builder, (units, unit), *args[:2]), _WORD.as_pointer())
        one = builder.bitcast(_repeated(builder, builder.load(pair, align=1)), shorts)
        place = builder.bitcast(_pointer(context, builder, (weights, row), *args[2:4]), shorts.as_pointer())
        products = builder.mul(builder.sext(one, wide), builder.sext(builder.load(place, align=1), wide))
        # LLVM knows this pattern as one instruction: pmaddwd on x86.
        even, odd = (_picked(builder, products, range(first, 2 * LANES, 2)) for first in range(2))
        return builder.add(args[-1], builder.add(even, odd))

    return words(units, unit, weights, row, words), emit
