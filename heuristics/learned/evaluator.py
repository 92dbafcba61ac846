"""Rating moves with a network: the chance to win, the score and the points after each."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import AnyRules, MoveList, State
from paiju.games.runtime.jit import TwoD, compiled, subroutine
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import (
    BASE,
    BLANK,
    FIRST_MOVE,
    FOR_SCORE,
    NO_MOVE,
    FeatureMatrix,
    Layout,
    Memory,
)
from paiju.heuristics.learned.network import Network, forward, sum_base, unit_count

WIN, SCORE, POINTS = _MEASURES = range(3)
MEASURES = len(_MEASURES)
MERIT = MEASURES
"""The column of the ratings that moves are chosen by. Its scale is that of a chance to win."""

Outcome = tuple[float, float, float]
"""A seat's result by each measure."""

# From losing to winning is two units of score. Where the game is decided, the score breaks the tie.
SCORE_AS_OBJECTIVE, _SCORE_AS_TIE_BREAK = 0.5, 0.005
_NODES_PER_POSITION, _NODES_PER_MOVE = 24, 8


class Evaluator(NamedTuple):
    player: Network
    """Rates moves from one seat's view."""
    critic: Network
    """Sees all hands, and tells what comes of a move when all seats go on as they did in training."""


class RatingBuffers(NamedTuple):
    """The buffers of `rate`."""

    matrix: FeatureMatrix
    base: Floats
    units: TwoD[Floats]
    """Those of the first few moves, for training."""
    ratings: TwoD[NDArray[np.float64]]
    """For each move, the MEASURES and the MERIT."""


def new_rating_buffers(layout: Layout, evaluator: Evaluator, moves: int, kept: int = 1) -> RatingBuffers:
    slots, width = math.ceil(layout.slots / LANES) * LANES, evaluator.player.first.shape[2]
    return RatingBuffers(
        np.zeros((FIRST_MOVE + moves, slots), np.int16),
        aligned_zeros(width),
        aligned_zeros(kept, unit_count(width)),
        np.zeros((moves, MERIT + 1)),
    )


@compiled
def worth(rules: AnyRules, view: State, objective: int, win: float, score: float) -> float:
    """The MERIT of a chance to win and an expected score, to the seat to act."""
    units = score / features.score_unit(rules, view, NO_MOVE)
    if objective == FOR_SCORE or kernel.sets_stake(rules, view):
        return SCORE_AS_OBJECTIVE * units
    return win + _SCORE_AS_TIE_BREAK * units


@subroutine
def rate(
    rules: AnyRules,
    network: Network,
    state: State,
    memory: Memory,
    moves: MoveList,
    face_up: bool,
    objective: int,
    buffers: RatingBuffers,
) -> int:
    """Fill in `buffers.ratings` for the seat to act, and return its role."""
    features.copy_vector(buffers.matrix, BLANK, BASE)
    features.mark(buffers.matrix[BASE], features.OBJECTIVE, objective)
    role = features.describe(rules, state, memory, moves, face_up, buffers.matrix)
    sum_base(network.first[role], buffers.matrix, buffers.base)
    points, points_unit = features.points_scale(rules, state)
    for index in range(len(moves)):
        units = buffers.units[min(index, len(buffers.units) - 1)]
        forward(network, role, buffers.matrix, FIRST_MOVE + index, buffers.base, units)
        outputs, rating = units[len(units) - LANES :], buffers.ratings[index]
        rating[WIN] = 1 / (1 + math.exp(-outputs[WIN]))
        rating[SCORE] = outputs[SCORE] * features.score_unit(rules, state, kernel.move_at(moves, index))
        rating[POINTS] = points + outputs[POINTS] * points_unit
        rating[MERIT] = worth(rules, state, objective, rating[WIN], rating[SCORE])
    return role


@compiled
def nodes_for(moves: int) -> int:
    """Rating that many moves is charged in nodes, at about its time."""
    return _NODES_PER_POSITION + _NODES_PER_MOVE * moves


@compiled
def best_rated(buffers: RatingBuffers, count: int) -> int:
    best = 0
    for index in range(1, count):
        if buffers.ratings[index, MERIT] > buffers.ratings[best, MERIT]:
            best = index
    return best


@compiled
def outcome_of(rules: AnyRules, state: State, seat: int) -> Outcome:
    """Of a finished game."""
    won = 1.0 if kernel.has_won(rules, state, seat) else 0.0
    return won, float(kernel.payoff(rules, state, seat)), float(kernel.points(rules, state))
