"""Words of a table that several threads share. Each function names one by its row and its column."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

Words = NDArray[np.int64]

_WORD_BYTES = 8
_FOR_READING, _KEEP_NEAR, _DATA = 0, 3, 1


def prefetch(table: Words, row: int, column: int) -> None:
    """Start to bring the word into the processor's cache."""


def load_first(table: Words, row: int, column: int) -> int:
    """Read the word before any read that follows."""
    return int(table[row, column])


def load_last(table: Words, row: int, column: int) -> int:
    """Read the word after every read so far."""
    return int(table[row, column])


def store_last(table: Words, row: int, column: int, word: int) -> None:
    """Write the word after every write so far."""
    table[row, column] = word


def compare_and_swap(table: Words, row: int, column: int, old: int, new: int) -> bool:
    """In one step, and before any write that follows: write `new` if the word is `old`, and say if it was."""
    is_old = bool(table[row, column] == old)
    table[row, column] = new if is_old else table[row, column]
    return is_old


def _prefetch(builder: Any, place: Any) -> None:
    number, address = ir.IntType(32), builder.bitcast(place, cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, *map(number, (_FOR_READING, _KEEP_NEAR, _DATA))])


def _load_first(builder: Any, place: Any) -> Any:
    return builder.load_atomic(place, "acquire", _WORD_BYTES)


def _load_last(builder: Any, place: Any) -> Any:
    builder.fence("acquire")
    return builder.load_atomic(place, "monotonic", _WORD_BYTES)


def _store_last(builder: Any, place: Any, word: Any) -> None:
    builder.store_atomic(word, place, "release", _WORD_BYTES)


def _compare_and_swap(builder: Any, place: Any, old: Any, new: Any) -> Any:
    outcome = builder.cmpxchg(place, old, new, "acquire", "monotonic")
    builder.fence("release")
    return builder.extract_value(outcome, 1)


def _use(function: Callable[..., Any], result: Any, emit: Callable[..., Any]) -> None:
    numbers = [types.int64] * (function.__code__.co_argcount - 1)

    def typer(table: Any, row: Any, column: Any, one: Any = None, two: Any = None) -> Any:
        return result(table, *numbers)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table = context.make_array(signature.args[0])(context, builder, args[0])
        place = cgutils.get_item_pointer(
            context, builder, signature.args[0], table, args[1:3], boundscheck=context.enable_boundscheck
        )
        return emit(builder, place, *args[3:]) or context.get_dummy_value()

    type_callable(function)(lambda context: typer)
    lower_builtin(function, types.Array, *numbers)(lower)


_use(prefetch, types.none, _prefetch)
_use(load_first, types.int64, _load_first)
_use(load_last, types.int64, _load_last)
_use(store_last, types.none, _store_last)
_use(compare_and_swap, types.boolean, _compare_and_swap)
