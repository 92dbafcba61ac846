"""Every way to read held tiles as sets and a pair. The pair and the pungs leave one way for the chows."""

from typing import NamedTuple

from paiju.games.mahjong.basics.melds import CHOW, NO_MELDS, PUNG, Melds, new_meld, with_meld
from paiju.games.mahjong.basics.tiles import (
    CHOW_STARTS,
    NO_TILE,
    PAIR_SIZE,
    RUN,
    SET_SIZE,
    Kinds,
    Tiles,
    at_least,
    copies,
    each,
    has,
    kinds_in,
    minus,
)
from paiju.games.runtime.bits import count_bits, scatter, trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine

_NO_SETS = -1


class Reading(NamedTuple):
    pair: int
    """NO_TILE once there are no more readings."""
    sets: Melds
    """The pungs and then the chows, each in rising order."""
    choice: int
    """A bit for each kind that could be a pung, set where this reading makes it one."""


@compiled
def first_reading(hand: Tiles) -> Reading:
    return _reading_from(hand, 0, 0)


@compiled
def next_reading(hand: Tiles, last: Reading) -> Reading:
    return _reading_from(hand, last.pair, last.choice + 1)


@subroutine
def _reading_from(hand: Tiles, lowest_pair: int, first_choice: int) -> Reading:
    pairs = at_least(hand, PAIR_SIZE) >> lowest_pair << lowest_pair
    while pairs:
        pair = trailing_zeros(pairs)
        rest = minus(hand, copies(pair, PAIR_SIZE))
        triples = at_least(rest, SET_SIZE)
        for choice in range(first_choice, 1 << count_bits(triples)):
            sets = _sets_of(rest, scatter(choice, triples))
            if sets != _NO_SETS:
                return Reading(pair, sets, choice)
        pairs, first_choice = pairs & pairs - 1, 0
    return Reading(NO_TILE, NO_MELDS, 0)


@compiled
def _sets_of(tiles: Tiles, pungs: Kinds) -> Melds:
    rest, sets = minus(tiles, each(pungs, SET_SIZE)), NO_MELDS
    while pungs:
        sets, pungs = with_meld(sets, new_meld(PUNG, trailing_zeros(pungs), 0)), pungs & pungs - 1
    left = kinds_in(rest)
    while left:
        kind = trailing_zeros(left)
        if not has(CHOW_STARTS, kind) or left >> kind & RUN != RUN:
            return _NO_SETS
        rest, sets = minus(rest, each(RUN << kind, 1)), with_meld(sets, new_meld(CHOW, kind, 0))
        left = kinds_in(rest)
    return sets
