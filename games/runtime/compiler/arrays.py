"""Contiguous arrays in a few instructions. numba's general way takes about fifty to index one."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

# The fields of numba's array structure. The first two serve only code that allocates.
_ITEMS, _ITEM_SIZE, _DATA, _SHAPE, _STRIDES = range(2, 7)


def is_contiguous(kind: Any) -> bool:
    return bool(isinstance(kind, types.Array) and kind.layout == "C" and kind.aligned)


def can_index(array: Any, index: Any) -> bool:
    places = index if isinstance(index, types.BaseTuple) else [index]
    return is_contiguous(array) and all(isinstance(place, types.Integer) for place in places)


def _make(context: Any, builder: Any, kind: Any, data: Any, shape: list[Any]) -> Any:
    item_size = cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    array, items = builder.insert_value(context.get_value_type(kind)(None), data, _DATA), cgutils.intp_t(1)
    for axis in reversed(range(kind.ndim)):
        array = builder.insert_value(array, shape[axis], [_SHAPE, axis])
        array = builder.insert_value(array, builder.mul(items, item_size), [_STRIDES, axis])
        items = builder.mul(items, shape[axis])
    return builder.insert_value(builder.insert_value(array, items, _ITEMS), item_size, _ITEM_SIZE)


def packed_type(context: Any, kind: Any) -> Any:
    """The data and the shape, from which all else follows."""
    fields = context.get_value_type(kind).elements
    return ir.LiteralStructType([fields[_DATA], fields[_SHAPE]])


def pack(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    fields = [builder.extract_value(array, field) for field in (_DATA, _SHAPE)]
    return cgutils.make_anonymous_struct(builder, fields, packed_type(context, kind))


def unpack(context: Any, builder: Any, kind: Any, packed: Any) -> Any:
    data, shape = cgutils.unpack_tuple(builder, packed)
    return _make(context, builder, kind, data, cgutils.unpack_tuple(builder, shape))


def get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """One number, or with fewer indices than dimensions a row."""
    (kind, _), result = signature.args, signature.return_type
    pointer = item_pointer(context, builder, signature.args, args)
    if not isinstance(result, types.Array):
        return context.unpack_value(builder, kind.dtype, pointer)
    shape = [
        builder.extract_value(args[0], [_SHAPE, axis]) for axis in range(kind.ndim - result.ndim, kind.ndim)
    ]
    return _make(context, builder, result, pointer, shape)


def length(builder: Any, array: Any) -> Any:
    return builder.extract_value(array, [_SHAPE, 0])


def item_pointer(context: Any, builder: Any, kinds: Any, args: Any) -> Any:
    """Negative indices count from the end, as in Python."""
    (kind, index_kind, *_), (array, index, *_) = kinds, args
    places = [(index_kind, index)]
    if isinstance(index_kind, types.BaseTuple):
        places = list(zip(index_kind, cgutils.unpack_tuple(builder, index), strict=True))
    offset = None
    for axis in range(kind.ndim):
        size = builder.extract_value(array, [_SHAPE, axis])
        offset = None if offset is None else builder.mul(offset, size)
        if axis < len(places):
            place = _wrapped(context, builder, *places[axis], size)
            offset = place if offset is None else builder.add(offset, place)
    return builder.gep(builder.extract_value(array, _DATA), [offset])


def _wrapped(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
    place = context.cast(builder, index, kind, types.intp)
    if kind.signed and getattr(place, "constant", -1) < 0:
        place = builder.select(
            builder.icmp_signed("<", place, place.type(0)), builder.add(place, size), place
        )
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, place, size)
    return place
