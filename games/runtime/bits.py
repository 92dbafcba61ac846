"""Words as sets of bits. Counting them takes a single machine instruction in compiled code."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, type_callable

from paiju.games.runtime.jit import compiled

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


@compiled
def lowest_bit(word: int) -> int:
    return word & -word


@compiled
def highest_index(word: int) -> int:
    """-1 if no bit is set."""
    return WORD_BITS - 1 - leading_zeros(word)


@compiled
def highest_bit(word: int) -> int:
    return 1 << highest_index(word) if word else 0


@compiled
def nth_bit(word: int, index: int) -> int:
    """The set bit with `index` set bits below it."""
    return scatter(1 << index, word)


@compiled
def lowest_bits(word: int, count: int) -> int:
    """That many of the set bits, or all if there are fewer."""
    rest = word
    while rest and count:
        rest, count = rest & (rest - 1), count - 1
    return word - rest


@compiled
def next_subset(word: int, subset: int) -> int:
    """The next higher choice of as many of the word's bits, or 0 after the last."""
    carried = ((subset | ~word) + lowest_bit(subset)) & word
    return carried | lowest_bits(word, count_bits(subset) - count_bits(carried)) if carried else 0


def squeeze(word: int, kept: int) -> int:
    """The word's bits at the places of `kept`, moved together."""
    squeezed = place = 0
    while kept:
        squeezed |= (1 if word & kept & -kept else 0) << place
        kept, place = kept & (kept - 1), place + 1
    return squeezed


def scatter(word: int, places: int) -> int:
    """The word's low bits, moved to those places. It undoes `squeeze`."""
    scattered = 0
    while places and word:
        scattered |= places & -places if word & 1 else 0
        places, word = places & (places - 1), word >> 1
    return scattered


def _use_if_present(function: Callable[[int, int], int], instruction: str) -> None:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _, _, features = context.codegen().magic_tuple()
        if "+bmi2" not in features.split(","):
            return context.compile_internal(builder, function, signature, args)
        word = args[0].type
        kind = ir.FunctionType(word, [word, word])
        return builder.call(get_or_insert_function(builder.module, kind, instruction), args)

    type_callable(function)(lambda context: lambda word, places: types.int64(types.int64, types.int64))
    lower_builtin(function, types.int64, types.int64)(lower)


_use_if_present(squeeze, "llvm.x86.bmi.pext.64")
_use_if_present(scatter, "llvm.x86.bmi.pdep.64")
