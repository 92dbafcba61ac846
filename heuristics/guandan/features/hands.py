"""The features of a hand in its best arrangement."""

from typing import NamedTuple

import numpy as np

from paiju.games.climbing.core.cards import (
    at_least,
    card,
    count_of,
    exactly,
    highest_rank,
    lowest_rank,
    minus,
    over,
)
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.guandan.core.arrangement import (
    MOST_RUNS,
    RUN_BITS,
    arrange,
    count_plays,
    first_run,
)
from paiju.games.guandan.core.cards import ACE, RANKS, Hand
from paiju.games.guandan.core.constants import HAND_SIZE
from paiju.games.guandan.core.playable import SMALLEST_BOMB, top_bomb
from paiju.games.guandan.core.shapes import (
    BOMB4,
    FLUSH,
    PAIR,
    SINGLE,
    STRAIGHT,
    TRIO,
    is_run,
    kind_of,
    make_shape,
    rank_of,
    width_of,
)
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine
from paiju.heuristics.guandan.features.layout import (
    COST_STEP,
    FEW,
    LEAST_COST,
    MANY,
    SEVERAL,
    SOME,
    HandFeatures,
)
from paiju.heuristics.guandan.threats import Threats, answers_to, of_kind
from paiju.heuristics.learned.features import FeatureVector, mark, mark_at, mark_some, pair_up

_SET_ANSWERS = np.array([0, 1, 1, 2, 2, 2, 2, 3])
"""A set's answers, in SOME steps."""


class Summary(NamedTuple):
    sets: int
    runs: int
    plays: int
    bombs: int
    losers: int
    top: int
    """The shape of the highest bomb that the cards can make."""


@compiled
def tier_of(shape: int) -> int:
    return max(kind_of(shape) - BOMB4 + 1, 0)


@compiled
def differing(counts: int, others: int) -> int:
    """The ranks of which two counts have not the same number."""
    return at_least(minus(counts, others) | minus(others, counts), 1)


@compiled
def _mark_sets(vector: FeatureVector, slots: HandFeatures, sets: int, changed: int, threats: Threats) -> None:
    while changed:
        strength = lowest_rank(changed)
        width, value = count_of(sets, strength), 0
        if width >= SMALLEST_BOMB:
            value = FEW * SOME + min(width - SMALLEST_BOMB, FEW - 1)
        elif width:
            answers = min(answers_to(threats, make_shape(width, strength)), len(_SET_ANSWERS) - 1)
            value = pair_up(width - 1, _SET_ANSWERS[answers], SOME)
        mark_at(vector, slots.sets, strength, pair_up(value, strength, RANKS))
        vector[slots.sets.slot + strength] *= width > 0
        changed &= changed - 1


@compiled
def _mark_runs(vector: FeatureVector, slots: HandFeatures, runs: int, threats: Threats) -> int:
    """Returns how many of the ordinary ones can be answered."""
    losers = 0
    for index in range(MOST_RUNS):
        shape, runs = first_run(runs), runs >> RUN_BITS
        vector[slots.runs.slot + index] = 0
        if shape != NO_SHAPE:
            is_loser, kind = answers_to(threats, shape) > 0, min(kind_of(shape) - STRAIGHT, SOME - 1)
            mark_at(vector, slots.runs, index, pair_up(pair_up(kind, rank_of(shape), ACE + 1), is_loser, 2))
            losers += is_loser and kind_of(shape) != FLUSH
    return losers


@compiled
def _beaten(sets: int, kind: int, threats: Threats) -> int:
    below_the_top = card(highest_rank(of_kind(threats, kind))) - 1
    return count_bits(exactly(sets, width_of(kind)) & below_the_top)


@compiled
def _losing_sets(sets: int, threats: Threats) -> int:
    """A pair that a trio can take along does not count."""
    pairs = max(_beaten(sets, PAIR, threats) - count_bits(exactly(sets, width_of(TRIO))), 0)
    return _beaten(sets, SINGLE, threats) + pairs + _beaten(sets, TRIO, threats)


@subroutine
def mark_hand(
    vector: FeatureVector, slots: HandFeatures, hand: Hand, threats: Threats, old_sets: int
) -> Summary:
    """`old_sets` are those that the vector has already."""
    arranged = arrange(hand)
    sets, (plays, bombs), top = arranged.sets, count_plays(arranged), top_bomb(hand, HAND_SIZE)
    _mark_sets(vector, slots, sets, differing(sets, old_sets), threats)
    losers = _mark_runs(vector, slots, arranged.runs, threats) + _losing_sets(sets, threats)
    mark(vector, slots.plays, pair_up(min(plays, MANY - 1), bombs, SEVERAL))
    mark(vector, slots.losers, pair_up(min(losers, MANY - 1), plays - losers, SEVERAL))
    mark(vector, slots.cost, max(arranged.cost - LEAST_COST, 0) // COST_STEP)
    mark(vector, slots.top, pair_up(pair_up(tier_of(top), top > threats.bomb, 2), plays, SOME))
    mark_some(vector, slots.wilds, 0, pair_up(hand.wilds, plays, SEVERAL) if hand.wilds else 0)
    return Summary(sets, arranged.runs, plays, bombs, losers, top)


@compiled
def ready_answers(summary: Summary, shape: int) -> int:
    """The plays of the arrangement that beat an ordinary shape with its own kind."""
    kind, runs, answers = kind_of(shape), summary.runs, 0
    if kind >= BOMB4:
        return 0
    if not is_run(kind):
        return count_bits(over(exactly(summary.sets, width_of(kind)), rank_of(shape)))
    while runs:
        answers += kind_of(first_run(runs)) == kind and first_run(runs) > shape
        runs >>= RUN_BITS
    return answers
