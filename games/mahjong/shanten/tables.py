"""How many tiles a hand lacks for some sets and a pair, by a few table lookups.

A goal is a lane of `costs.py`. No hand here has more than 14 tiles.
"""

from typing import NamedTuple

from paiju.games.mahjong.basics.tiles import (
    BAMBOO,
    CHARACTERS,
    COUNT_BITS,
    DOTS,
    HONOUR_SUIT,
    RANKS,
    SUIT_BITS,
    Kinds,
    Tiles,
    suit_word,
)
from paiju.games.mahjong.shanten.costs import LANE_BITS, LANES, Costs, cost_in, lanes_up_to
from paiju.games.mahjong.shanten.precompute import LOW_RANKS, build_tables
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.runtime.lookup import cached_arrays, reader

_TABLES = cached_arrays("mahjong", build_tables)
_low, _high, _loose, _strict, _effective, _costs, _joined, _rest = (
    reader(f"mahjong_{name}", _TABLES[name])
    for name in ("low", "high", "loose", "strict", "effective", "costs", "joined", "rest")
)
_PROFILES = len(_TABLES["costs"])
_LOW_BITS = LOW_RANKS * COUNT_BITS
_HIGH_BITS = SUIT_BITS - _LOW_BITS


class Distance(NamedTuple):
    lack: int
    """How many tiles are missing: the shanten, plus one."""
    effective: Kinds
    """The kinds whose draw lowers `lack`."""


@compiled
def _entry(hand: Tiles, suit: int) -> int:
    word, table = suit_word(hand, suit), 1 if suit == HONOUR_SUIT else 0
    low = _low(table << _LOW_BITS | word & (1 << _LOW_BITS) - 1)
    return low + _high(table << _HIGH_BITS | word >> _LOW_BITS)


@compiled
def _entries(hand: Tiles) -> tuple[int, int, int, int]:
    return _entry(hand, CHARACTERS), _entry(hand, DOTS), _entry(hand, BAMBOO), _entry(hand, HONOUR_SUIT)


@compiled
def _join(profile: int, other: int) -> int:
    return _joined(profile * _PROFILES + other)


@subroutine
def strict_costs(hand: Tiles) -> Costs:
    """The costs of a whole hand, if no kind may be used more than four times."""
    first, second, third, fourth = _entries(hand)
    return _costs(_join(_join(_strict(first), _strict(second)), _join(_strict(third), _strict(fourth))))


@subroutine
def lack_for(hand: Tiles, goal: int) -> int:
    """How many tiles the hand lacks for the goal, if a kind had any number of copies.

    That is exact with wilds, and never changes whether a hand is complete.
    """
    first, second, third, fourth = _entries(hand)
    whole = _join(_join(_loose(first), _loose(second)), _join(_loose(third), _loose(fourth)))
    return cost_in(_costs(whole), goal)


@subroutine
def distance_for(hand: Tiles, goal: int) -> Distance:
    """Like `lack_for`, with the effective kinds."""
    first, second, third, fourth = _entries(hand)
    left, right = _join(_loose(first), _loose(second)), _join(_loose(third), _loose(fourth))
    lack = cost_in(_costs(_join(left, right)), goal)
    return Distance(
        lack,
        _effective_ranks(first, _join(_loose(second), right), goal, lack) << CHARACTERS * RANKS
        | _effective_ranks(second, _join(_loose(first), right), goal, lack) << DOTS * RANKS
        | _effective_ranks(third, _join(left, _loose(fourth)), goal, lack) << BAMBOO * RANKS
        | _effective_ranks(fourth, _join(left, _loose(third)), goal, lack) << HONOUR_SUIT * RANKS,
    )


@compiled
def _effective_ranks(entry: int, other_suits: int, goal: int, lack: int) -> int:
    """The ranks of one suit that lower its cost in some best split of the goal between the suits."""
    lanes, ranks = lanes_up_to(_costs(_loose(entry)) + _rest(other_suits * LANES + goal), lack), 0
    while lanes:
        ranks |= _effective(entry * LANES + trailing_zeros(lanes) // LANE_BITS)
        lanes &= lanes - 1
    return ranks
