"""Rating moves with a network in training: in floating point, and keeping the units for the gradient."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import AnyRules, MoveList, State
from paiju.games.runtime.jit import TwoD, subroutine
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.heuristics.learned.evaluator import MERIT, POINTS, SCORE, WIN, describe_moves, fill_rating
from paiju.heuristics.learned.features import FIRST_MOVE, FeatureMatrix, Layout, Memory, new_feature_matrix
from paiju.heuristics.learned.network import Network, forward, sum_base, unit_count


class Activations(NamedTuple):
    """The buffers of `rate`."""

    matrix: FeatureMatrix
    base: Floats
    units: TwoD[Floats]
    """Those of the first few moves."""
    ratings: TwoD[NDArray[np.float64]]


def new_activations(layout: Layout, width: int, moves: int, kept: int) -> Activations:
    return Activations(
        new_feature_matrix(layout, moves),
        aligned_zeros(width),
        aligned_zeros(kept, unit_count(width)),
        np.zeros((moves, MERIT + 1)),
    )


@subroutine
def rate(
    rules: AnyRules,
    network: Network,
    state: State,
    memory: Memory,
    moves: MoveList,
    face_up: bool,
    objective: int,
    buffers: Activations,
) -> int:
    """Fill in `buffers.ratings` for the seat to act, and return its role."""
    role = describe_moves(rules, state, memory, moves, face_up, objective, buffers.matrix)
    sum_base(network.first[role], buffers.matrix, buffers.base)
    for index in range(len(moves)):
        units = buffers.units[min(index, len(buffers.units) - 1)]
        forward(network, role, buffers.matrix, FIRST_MOVE + index, buffers.base, units)
        last = units[len(units) - LANES :]
        outputs = float(last[WIN]), float(last[SCORE]), float(last[POINTS])
        fill_rating(rules, state, kernel.move_at(moves, index), objective, outputs, buffers.ratings[index])
    return role
