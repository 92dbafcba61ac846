"""The hand solver's ways in from Python. A hand is a count for each of the 34 kinds."""

import numpy as np
from numpy.typing import NDArray

from paiju.games.mahjong.basics.rule_sets import Shapes
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EVERY_KIND,
    FULL_HAND,
    KINDS,
    NOTHING,
    SET_SIZE,
    Tiles,
    copies,
    count_of,
    plus,
)
from paiju.games.mahjong.shanten.exact import Terms, effective_kinds, shanten_of
from paiju.games.runtime.jit import compiled, entry_point

Counts = NDArray[np.uint8]
"""A hand to a row."""
Numbers = NDArray[np.int64]

NO_HAND = -2


@compiled
def packed(counts: Counts | bytes) -> Tiles:
    tiles = NOTHING
    for kind in range(KINDS):
        tiles = plus(tiles, copies(kind, np.int64(counts[kind])))  # type: ignore[arg-type]
    return tiles


def unpacked(tiles: Tiles) -> list[int]:
    return [count_of(tiles, kind) for kind in range(KINDS)]


@compiled
def _is_hand(counts: Counts | bytes) -> bool:
    total = most = 0
    for kind in range(KINDS):
        total, most = total + counts[kind], max(most, counts[kind])
    return most <= COPIES and total <= FULL_HAND and total % SET_SIZE != 0


@entry_point
def lone_shanten(counts: bytes, shapes: Shapes) -> int:
    """Or NO_HAND. Bytes are the quickest thing for Python to make of a list and hand over."""
    if len(counts) != KINDS or not _is_hand(counts):
        return NO_HAND
    return shanten_of(packed(counts), NOTHING, Terms(shapes, EVERY_KIND, 0))


@entry_point
def measure_all(hands: Counts, melded: Counts, terms: Terms, shantens: Numbers, effective: Numbers) -> None:
    """`melded` and `effective` may be empty. A row that is no hand gets NO_HAND."""
    for row in range(len(hands)):
        if not _is_hand(hands[row]):
            shantens[row] = NO_HAND
            continue
        hand, taken = packed(hands[row]), packed(melded[row]) if len(melded) else NOTHING
        shantens[row] = shanten_of(hand, taken, terms)
        if len(effective):
            effective[row] = effective_kinds(hand, taken, terms)


def measure_each(
    hands: list[Tiles], melded: Tiles, terms: Terms, with_kinds: bool = True
) -> list[tuple[int, int]]:
    """The shanten and the effective kinds of each."""
    rows, taken = (np.array(list(map(unpacked, each)), np.uint8) for each in (hands, [melded] * len(hands)))
    shantens, effective = np.zeros((2, len(hands)), np.int64)
    measure_all(rows, taken, terms, shantens, effective if with_kinds else effective[:0])
    return list(zip(shantens.tolist(), effective.tolist(), strict=True))
