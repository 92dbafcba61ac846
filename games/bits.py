"""Bit counting, as single machine instructions in compiled code."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import lower_builtin, type_callable

WORD_BITS = 64


def count_bits(word: int) -> int:
    return int(word).bit_count()


def trailing_zeros(word: int) -> int:
    return count_bits((word & -word) - 1) if word else WORD_BITS


def leading_zeros(word: int) -> int:
    return WORD_BITS - int(word).bit_length()


def _use_instruction(function: Callable[[int], int], emit: Callable[[Any, Any, Any], Any]) -> None:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero_is_undefined = context.get_constant(types.boolean, False)
        return emit(builder, args[0], zero_is_undefined)

    type_callable(function)(lambda context: lambda word: types.int64(types.int64))
    lower_builtin(function, types.int64)(lower)


_use_instruction(count_bits, lambda builder, word, _: builder.ctpop(word))
_use_instruction(trailing_zeros, lambda builder, word, flag: builder.cttz(word, flag))
_use_instruction(leading_zeros, lambda builder, word, flag: builder.ctlz(word, flag))
