"""Arranging a hand into plays (理牌), by a depth-first search over its straight flushes and runs.

Each play has a *cost*, in sixteenths of a lead: a low play needs a lead to be got rid of, a high one
may win its own, and a bomb wins one for another play. The arrangement with the least cost is the best.
The evaluator's weights are trained on these costs, so a change to them needs new weights.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games.climbing.core.cards import (
    MOST_COPIES,
    at_least,
    card,
    exactly,
    lowest_rank,
    run,
)
from paiju.games.climbing.core.cards import minus as without
from paiju.games.climbing.core.cards import size as count_all
from paiju.games.guandan.core.cards import (
    LEVEL_STRENGTH,
    RANKS,
    SUITED,
    SUITS,
    Hand,
    by_place,
    by_rank,
    by_strength,
    from_places,
)
from paiju.games.guandan.core.playable import (
    SMALLEST_BOMB,
    STRAIGHT_LENGTH,
    flush_at,
    flush_starts,
    run_starts,
    window_sums,
)
from paiju.games.guandan.core.shapes import (
    FLUSH,
    PAIR,
    PLATE,
    SHAPE_BITS,
    STRAIGHT,
    TRIO,
    TUBE,
    kind_of,
    length_of,
    make_shape,
    rank_of,
    width_of,
)
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.two_decks.cards import Cards, kinds, minus, singles, size

LEAD = 16
MOST_RUNS = 5
RUN_BITS = SHAPE_BITS + (SUITS - 1).bit_length()

_SET_COSTS = np.array(
    [
        [0] * RANKS,
        [21, 20, 19, 18, 17, 16, 15, 14, 13, 11, 9, 6, 2, -2, -8],
        [20, 19, 18, 17, 16, 15, 14, 13, 11, 9, 6, 2, -3, -8, -16],
        [19, 18, 17, 16, 15, 13, 11, 9, 7, 5, 2, -2, -6, 0, 0],
        *([-gain - strength // 4 for strength in range(RANKS)] for gain in (15, 19, 25, 28, 32)),
    ]
)
"""By the number of cards alike, and their strength."""
_BYTES, _BYTE_BITS, _BYTE_VALUES = 8, 8, 256


def _by_byte(costs: NDArray[np.int64]) -> NDArray[np.int8]:
    """For each byte of the counts, which holds two strengths, the cost of each value that it can have."""
    padded = np.zeros((card(1), 2 * _BYTES), np.int8)
    padded[: MOST_COPIES + 1, :RANKS] = costs
    higher, lower = np.divmod(np.arange(_BYTE_VALUES), card(1))
    return np.ascontiguousarray((padded[lower, 0::2] + padded[higher, 1::2]).T)


_BYTE_COSTS = _by_byte(_SET_COSTS)
_RUN_COSTS = np.array(
    [[first - step * place // 4 for place in range(RANKS)] for first, step in ((17, 5), (14, 4), (11, 4))]
)
"""Those of straights, tubes and plates, by their place."""
_FLUSH_COST = -23
_SMALL_HAND, _MIDDLING_HAND = 8, 14
"""A hand is searched in full when it is small. Above a middling one, no flush takes both wilds."""


class Arrangement(NamedTuple):
    cost: int
    sets: int
    """The cards in no run, by strength. Each wild among them counts as what it stands for."""
    runs: int
    """RUN_BITS for each run: its shape, and above that the suit of a straight flush."""


@compiled
def first_run(runs: int) -> int:
    """Its shape."""
    return runs & (1 << SHAPE_BITS) - 1


@compiled
def first_suit(runs: int) -> int:
    return runs >> SHAPE_BITS & SUITS - 1


@compiled
def is_burden(pair: int) -> bool:
    """Whether a pair of that strength is best got rid of in a full house."""
    return bool(_SET_COSTS[width_of(PAIR), pair] > 0)


@compiled
def _cost_of_sets(sets: int) -> int:
    """Each trio takes along the weakest pair left, if that is a burden."""
    cost = 0
    for byte in range(_BYTES):
        cost += int(_BYTE_COSTS[byte, sets >> _BYTE_BITS * byte & _BYTE_VALUES - 1])
    trios, pairs = exactly(sets, width_of(TRIO)), exactly(sets, width_of(PAIR))
    while trios and pairs:
        cost -= max(_SET_COSTS[width_of(PAIR), lowest_rank(pairs)], 0)
        trios, pairs = trios & (trios - 1), pairs & (pairs - 1)
    return cost


@compiled
def _as_sets(sets: int, wilds: int) -> tuple[int, int]:
    """The cost, and the sets with the wilds in them. A wild makes a bomb of a trio wherever it can."""
    while wilds and exactly(sets, width_of(TRIO)):
        sets, wilds = sets + lowest_bit(exactly(sets, width_of(TRIO))), wilds - 1
    best = sets + wilds * card(LEVEL_STRENGTH)
    least = _cost_of_sets(best)
    for width in range(1, width_of(TRIO) if wilds else 1):
        joined = sets + wilds * lowest_bit(exactly(sets, width) & SUITED)
        cost = _cost_of_sets(joined) if joined != sets else least
        if cost < least:
            least, best = cost, joined
    return least, best


@compiled
def _worth_trying(places: int, kind: int, wilds: int, held: int) -> int:
    """The starts of runs. In a large hand, only of those that would take enough loose cards."""
    if held + wilds <= _SMALL_HAND:
        return run_starts(places, kind, wilds)
    width, length = width_of(kind), length_of(kind)
    fitting = window_sums(exactly(places, width), length)
    if kind != STRAIGHT:
        return run_starts(places, kind, 0) & at_least(fitting, 2)
    thin = at_least(window_sums(at_least(places, 1) - at_least(places, 3), length), length - 1)
    return run_starts(places, kind, min(wilds, 1)) & at_least(fitting, 2) | run_starts(places, kind, 0) & thin


@subroutine
def _with_runs(counts: int, wilds: int, level: int, lowest: int) -> Arrangement:
    """The best for counts by rank, with runs from the shape `lowest` up."""
    least, best_sets = _as_sets(by_strength(counts, level), wilds)
    best_runs, places, held = 0, by_place(counts), count_all(counts)
    if held + wilds < STRAIGHT_LENGTH:
        return Arrangement(least, best_sets, best_runs)
    # With the kinds as constants, the compiler works out their widths and lengths.
    found = (
        _worth_trying(places, STRAIGHT, wilds, held),
        _worth_trying(places, TUBE, wilds, held),
        _worth_trying(places, PLATE, wilds, held),
    )
    for kind in range(kind_of(lowest), PLATE + 1):
        starts = found[kind - STRAIGHT] & (-card(rank_of(lowest)) if kind == kind_of(lowest) else -1)
        while starts:
            place = lowest_rank(starts)
            body, shape = from_places(run(place, length_of(kind))) * width_of(kind), make_shape(kind, place)
            lacking = count_all(without(body, counts)) if wilds else 0
            cost, sets, runs = _with_runs(without(counts, body), wilds - lacking, level, shape)
            cost += _RUN_COSTS[kind - STRAIGHT, place]
            if cost < least:
                least, best_sets, best_runs = cost, sets, runs << RUN_BITS | shape
            starts &= starts - 1
    return Arrangement(least, best_sets, best_runs)


@subroutine
def _with_flushes(naturals: Cards, wilds: int, level: int, lowest_suit: int) -> Arrangement:
    least, best_sets, best_runs = _with_runs(by_rank(naturals), wilds, level, make_shape(STRAIGHT, 0))
    spare = wilds if size(naturals) <= _MIDDLING_HAND else min(wilds, 1)
    for suit in range(lowest_suit, SUITS):
        starts = flush_starts(naturals, suit, spare)
        while starts:
            place = lowest_rank(starts)
            flush = flush_at(place, suit)
            lacking = count_bits(flush & ~kinds(naturals))
            cost, sets, runs = _with_flushes(minus(naturals, singles(flush)), wilds - lacking, level, suit)
            if cost + _FLUSH_COST <= least:
                least, best_sets = cost + _FLUSH_COST, sets
                best_runs = runs << RUN_BITS | suit << SHAPE_BITS | make_shape(FLUSH, place)
            starts &= starts - 1
    return Arrangement(least, best_sets, best_runs)


@compiled
def arrange(hand: Hand) -> Arrangement:
    return _with_flushes(hand.naturals, hand.wilds, hand.level, 0)


@compiled
def count_plays(arranged: Arrangement) -> tuple[int, int]:
    """The ordinary plays, with every full house that can be made, and the bombs."""
    sets, runs = arranged.sets, arranged.runs
    trios, pairs = count_bits(exactly(sets, width_of(TRIO))), count_bits(exactly(sets, width_of(PAIR)))
    plays, bombs = count_bits(exactly(sets, 1)) + max(trios, pairs), count_bits(at_least(sets, SMALLEST_BOMB))
    while runs:
        is_flush = int(kind_of(first_run(runs)) == FLUSH)
        plays, bombs, runs = plays + 1 - is_flush, bombs + is_flush, runs >> RUN_BITS
    return plays, bombs
