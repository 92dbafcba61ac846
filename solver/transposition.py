"""A transposition table of fixed size. An entry holds its whole key, so a hash collision is only a miss.

A row is the key's words and then one word of details. Rows pair up: the first of a pair keeps the
entry that took the most work, and the second takes whatever comes.

Threads share a table by a seqlock in each row. A writer makes the row's version odd, writes, and makes it
even again. A reader that meets an odd version, or two versions, takes the row for a miss.
"""

import numpy as np
from numpy.typing import NDArray

from paiju.games.runtime import atomics
from paiju.games.runtime.bits import WORD_BITS, leading_zeros
from paiju.games.runtime.jit import TwoD, compiled, entry_point
from paiju.games.runtime.lanes import aligned_zeros
from paiju.games.runtime.rng import mix
from paiju.solver.hooks import NO, OPEN, TAG_BITS, VALUE_BITS, YES, Key

Table = TwoD[NDArray[np.int64]]
Words = tuple[int, ...] | NDArray[np.int64]

WAYS = 2
MISSING = -1
SPARE_TAG = 1 << TAG_BITS
"""No game sets this bit of a tag. With it, a position can have a second entry."""
LOWEST, HIGHEST = -(1 << (VALUE_BITS - 1)), (1 << (VALUE_BITS - 1)) - 1
"""The bounds of a position that has no entry."""

_WORD_BYTES = WORD_BITS // 8
_VALUE_MASK = (1 << VALUE_BITS) - 1
_EFFORT_BITS = 6
_LOWER_SHIFT = TAG_BITS + 1
_UPPER_SHIFT = _LOWER_SHIFT + VALUE_BITS
_EFFORT_SHIFT = _UPPER_SHIFT + VALUE_BITS
_TAG_MASK, _EFFORT_MASK = (1 << _LOWER_SHIFT) - 1, (1 << _EFFORT_BITS) - 1
_LOCKED = 1 << (_EFFORT_SHIFT + _EFFORT_BITS)
"""The lowest bit of the version."""
_VERSION_MASK = (1 << (WORD_BITS - 1)) - _LOCKED
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


def new_table(key_words: int, size_bytes: int) -> Table:
    rows = max(size_bytes // ((key_words + 1) * _WORD_BYTES), 2)
    return aligned_zeros(1 << (rows.bit_length() - 1), key_words + 1, dtype=np.int64)


@compiled
def can_hold(needed: int) -> bool:
    return LOWEST < needed <= HIGHEST


@compiled
def hash_of(words: Words, tag: int) -> int:
    total = np.uint64(tag)
    for column in range(len(words)):
        total = total * _SPREAD + np.uint64(words[column])
    return mix(int(np.int64(total)))


@compiled
def place_of(table: Table, key: Key) -> int:
    """The first of the two rows that may hold the key."""
    return hash_of(key[0], key[1]) & (len(table) - WAYS)


@entry_point
def spread_out(table: Table, rows: int, hashed_words: int, ways: int) -> None:
    """Move the entries of the first rows, which served as a smaller table, to their places in the whole."""
    last = table.shape[1] - 1
    for row in range(rows):
        place = hash_of(table[row, :hashed_words], table[row, last] & _TAG_MASK) & (len(table) - ways)
        if place >= rows and table[row, last]:
            for column in range(last + 1):
                table[place + row % ways, column], table[row, column] = table[row, column], 0


@compiled
def start_reading(table: Table, row: int, key: Key) -> int:
    """The row's details, if it has the key's tag and nobody is writing it; else MISSING."""
    details = atomics.load_first(table, row, len(key[0]))
    return details if details & (_TAG_MASK | _LOCKED) == key[1] else MISSING


@compiled
def is_unchanged(table: Table, row: int, key: Key, details: int) -> bool:
    """Whether all that was read since `start_reading` is of one entry."""
    return atomics.load_last(table, row, len(key[0])) == details


@compiled
def bounds_in(details: int) -> tuple[int, int]:
    lower, upper = (details >> _LOWER_SHIFT) & _VALUE_MASK, (details >> _UPPER_SHIFT) & _VALUE_MASK
    return lower + LOWEST, upper + LOWEST


@compiled
def answer_by(lower: int, upper: int, needed: int) -> int:
    """YES or NO, if the bounds settle whether `needed` can be reached; else OPEN."""
    return YES if lower >= needed else NO if upper < needed else OPEN


@compiled
def narrowed(lower: int, upper: int, needed: int, answer: int) -> tuple[int, int]:
    return (max(lower, needed), upper) if answer == YES else (lower, min(upper, needed - 1))


@compiled
def effort_at(table: Table, row: int) -> int:
    return int(table[row, table.shape[1] - 1] >> _EFFORT_SHIFT) & _EFFORT_MASK


@compiled
def _effort_of(nodes: int) -> int:
    return WORD_BITS - leading_zeros(nodes)


@compiled
def _details_if_same(table: Table, row: int, key: Key) -> int:
    details = start_reading(table, row, key)
    if details == MISSING:
        return MISSING
    for column in range(len(key[0])):
        if table[row, column] != key[0][column]:
            return MISSING
    return details if is_unchanged(table, row, key, details) else MISSING


@compiled
def _find(table: Table, place: int, key: Key) -> tuple[int, int, int]:
    """The row, or MISSING; and the bounds."""
    for row in (place, place + 1):
        details = _details_if_same(table, row, key)
        if details != MISSING:
            lower, upper = bounds_in(details)
            return row, lower, upper
    return MISSING, LOWEST, HIGHEST


@compiled
def bounds_of(table: Table, key: Key) -> tuple[int, int]:
    _, lower, upper = _find(table, place_of(table, key), key)
    return lower, upper


@compiled
def look_up_at(table: Table, place: int, key: Key, needed: int) -> int:
    _, lower, upper = _find(table, place, key)
    return answer_by(lower, upper, needed)


@compiled
def look_up(table: Table, key: Key, needed: int) -> int:
    return look_up_at(table, place_of(table, key), key, needed)


@compiled
def write_row(table: Table, row: int, key: Key, lower: int, upper: int, nodes: int) -> None:
    """Nothing is written if another thread is writing that row."""
    (words, tag), effort = key, _effort_of(nodes)
    old = table[row, len(words)] & ~_LOCKED
    if atomics.compare_and_swap(table, row, len(words), old, old | _LOCKED):
        for column in range(len(words)):
            table[row, column] = words[column]
        version = (old + 2 * _LOCKED) & _VERSION_MASK if (old | _LOCKED) < _VERSION_MASK else 0
        bounds = (lower - LOWEST) << _LOWER_SHIFT | (upper - LOWEST) << _UPPER_SHIFT
        atomics.store_last(table, row, len(words), tag | bounds | effort << _EFFORT_SHIFT | version)


@compiled
def _write(table: Table, place: int, row: int, key: Key, lower: int, upper: int, nodes: int) -> None:
    if row == MISSING:
        row = place if _effort_of(nodes) >= effort_at(table, place) else place + 1
    write_row(table, row, key, lower, upper, nodes)


@compiled
def set_bounds(table: Table, key: Key, lower: int, upper: int, nodes: int) -> None:
    place = place_of(table, key)
    _write(table, place, _find(table, place, key)[0], key, lower, upper, nodes)


@compiled
def store(table: Table, key: Key, needed: int, answer: int, nodes: int) -> None:
    place = place_of(table, key)
    row, lower, upper = _find(table, place, key)
    lower, upper = narrowed(lower, upper, needed, answer)
    _write(table, place, row, key, lower, upper, nodes)
