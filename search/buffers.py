"""What the compiled parts of the search share: the root, the buffers, and the two rollout policies."""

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
    """The position that is searched, with what led to it."""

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
    """Worlds that fit a view: its determinizations."""

    worlds: TwoD[NDArray[np.int64]]
    weights: NDArray[np.float64]
    rule_seats: NDArray[np.int64]
    """For each world, a bit for each seat that is taken to play as `rule` there."""


@on_demand
def evaluate(rules: AnyRules, buffers: SearchBuffers, memory: Memory, moves: MoveList, face_up: bool) -> int:
    """Rate moves by the critic in `buffers.state`, or by the player in `buffers.seen`. Returns the nodes."""
    network = buffers.evaluator.critic if face_up else buffers.evaluator.player
    state, objective = buffers.state if face_up else buffers.seen, int(buffers.values[settings.OBJECTIVE])
    rate(rules, network, state, memory, moves, face_up, objective, buffers.rating_buffers)
    return nodes_for(len(moves))


@compiled
def move_by_rule(rules: AnyRules, buffers: SearchBuffers) -> Move:
    """That of `rule` from the view `buffers.seen`."""
    return rule_move(rules, buffers.seen, buffers.rule_values, buffers.scratch)


@compiled
def plays_by_rule(rule_seats: int, seat: int) -> bool:
    return rule_seats >> seat & 1 == 1
