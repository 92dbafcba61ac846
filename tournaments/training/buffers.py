"""What a game of self-play leaves for learning, and the buffers of one thread."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import MOVE_WORDS, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD
from paiju.games.runtime.lanes import Floats, aligned_zeros
from paiju.games.runtime.rng import Stream, new_stream
from paiju.heuristics.learned.evaluator import MEASURES
from paiju.heuristics.learned.features import MEMORY_WORDS, Layout, Memory
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import profile_of
from paiju.tournaments.training.rating import Activations, new_activations

SHORTLIST = 3
LISTED, MADE, LOOKED_AHEAD, MISLED = _CHOICE_FIELDS = range(4)
"""A decision is MISLED if a seat has bid at random before it."""
PLAYER, CRITIC, ONE_STEP = _RETURNS = range(3)
"""Those of the two networks, and the critic's next rating alone, as a rollout would find it."""
DECISIONS, PLAYER_LOSS, CRITIC_LOSS = _TALLY_FIELDS = range(3)
"""The losses are sums of squared errors of the chance to win, against the game's result."""

Numbers = NDArray[np.float64]


class Trajectory(NamedTuple):
    """The decisions of one game."""

    states: TwoD[NDArray[np.int64]]
    memories: TwoD[NDArray[np.int64]]
    shortlists: ThreeD[NDArray[np.int64]]
    """The best-rated move comes first."""
    choices: TwoD[NDArray[np.int64]]
    rollouts: ThreeD[Numbers]
    """The outcome of each shortlisted move, where the seat looked ahead."""


class TrainingBuffers(NamedTuple):
    values: Values
    rule_values: Values
    stream: Stream
    state: State
    seen: State
    memory: Memory
    moves: MoveList
    player: Activations
    critic: Activations
    returns: ThreeD[Numbers]
    """For each kind of return and each seat, the target of the seat's previous decision."""
    importance: Numbers
    """For each seat, the weight of that target."""
    errors: Floats
    """Those of the units, for one move."""
    summed_errors: Floats
    """Those of the first layer, over the moves of a decision."""
    tally: Numbers


def new_tally() -> Numbers:
    return np.zeros(len(_TALLY_FIELDS))


def new_trajectory(game: Game) -> Trajectory:
    shapes = (game.state_size,), (MEMORY_WORDS,), (SHORTLIST, MOVE_WORDS), (len(_CHOICE_FIELDS),)
    states, memories, shortlists, choices = (np.zeros((game.max_turns, *shape), np.int64) for shape in shapes)
    return Trajectory(states, memories, shortlists, choices, np.zeros((game.max_turns, SHORTLIST, MEASURES)))


def new_training_buffers(game: Game, layout: Layout, width: int, values: Values) -> TrainingBuffers:
    player, critic = (new_activations(layout, width, game.max_moves, SHORTLIST) for _ in (PLAYER, CRITIC))
    return TrainingBuffers(
        values=values,
        rule_values=profile_of(game).rule_parameters.defaults,
        stream=new_stream(0),
        state=game.new_state(),
        seen=game.new_state(),
        memory=np.zeros(MEMORY_WORDS, np.int64),
        moves=kernel.new_move_list(game.max_moves),
        player=player,
        critic=critic,
        returns=np.zeros((len(_RETURNS), game.seats, MEASURES)),
        importance=np.ones(game.seats),
        errors=aligned_zeros(player.units.shape[1]),
        summed_errors=aligned_zeros(len(player.base)),
        tally=new_tally(),
    )
