"""A win as the rule sets see it, and the bill that they make of it."""

from typing import NamedTuple

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.melds import (
    CONCEALED_KONG,
    Melds,
    form_of,
    meld_at,
    meld_count,
    melded_tiles,
    supplier_of,
)
from paiju.games.mahjong.basics.tiles import Kinds, Tiles, kinds_in, plus
from paiju.games.runtime.jit import compiled

(
    KONG_DRAW,
    ROB_KONG,
    SEA,
    LAST_WALL_TILE,
    LAST_COPY,
    HEAVENLY,
    EARTHLY,
    HUMAN,
    WITH_TREASURE,
    TREASURE_IN_TREASURE,
    WAS_DECLARED,
    BLACK,
    OPENED,
    REPEATED_WILD,
    DISCARDER_READY,
) = (1 << bit for bit in range(15))
"""The circumstances of a win, as bits of `Win.marks`. A rule set ignores those that it does not score."""

FAULTS = (None, "pi_in_hand", "not_opened", "no_shape", "too_many_wilds", "below_minimum", "not_declared")
LEGAL, PI_IN_HAND, NOT_OPENED, NO_SHAPE, TOO_MANY_WILDS, BELOW_MINIMUM, NOT_DECLARED = range(len(FAULTS))

DOUBLING_BITS = 8
LIABLE_MELD = 3


class Holding(NamedTuple):
    """A seat's own tiles: its hand, its melds, and its kongs of one tile."""

    hand: Tiles
    melds: Melds
    pi_kongs: int
    wild_kongs: int


class Win(NamedTuple):
    winner: int
    discarder: int
    """NOBODY for a self-draw."""
    dealer: int
    hand: Tiles
    """The held tiles, with the winning one."""
    melds: Melds
    tile: int
    marks: int
    flowers: int
    indicator: int
    doublings: int
    """How often each seat's payments are doubled, packed in DOUBLING_BITS for each."""


class Bill(NamedTuple):
    fault: int
    patterns: int
    """A bit for each of the scoring module's PATTERNS that the win has."""
    worth: int
    """The win's size in the measure that the minimum applies to, such as fan."""
    base: int
    """What a loser owes before doublings."""
    discarders_base: int
    dealer_doubles: bool
    liable: int
    """Who pays every share, or NOBODY."""


@compiled
def with_hand(holding: Holding, hand: Tiles) -> Holding:
    return Holding(hand, holding.melds, holding.pi_kongs, holding.wild_kongs)


@compiled
def refused(fault: int) -> Bill:
    return Bill(fault, 0, 0, 0, 0, False, NOBODY)


@compiled
def is_marked(win: Win, marks: int) -> bool:
    return win.marks & marks != 0


@compiled
def all_tiles(win: Win) -> Tiles:
    return plus(win.hand, melded_tiles(win.melds))


@compiled
def all_kinds(win: Win) -> Kinds:
    return kinds_in(all_tiles(win))


@compiled
def doublings_of(win: Win, seat: int) -> int:
    return win.doublings >> DOUBLING_BITS * seat & (1 << DOUBLING_BITS) - 1


@compiled
def third_supplier(win: Win) -> int:
    """Who supplied the third exposed meld: NOBODY if there are fewer, or if that is not known."""
    exposed = 0
    for index in range(meld_count(win.melds)):
        exposed += form_of(meld_at(win.melds, index)) != CONCEALED_KONG
        if exposed == LIABLE_MELD:
            supplier = supplier_of(meld_at(win.melds, index))
            return NOBODY if supplier == win.winner else supplier
    return NOBODY
