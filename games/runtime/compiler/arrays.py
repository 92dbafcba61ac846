"""Indexing an array by whole numbers, in a few instructions. numba's general way takes about fifty."""

from typing import Any

from numba import types
from numba.core import cgutils

# The fields of numba's array structure.
_ITEMS, _DATA, _SHAPE, _STRIDES = 2, 4, 5, 6
_UNCHANGED_IN_A_ROW = 0, 1, 3


def takes(array: Any, index: Any) -> bool:
    places = index if isinstance(index, types.BaseTuple) else [index]
    is_contiguous = isinstance(array, types.Array) and array.layout == "C" and array.aligned
    return is_contiguous and all(isinstance(place, types.Integer) for place in places)


def get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """One number, or with fewer indices than dimensions a row."""
    (kind, _), result = signature.args, signature.return_type
    pointer = item_pointer(context, builder, signature.args, args)
    if not isinstance(result, types.Array):
        return context.unpack_value(builder, kind.dtype, pointer)
    array, row, items = args[0], context.get_value_type(result)(None), cgutils.intp_t(1)
    for field in _UNCHANGED_IN_A_ROW:
        row = builder.insert_value(row, builder.extract_value(array, field), field)
    for axis, old_axis in enumerate(range(kind.ndim - result.ndim, kind.ndim)):
        length = builder.extract_value(array, [_SHAPE, old_axis])
        items = builder.mul(items, length)
        row = builder.insert_value(row, length, [_SHAPE, axis])
        row = builder.insert_value(row, builder.extract_value(array, [_STRIDES, old_axis]), [_STRIDES, axis])
    return builder.insert_value(builder.insert_value(row, items, _ITEMS), pointer, _DATA)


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
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, place, size)
    if not kind.signed or getattr(place, "constant", -1) >= 0:
        return place
    return builder.select(builder.icmp_signed("<", place, place.type(0)), builder.add(place, size), place)
