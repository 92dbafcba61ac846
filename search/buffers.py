"""What the compiled parts of the search share: the decision, the buffers, and the evaluator's choice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.past import Past
from paiju.games.runtime.jit import TwoD, compiled, on_demand
from paiju.games.runtime.rng import Stream
from paiju.heuristics.learned.evaluator import Evaluator, RatingBuffers, nodes_for, rate
from paiju.heuristics.learned.features import Memory
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import rule_move
from paiju.search import settings

EDGE, SEAT = _STEP_FIELDS = range(2)
STEP_FIELDS = len(_STEP_FIELDS)


class Root(NamedTuple):
    """The decision."""

    start: State
    face_up: bool
    guided: bool
    """Whether there is an evaluator."""
    seed: int
    past: Past
    memories: TwoD[NDArray[np.int64]]


class SearchBuffers(NamedTuple):
    """The parameters and buffers of one thread."""

    values: Values
    rule_values: Values
    evaluator: Evaluator
    rating_buffers: RatingBuffers
    stream: Stream
    state: State
    seen: State
    memory: Memory
    scratch: MoveList
    path: TwoD[NDArray[np.int64]]
    """The tree edges taken, each with the seat that took it."""


class Sample(NamedTuple):
    """Worlds that fit a view."""

    worlds: TwoD[NDArray[np.int64]]
    weights: NDArray[np.float64]
    plain: NDArray[np.int64]
    """For each world, a bit for each seat that plays by rules of thumb there."""


@on_demand
def consult(rules: AnyRules, buffers: SearchBuffers, memory: Memory, moves: MoveList, face_up: bool) -> int:
    """Rate moves by the critic in `kit.state`, or by the player in `kit.seen`. Returns the nodes spent."""
    network = buffers.evaluator.critic if face_up else buffers.evaluator.player
    objective = int(buffers.values[settings.OBJECTIVE])
    rate(
        rules,
        network,
        buffers.state if face_up else buffers.seen,
        memory,
        moves,
        face_up,
        objective,
        buffers.rating_buffers,
    )
    return nodes_for(len(moves))


@on_demand
def move_by_rule(rules: AnyRules, buffers: SearchBuffers) -> Move:
    """That of `rule` from the view `buffers.seen`. An analysis with an evaluator never asks for it."""
    return rule_move(rules, buffers.seen, buffers.rule_values, buffers.scratch)


@compiled
def is_plain(plain: int, seat: int) -> bool:
    return plain >> seat & 1 == 1
