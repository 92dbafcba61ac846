"""Exact shanten and effective tiles: no complete hand has a fifth copy, unless wilds can stand for it."""

from typing import NamedTuple

from paiju.games.mahjong.basics.rule_sets import KNITTED_STRAIGHT, Shapes
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EVERY_KIND,
    HAND_SETS,
    HONOUR_SUIT,
    KINDS,
    NOTHING,
    RANKS,
    SET_SIZE,
    Kinds,
    Tiles,
    at_least,
    count_of,
    each,
    has,
    kinds_in,
    minus,
    only,
    plus,
    size,
    suit_kinds,
    suit_word,
    with_tile,
)
from paiju.games.mahjong.shanten import costs
from paiju.games.mahjong.shanten.costs import Costs, cost_in, lane_for
from paiju.games.mahjong.shanten.shapes import KNIT_SETS, KNITS, lack_of, setless_distance
from paiju.games.mahjong.shanten.tables import lack_for, strict_costs
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine


class ShantenRules(NamedTuple):
    """The part of the rules that a hand's shanten depends on."""

    shapes: Shapes
    kinds: Kinds
    """The kinds that are in the game and can form sets."""
    wild: Kinds
    """The wild kind, or no kind."""


@subroutine
def shanten_of(hand: Tiles, melded: Tiles, shanten_rules: ShantenRules) -> int:
    """The shanten of 3k+1 or 3k+2 held tiles: 0 if they are ready, and -1 if they are complete."""
    sets = size(hand) // SET_SIZE
    if shanten_rules.wild:
        wilds = size(only(hand, shanten_rules.wild))
        return (
            max(
                lack_of(only(hand, shanten_rules.kinds & ~shanten_rules.wild), sets, shanten_rules.shapes)
                - wilds,
                0,
            )
            - 1
        )
    lack = cost_in(_costs_beside(hand, melded), lane_for(sets, 1))
    if shanten_rules.shapes and sets == HAND_SETS:
        lack = min(lack, setless_distance(hand, shanten_rules.shapes).lack)
    if shanten_rules.shapes & KNITTED_STRAIGHT and sets >= KNIT_SETS:
        lack = _with_knitted_straights(hand, melded, lane_for(sets - KNIT_SETS, 1), lack)
    return lack - 1


@compiled
def _with_knitted_straights(hand: Tiles, melded: Tiles, goal: int, lack: int) -> int:
    held, konged = kinds_in(hand), at_least(melded, COPIES)
    can_run_out = melded != NOTHING or at_least(hand, COPIES) != 0
    for knit in KNITS:
        missing = count_bits(knit & ~held)
        if missing < lack and not knit & konged:
            rest = minus(hand, each(held & knit, 1))
            if can_run_out:
                lack = min(lack, missing + cost_in(_costs_beside(rest, plus(melded, each(knit, 1))), goal))
            else:
                lack = min(lack, missing + lack_for(rest, goal))
    return lack


@compiled
def _costs_beside(hand: Tiles, taken: Tiles) -> Costs:
    return strict_costs(hand) if taken == NOTHING else _costs_rank_by_rank(hand, taken)


@subroutine
def _costs_rank_by_rank(hand: Tiles, taken: Tiles) -> Costs:
    """The tables assume four copies of each kind, so a suit with copies taken is worked out afresh."""
    touched = 0
    for suit in range(HONOUR_SUIT + 1):
        touched |= suit_kinds(suit) if suit_word(taken, suit) else 0
    frontier = costs.new_frontier(strict_costs(only(hand, EVERY_KIND - touched)))
    for kind in range(KINDS):
        if has(touched, kind):
            frontier = costs.new_frontier(costs.finished(frontier)) if kind % RANKS == 0 else frontier
            room = COPIES - count_of(taken, kind)
            frontier = costs.advance(frontier, count_of(hand, kind), room, kind // RANKS != HONOUR_SUIT)
    return costs.finished(frontier)


@subroutine
def effective_kinds(hand: Tiles, melded: Tiles, shanten_rules: ShantenRules) -> Kinds:
    """The kinds whose draw lowers the shanten of 3k+1 held tiles. For a ready hand they are its waits."""
    shanten, drawable = (
        shanten_of(hand, melded, shanten_rules),
        shanten_rules.kinds & ~at_least(plus(hand, melded), COPIES),
    )
    effective = 0
    for kind in range(KINDS):
        if has(drawable, kind) and shanten_of(with_tile(hand, kind), melded, shanten_rules) < shanten:
            effective |= 1 << kind
    return effective
