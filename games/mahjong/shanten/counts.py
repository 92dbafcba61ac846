"""The hand solver's entry points for Python. A hand is a count for each of the 34 kinds."""

import itertools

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
from paiju.games.mahjong.shanten.exact import ShantenRules, effective_kinds, shanten_of
from paiju.games.runtime.jit import TwoD, compiled, entry_point

Counts = TwoD[NDArray[np.uint8]]
"""One hand in each row."""
Numbers = NDArray[np.int64]

NO_HAND = -2
_UNCOMPILED_CALLS = 3
"""Those of one analysis. Python takes a tenth of a second for them, and compiling takes a second."""
_calls = itertools.count()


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
def single_shanten(counts: bytes, shapes: Shapes) -> int:
    """The shanten of one hand, or NO_HAND. Python turns a list into bytes quicker than into an array."""
    if len(counts) != KINDS or not _is_hand(counts):
        return NO_HAND
    return shanten_of(packed(counts), NOTHING, ShantenRules(shapes, EVERY_KIND, 0))


@entry_point
def measure_all(
    hands: Counts, melded: Counts, shanten_rules: ShantenRules, shantens: Numbers, effective: Numbers
) -> None:
    """`melded` and `effective` may be empty. A row that is no hand gets NO_HAND."""
    for row in range(len(hands)):
        if not _is_hand(hands[row]):
            shantens[row] = NO_HAND
            continue
        hand, taken = packed(hands[row]), packed(melded[row]) if len(melded) else NOTHING
        shantens[row] = shanten_of(hand, taken, shanten_rules)
        if len(effective):
            effective[row] = effective_kinds(hand, taken, shanten_rules)


def measure_each(
    hands: list[Tiles], melded: Tiles, shanten_rules: ShantenRules, with_kinds: bool = True
) -> list[tuple[int, int]]:
    """The shanten and the effective kinds of each hand."""
    measure = measure_uncompiled if next(_calls) < _UNCOMPILED_CALLS else measure_compiled
    return measure(hands, melded, shanten_rules, with_kinds)


def measure_compiled(
    hands: list[Tiles], melded: Tiles, shanten_rules: ShantenRules, with_kinds: bool
) -> list[tuple[int, int]]:
    rows, taken = (np.array(list(map(unpacked, each)), np.uint8) for each in (hands, [melded] * len(hands)))
    shantens, effective = np.zeros((2, len(hands)), np.int64)
    measure_all(rows, taken, shanten_rules, shantens, effective if with_kinds else effective[:0])
    return list(zip(shantens.tolist(), effective.tolist(), strict=True))


def measure_uncompiled(
    hands: list[Tiles], melded: Tiles, shanten_rules: ShantenRules, with_kinds: bool
) -> list[tuple[int, int]]:
    return [
        (
            int(shanten_of(hand, melded, shanten_rules)),
            int(effective_kinds(hand, melded, shanten_rules)) if with_kinds else 0,
        )
        for hand in hands
    ]
