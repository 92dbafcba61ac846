"""The evaluator's word on a position, for Python."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Position
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.past import Past
from paiju.games.runtime.jit import TwoD, entry_point
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import MERIT, Evaluator, RatingBuffers, new_rating_buffers, rate
from paiju.heuristics.learned.features import MEMORY_WORDS, Memory
from paiju.heuristics.learned.quantised import QuantisedNetwork
from paiju.heuristics.policies import profile_of


@dataclass(frozen=True)
class Advice:
    moves: list[Move]
    """Best first."""
    ratings: NDArray[np.float64]


def memories_of(position: Position) -> NDArray[np.int64]:
    """The memory before each turn of the past, and last that of now."""
    memories = np.zeros((len(position.past.moves) + 1, MEMORY_WORDS), np.int64)
    _recall(position.game.rules, position.past, memories)
    return memories


def advise(view: Position, evaluator: Evaluator, objective: int, extra: list[Move] | None = None) -> Advice:
    """Rate the evaluator's own choices and any `extra` legal moves."""
    game = view.game
    listed = kernel.new_move_list(game.max_moves)
    count = features.list_choices(game.rules, view.state, listed)
    moves = list(dict.fromkeys([*kernel.as_moves(listed[:count]), *(extra or ())]))
    buffers = new_rating_buffers(profile_of(game).feature_set.layout, evaluator, len(moves))
    memory = memories_of(view)[-1]
    _rate(game.rules, evaluator.player, view.state, memory, np.array(moves, np.int64), objective, buffers)
    order = np.argsort(-buffers.ratings[:, MERIT], kind="stable")
    return Advice([moves[index] for index in order], buffers.ratings[order])


@entry_point
def _recall(rules: AnyRules, past: Past, memories: TwoD[NDArray[np.int64]]) -> None:
    for turn in range(len(past.moves)):
        kernel.copy_state(memories[turn], memories[turn + 1])
        features.remember(rules, past.states[turn], kernel.move_at(past.moves, turn), memories[turn + 1])


@entry_point
def _rate(
    rules: AnyRules,
    player: QuantisedNetwork,
    view: State,
    memory: Memory,
    moves: MoveList,
    objective: int,
    buffers: RatingBuffers,
) -> None:
    rate(rules, player, view, memory, moves, False, objective, buffers)
