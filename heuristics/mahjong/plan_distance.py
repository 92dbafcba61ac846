"""How far a hand is from a plan."""

from typing import NamedTuple

from paiju.games.mahjong.basics.melds import CHOW, Melds, kinds_of_form, melded_tiles, sets_needed
from paiju.games.mahjong.basics.tiles import (
    DRAGONS,
    HAND_SETS,
    PAIR_SIZE,
    SET_SIZE,
    WINDS,
    Kinds,
    Tiles,
    beyond,
    each,
    kinds_in,
    minus,
    only,
    plus,
    size,
)
from paiju.games.mahjong.shanten import shapes
from paiju.games.mahjong.shanten.costs import lane_for
from paiju.games.mahjong.shanten.shapes import UNREACHABLE
from paiju.games.mahjong.shanten.tables import Distance, distance_for, lack_for
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine
from paiju.heuristics.mahjong.plans import (
    OF_ALL_TYPES,
    OF_ANY_TILES,
    OF_KNITS,
    OF_PAIRS,
    OF_PUNGS,
    OF_SETS,
    SUITS,
    Plan,
)

_TYPES = (*SUITS, WINDS, DRAGONS)


class Melded(NamedTuple):
    """What a plan needs to know of a seat's melds."""

    sets_needed: int
    kinds: Kinds
    chows: Kinds


@subroutine
def melded(melds: Melds) -> Melded:
    return Melded(sets_needed(melds), kinds_in(melded_tiles(melds)), kinds_of_form(melds, CHOW))


@compiled
def fixed_tiles(plan: Plan, made: Melded) -> Tiles:
    """The plan's fixed tiles that no meld has yet."""
    done = plan.chows & made.chows
    if not done:
        return plan.low, plan.high
    return minus((plan.low, plan.high), plus(each(done, 1), plus(each(done << 1, 1), each(done << 2, 1))))


@compiled
def split_by(fixed: Tiles, hand: Tiles) -> tuple[Tiles, Tiles]:
    """The fixed tiles that the hand lacks, and the hand's other tiles."""
    spare = beyond(hand, fixed)
    return minus(fixed, minus(hand, spare)), spare


@compiled
def distance_to(plan: Plan, hand: Tiles, made: Melded, distinct_pairs: bool, with_kinds: bool) -> Distance:
    """`hand` must have no wilds or pi. Unless `with_kinds`, the effective kinds may be left out."""
    if made.kinds & ~plan.kinds:
        return UNREACHABLE
    if plan.form != OF_SETS:
        return _without_table(plan, hand, made, distinct_pairs)
    free = made.sets_needed - plan.sets + count_bits(plan.chows & made.chows)
    if free < 0:
        return UNREACHABLE
    missing, spare = split_by(fixed_tiles(plan, made), hand)
    rest, goal = only(spare, plan.kinds), lane_for(free, 1 - plan.pairs)
    if not with_kinds:
        return Distance(size(missing) + lack_for(rest, goal), 0)
    near = distance_for(rest, goal)
    return Distance(size(missing) + near.lack, kinds_in(missing) | near.effective & plan.kinds)


@subroutine
def _without_table(plan: Plan, hand: Tiles, made: Melded, distinct_pairs: bool) -> Distance:
    if plan.form == OF_PUNGS:
        return UNREACHABLE if made.chows else shapes.all_pungs(hand, made.sets_needed)
    if plan.form == OF_ANY_TILES:
        return Distance(made.sets_needed * SET_SIZE + PAIR_SIZE - size(only(hand, plan.kinds)), plan.kinds)
    if plan.form == OF_ALL_TYPES:
        return _all_types(hand, made)
    if made.sets_needed < HAND_SETS:
        return UNREACHABLE
    if plan.form == OF_PAIRS:
        return shapes.seven_pairs(hand, distinct_pairs)
    return shapes.knitted(hand, plan.kinds) if plan.form == OF_KNITS else shapes.thirteen_orphans(hand)


@compiled
def _all_types(hand: Tiles, made: Melded) -> Distance:
    """The distance to All Types: a set in each suit, the winds and the dragons, but for one with the pair."""
    sets, with_pair, open_types = Distance(0, 0), UNREACHABLE, 0
    for kinds in _TYPES:
        if not made.kinds & kinds:
            as_set, as_pair = _block(hand, kinds, lane_for(1, 0)), _block(hand, kinds, lane_for(0, 1))
            with_pair = shapes.nearer(_both(with_pair, as_set), _both(sets, as_pair))
            sets, open_types = _both(sets, as_set), open_types + 1
    return with_pair if open_types == made.sets_needed + 1 else UNREACHABLE


@compiled
def _block(hand: Tiles, kinds: Kinds, goal: int) -> Distance:
    near = distance_for(only(hand, kinds), goal)
    return Distance(near.lack, near.effective & kinds)


@compiled
def _both(one: Distance, other: Distance) -> Distance:
    return Distance(one.lack + other.lack, one.effective | other.effective)
