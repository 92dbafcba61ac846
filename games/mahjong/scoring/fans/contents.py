"""The fans that depend on which tiles a hand has, however they are read."""

import numpy as np

from paiju.games.mahjong.basics.tiles import (
    BAMBOO,
    COPIES,
    DOTS,
    DRAGONS,
    EVERY_KIND,
    GREEN,
    HONOURS,
    NUMBER_SUITS,
    NUMBERS,
    ORPHANS,
    TERMINALS,
    WHITE,
    WINDS,
    Kinds,
    Tiles,
    at_least,
    kinds_in,
    of_ranks,
    suit_kinds,
)
from paiju.games.mahjong.scoring.fans import names as fan
from paiju.games.mahjong.scoring.fans.tally import Tally, with_fan, with_fan_if, with_times
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled

_SUITS = tuple(suit_kinds(suit) for suit in range(NUMBER_SUITS))
_TYPES = (*_SUITS, WINDS, DRAGONS)
_GREEN = of_ranks(2, 3, 4, 6, 8) & _SUITS[BAMBOO] | 1 << GREEN
_REVERSIBLE = (
    of_ranks(1, 2, 3, 4, 5, 8, 9) & _SUITS[DOTS] | of_ranks(2, 4, 5, 6, 8, 9) & _SUITS[BAMBOO] | 1 << WHITE
)

# A hand has the fan if it has no kinds but these.
_LIMITS = np.array(
    [
        (fan.ALL_GREEN, _GREEN),
        (fan.ALL_TERMINALS, TERMINALS),
        (fan.ALL_HONORS, HONOURS),
        (fan.ALL_TERMINALS_AND_HONORS, ORPHANS),
        *((fan.FULL_FLUSH, suit) for suit in _SUITS),
        (fan.UPPER_TILES, of_ranks(7, 8, 9)),
        (fan.MIDDLE_TILES, of_ranks(4, 5, 6)),
        (fan.LOWER_TILES, of_ranks(1, 2, 3)),
        (fan.UPPER_FOUR, of_ranks(6, 7, 8, 9)),
        (fan.LOWER_FOUR, of_ranks(1, 2, 3, 4)),
        (fan.REVERSIBLE_TILES, _REVERSIBLE),
        *((fan.HALF_FLUSH, suit | HONOURS) for suit in _SUITS),
        (fan.ALL_SIMPLES, NUMBERS - TERMINALS),
        *((fan.ONE_VOIDED_SUIT, EVERY_KIND - suit) for suit in _SUITS),
        (fan.NO_HONORS, NUMBERS),
    ],
    np.int64,
)


@compiled
def with_contents(tally: Tally, tiles: Tiles, kongs: Kinds) -> Tally:
    """`tiles` has the melds too."""
    kinds = kinds_in(tiles)
    for row in range(len(_LIMITS)):
        if kinds & ~int(_LIMITS[row, 1]) == 0:
            tally = with_fan(tally, int(_LIMITS[row, 0]))
    tally = with_fan_if(tally, fan.ALL_TYPES, _has_every_type(kinds))
    return with_times(tally, fan.TILE_HOG, count_bits(at_least(tiles, COPIES) & ~kongs))


@compiled
def _has_every_type(kinds: Kinds) -> bool:
    types = 0
    for of_type in _TYPES:
        types += kinds & of_type != 0
    return types == len(_TYPES)
