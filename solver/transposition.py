"""A transposition table of fixed size. An entry holds its whole key, so a hash collision is only a miss.

A row is the key's words and then one word of details. Rows pair up: the first of a pair keeps the
entry that took the most work, and the second takes whatever comes.
"""

import numpy as np
from numpy.typing import NDArray

from paiju.games.runtime.bits import WORD_BITS, leading_zeros
from paiju.games.runtime.jit import TwoD, compiled
from paiju.games.runtime.rng import mix
from paiju.solver.hooks import NO, OPEN, TAG_BITS, VALUE_BITS, YES, Key

Table = TwoD[NDArray[np.int64]]

_WORD_BYTES = WORD_BITS // 8
_VALUE_MASK = (1 << VALUE_BITS) - 1
_VALUE_OFFSET = 1 << (VALUE_BITS - 1)
_LOWEST, _HIGHEST = -_VALUE_OFFSET, _VALUE_OFFSET - 1
_TAG_MASK = (1 << TAG_BITS) - 1
_LOWER_SHIFT = TAG_BITS
_UPPER_SHIFT = _LOWER_SHIFT + VALUE_BITS
_EFFORT_SHIFT = _UPPER_SHIFT + VALUE_BITS
_MISSING = -1


def new_table(key_words: int, size_bytes: int) -> Table:
    rows = max(size_bytes // ((key_words + 1) * _WORD_BYTES), 2)
    return np.zeros((1 << (rows.bit_length() - 1), key_words + 1), np.int64)


@compiled
def can_hold(needed: int) -> bool:
    return _LOWEST < needed <= _HIGHEST


@compiled
def _first_row(table: Table, key: Key) -> int:
    words, digest = key
    for word in words:
        digest = mix(digest ^ word)
    return digest & (len(table) - 2)


@compiled
def _find(table: Table, first: int, key: Key) -> int:
    words, tag = key
    for row in (first, first + 1):
        same = table[row, len(words)] & _TAG_MASK == tag
        for column in range(len(words)):
            same &= table[row, column] == words[column]
        if same:
            return row
    return _MISSING


@compiled
def _bounds(details: int) -> tuple[int, int]:
    lower, upper = (details >> _LOWER_SHIFT) & _VALUE_MASK, (details >> _UPPER_SHIFT) & _VALUE_MASK
    return lower - _VALUE_OFFSET, upper - _VALUE_OFFSET


@compiled
def look_up(table: Table, key: Key, needed: int) -> int:
    """YES or NO, if the stored bounds settle whether `needed` can be reached; else OPEN."""
    row = _find(table, _first_row(table, key), key)
    if row == _MISSING:
        return OPEN
    lower, upper = _bounds(table[row, len(key[0])])
    return YES if lower >= needed else NO if upper < needed else OPEN


@compiled
def store(table: Table, key: Key, needed: int, answer: int, nodes: int) -> None:
    words, tag = key
    effort = WORD_BITS - leading_zeros(nodes)
    first = _first_row(table, key)
    row = _find(table, first, key)
    lower, upper = _LOWEST, _HIGHEST
    if row != _MISSING:
        lower, upper = _bounds(table[row, len(words)])
    else:
        row = first if effort >= table[first, len(words)] >> _EFFORT_SHIFT else first + 1
    if answer == YES:
        lower = needed
    else:
        upper = needed - 1
    for column in range(len(words)):
        table[row, column] = words[column]
    table[row, len(words)] = (
        tag
        | (lower + _VALUE_OFFSET) << _LOWER_SHIFT
        | (upper + _VALUE_OFFSET) << _UPPER_SHIFT
        | effort << _EFFORT_SHIFT
    )
