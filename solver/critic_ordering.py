"""The evaluator's critic, as a judge of which move to try first. It changes the work, never the answer."""

from typing import NamedTuple

import numpy as np

from paiju.games.game import Game
from paiju.games.kernel import AnyRules, MoveList, State
from paiju.games.runtime.jit import subroutine
from paiju.heuristics.learned.evaluator import WIN, RatingBuffers, new_rating_buffers, nodes_for, rate
from paiju.heuristics.learned.features import FOR_WIN, MEMORY_WORDS, Memory
from paiju.heuristics.learned.quantised import QuantisedNetwork
from paiju.heuristics.learned.weights import load_weights, shipped_path
from paiju.heuristics.policies import profile_of
from paiju.solver import hooks
from paiju.solver.hooks import Numbers

_CERTAINTY = 2000
"""What a chance of one is worth, on the scale of `hooks.move_priority`."""


class CriticOrdering(NamedTuple):
    critic: QuantisedNetwork
    buffers: RatingBuffers
    memory: Memory


def ordering_for(game: Game, state: State) -> CriticOrdering | None:
    """None where it would never be asked, which saves compiling it."""
    path = shipped_path(game)
    if path is None or not hooks.needs_critic(game.rules, state):
        return None
    evaluator = load_weights(game, path).evaluator
    buffers = new_rating_buffers(profile_of(game).feature_set.layout, evaluator, game.max_moves)
    return CriticOrdering(evaluator.critic, buffers, np.zeros(MEMORY_WORDS, np.int64))


@subroutine
def add_advice(
    rules: AnyRules, ordering: CriticOrdering, state: State, moves: MoveList, priorities: Numbers
) -> int:
    """Add to the moves' priorities, and return the nodes spent."""
    if not 1 < len(moves) <= len(ordering.buffers.ratings):
        return 0
    rate(rules, ordering.critic, state, ordering.memory, moves, True, FOR_WIN, ordering.buffers)
    for index in range(len(moves)):
        priorities[index] += int(_CERTAINTY * ordering.buffers.ratings[index, WIN])
    return nodes_for(len(moves))
