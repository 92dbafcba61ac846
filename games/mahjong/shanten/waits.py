"""The kinds that complete a hand without wilds."""

from paiju.games.mahjong.basics.melds import Melds, melded_tiles, sets_needed
from paiju.games.mahjong.basics.rule_sets import KNITTED, KNITTED_STRAIGHT, THIRTEEN_ORPHANS
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EAST,
    FULL_HAND,
    KINDS,
    ORPHANS,
    Kinds,
    Tiles,
    at_least,
    kinds_in,
    plus,
)
from paiju.games.mahjong.shanten.shapes import KNITS, distance_of, lack_of, lone_kinds
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine

_FEWEST_KNITTED = FULL_HAND - (KINDS - EAST)
"""The fewest knitted tiles in a winning hand, which then has all seven honours."""


@compiled
def _may_be_scattered(rules: Rules, held: Kinds) -> bool:
    """Whether these kinds could make one of the shapes that have lone tiles."""
    could = rules.shapes & THIRTEEN_ORPHANS != 0 and held == ORPHANS
    if rules.shapes & (KNITTED | KNITTED_STRAIGHT):
        for knit in KNITS:
            could |= count_bits(held & knit) >= _FEWEST_KNITTED
    return could


@compiled
def is_complete(rules: Rules, hand: Tiles, melds: Melds) -> bool:
    if lone_kinds(hand) and not _may_be_scattered(rules, kinds_in(hand)):
        return False
    return lack_of(hand, sets_needed(melds), rules.shapes) == 0


@subroutine
def waits_of(rules: Rules, hand: Tiles, melds: Melds) -> Kinds:
    """The kinds that complete 3k+1 held tiles: none unless the hand is ready."""
    near = distance_of(hand, sets_needed(melds), rules.shapes)
    if near.lack != 1:
        return 0
    return near.effective & rules.kinds & ~at_least(plus(hand, melded_tiles(melds)), COPIES)
