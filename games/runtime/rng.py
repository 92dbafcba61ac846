"""Random streams (SplitMix64) that are pure functions of their seed.

Stored seeds name their deals through these functions, so their output must never change.
"""

import numpy as np
from numpy.typing import NDArray

from paiju.games.runtime.bits import count_bits, nth_bit, trailing_zeros
from paiju.games.runtime.jit import compiled, entry_point

Stream = NDArray[np.int64]
"""One word of generator state."""

DECK_STREAM = -1
"""Stands in for the seat in `stream_seed`, for the stream that shuffles."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MULTIPLIERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_SHIFTS = np.uint64(30), np.uint64(27), np.uint64(31)
_HALF_WORD = 32
_LOW_HALF = (1 << _HALF_WORD) - 1


@compiled
def mix(word: int) -> int:
    """Scramble a word. Unsigned inside, because signed overflow is undefined in compiled code."""
    bits = np.uint64(word) + _STEP
    bits = (bits ^ (bits >> _SHIFTS[0])) * _MULTIPLIERS[0]
    bits = (bits ^ (bits >> _SHIFTS[1])) * _MULTIPLIERS[1]
    return np.int64(bits ^ (bits >> _SHIFTS[2]))  # type: ignore[return-value]


@compiled
def next_word(stream: Stream) -> int:
    word = mix(stream[0])
    stream[0] = np.int64(np.uint64(stream[0]) + _STEP)
    return word


@compiled
def below(stream: Stream, bound: int) -> int:
    """A number in 0..bound-1, uniform to within bound / 2**32."""
    return ((next_word(stream) & _LOW_HALF) * bound) >> _HALF_WORD


@compiled
def random_member(members: int, stream: Stream) -> int:
    """The place of one of the set bits."""
    return trailing_zeros(nth_bit(members, below(stream, count_bits(members))))


@compiled
def fraction(stream: Stream) -> float:
    """A number between 0 and 1, and never either."""
    return ((next_word(stream) & _LOW_HALF) + 0.5) / (_LOW_HALF + 1)


@compiled
def stream_seed(seed: int, deal: int, seat: int) -> int:
    return mix(mix(mix(seed) ^ deal) ^ seat)


@entry_point
def _start(stream: Stream, seed: int, deal: int, seat: int) -> None:
    stream[0] = stream_seed(seed, deal, seat)


def new_stream(seed: int, deal: int = 0, seat: int = DECK_STREAM) -> Stream:
    stream = np.zeros(1, np.int64)
    _start(stream, seed, deal, seat)
    return stream
