"""How far held tiles are from each winning shape. The limit of four copies is left to `exact.py`."""

from itertools import permutations

from paiju.games.mahjong.basics.rule_sets import (
    DISTINCT_PAIRS,
    KNITTED,
    KNITTED_STRAIGHT,
    SEVEN_PAIRS,
    THIRTEEN_ORPHANS,
    Shapes,
)
from paiju.games.mahjong.basics.tiles import (
    CHOW_STARTS,
    COPIES,
    EVERY_KIND,
    FULL_HAND,
    HAND_SETS,
    HONOURS,
    NUMBER_SUITS,
    ORPHANS,
    PAIR_SIZE,
    RANKS,
    SET_SIZE,
    Kinds,
    Tiles,
    at_least,
    each,
    kinds_in,
    minus,
    of_ranks,
    suit_kinds,
)
from paiju.games.mahjong.shanten.costs import OUT_OF_REACH, lane_for
from paiju.games.mahjong.shanten.tables import Distance, distance_for, lack_for
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine

KNITS = tuple(
    sum(
        of_ranks(*range(first + 1, RANKS + 1, NUMBER_SUITS)) & suit_kinds(suit)
        for first, suit in enumerate(order)
    )
    for order in permutations(range(NUMBER_SUITS))
)
"""147, 258 and 369, each in a different suit."""
KNIT_SETS = RANKS // SET_SIZE
UNREACHABLE = Distance(OUT_OF_REACH, 0)
_PAIRS = FULL_HAND // PAIR_SIZE


@compiled
def nearer(one: Distance, other: Distance) -> Distance:
    if one.lack == other.lack:
        return Distance(one.lack, one.effective | other.effective)
    return one if one.lack < other.lack else other


@compiled
def lone_kinds(hand: Tiles) -> Kinds:
    """The held kinds that are in no pair and no chow. This rules most hands out before any lookup."""
    held = kinds_in(hand)
    starts = held & held >> 1 & held >> 2 & CHOW_STARTS
    return held & ~at_least(hand, PAIR_SIZE) & ~(starts | starts << 1 | starts << 2)


@compiled
def seven_pairs(hand: Tiles, distinct: bool) -> Distance:
    held, pairs = kinds_in(hand), at_least(hand, PAIR_SIZE)
    quads = 0 if distinct else at_least(hand, COPIES)
    odd = held & ~pairs | (0 if distinct else at_least(hand, SET_SIZE) & ~quads)
    wanted = _PAIRS - count_bits(pairs) - count_bits(quads)
    fresh = EVERY_KIND & ~(pairs if distinct else quads) if count_bits(odd) < wanted else 0
    return Distance(PAIR_SIZE * wanted - min(count_bits(odd), wanted), odd | fresh)


@compiled
def thirteen_orphans(hand: Tiles) -> Distance:
    missing = ORPHANS & ~kinds_in(hand)
    if at_least(hand, PAIR_SIZE) & ORPHANS:
        return Distance(count_bits(missing), missing)
    return Distance(count_bits(missing) + 1, ORPHANS)


@compiled
def knitted(hand: Tiles, knit: Kinds) -> Distance:
    held, fitting = kinds_in(hand), knit | HONOURS
    return Distance(FULL_HAND - count_bits(held & fitting), fitting & ~held)


@compiled
def knitted_straight(hand: Tiles, knit: Kinds, sets: int) -> Distance:
    held = kinds_in(hand) & knit
    rest = distance_for(minus(hand, each(held, 1)), lane_for(sets - KNIT_SETS, 1))
    return Distance(count_bits(knit - held) + rest.lack, knit - held | rest.effective)


@compiled
def all_pungs(hand: Tiles, sets: int) -> Distance:
    """The distance to four pungs and a pair, which most rule sets score apart. The pungs differ in kind."""
    held, pairs, triples = kinds_in(hand), at_least(hand, PAIR_SIZE), at_least(hand, SET_SIZE)
    blocks = sets + 1
    have = min(count_bits(held), blocks) + min(count_bits(pairs), blocks) + min(count_bits(triples), sets)
    effective = pairs & ~triples if count_bits(triples) < sets else 0
    if count_bits(pairs) < blocks:
        effective |= (held if count_bits(held) >= blocks else EVERY_KIND) & ~pairs
    return Distance(sets * SET_SIZE + PAIR_SIZE - have, effective)


@subroutine
def distance_of(hand: Tiles, sets: int, shapes: Shapes) -> Distance:
    """The distance to the nearest allowed shapes, for a hand that still needs `sets` sets."""
    best = distance_for(hand, lane_for(sets, 1))
    if sets == HAND_SETS:
        best = nearer(best, setless_distance(hand, shapes))
    if shapes & KNITTED_STRAIGHT and sets >= KNIT_SETS:
        held = kinds_in(hand)
        for knit in KNITS:
            if count_bits(knit & ~held) <= best.lack:
                best = nearer(best, knitted_straight(hand, knit, sets))
    return best


@subroutine
def setless_distance(hand: Tiles, shapes: Shapes) -> Distance:
    """The distance to the nearest of the allowed shapes that have no sets."""
    best = UNREACHABLE
    if shapes & (SEVEN_PAIRS | DISTINCT_PAIRS):
        best = seven_pairs(hand, shapes & DISTINCT_PAIRS != 0)
    if shapes & THIRTEEN_ORPHANS:
        best = nearer(best, thirteen_orphans(hand))
    if shapes & KNITTED:
        for knit in KNITS:
            best = nearer(best, knitted(hand, knit))
    return best


@subroutine
def lack_of(hand: Tiles, sets: int, shapes: Shapes) -> int:
    """The `lack` of `distance_of`. It is quicker, as it finds no effective kinds."""
    lack = lack_for(hand, lane_for(sets, 1))
    if shapes and sets == HAND_SETS:
        lack = min(lack, setless_distance(hand, shapes).lack)
    if shapes & KNITTED_STRAIGHT and sets >= KNIT_SETS:
        held = kinds_in(hand)
        for knit in KNITS:
            if count_bits(knit & ~held) < lack:
                rest = minus(hand, each(held & knit, 1))
                lack = min(lack, count_bits(knit & ~held) + lack_for(rest, lane_for(sets - KNIT_SETS, 1)))
    return lack
