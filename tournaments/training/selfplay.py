"""Games of the evaluator against itself, and the gradient that they give.

Both networks learn the result of the move made, by TD(λ) along each seat's own decisions. The player
also learns the differences that the critic sees among a shortlist of moves. That tells it about moves
that it did not make, and is free of the luck of the deal, which they all share.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import MOVE_WORDS, NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point, subroutine
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.games.runtime.rng import Stream, below, fraction, new_stream, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import (
    MEASURES,
    MERIT,
    POINTS,
    SCORE,
    WIN,
    best_rated,
    outcome_of,
)
from paiju.heuristics.learned.features import (
    BASE,
    BLANK,
    FIRST_MOVE,
    FOR_SCORE,
    FOR_WIN,
    MEMORY_WORDS,
    Layout,
    Memory,
)
from paiju.heuristics.learned.network import Network, backward, credit_changes
from paiju.heuristics.learned.weights import Networks
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import profile_of, rule_move
from paiju.tournaments.training import settings
from paiju.tournaments.training.rating import Activations, new_activations, rate

SHORTLIST = 3
LISTED, MADE = _CHOICE_FIELDS = range(2)
PLAYER, CRITIC = _NETWORKS = range(2)
DECISIONS, PLAYER_LOSS, CRITIC_LOSS = _TALLY_FIELDS = range(3)
"""The losses are sums of squared errors of the chance to win, against the game's result."""

_LARGEST_ERROR = 4.0
_STEEPEST = 0.25
"""The slope of the logistic function at an even chance."""
_TRAINING_STREAM = -2
"""No seat and no deck has this stream, so no tournament is played on a deal from training."""

Numbers = NDArray[np.float64]


class Trajectory(NamedTuple):
    """The decisions of one game."""

    states: TwoD[NDArray[np.int64]]
    memories: TwoD[NDArray[np.int64]]
    shortlists: ThreeD[NDArray[np.int64]]
    """The best-rated move comes first."""
    choices: TwoD[NDArray[np.int64]]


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
    """For each network and seat, the target of the seat's previous decision."""
    errors: Floats
    """Those of the units, for one move."""
    summed_errors: Floats
    """Those of the first layer, over the moves of a decision."""
    tally: Numbers


def new_tally() -> Numbers:
    return np.zeros(len(_TALLY_FIELDS))


def new_trajectory(game: Game) -> Trajectory:
    shapes = (game.state_size,), (MEMORY_WORDS,), (SHORTLIST, MOVE_WORDS), (len(_CHOICE_FIELDS),)
    return Trajectory(*(np.zeros((game.max_turns, *shape), np.int64) for shape in shapes))


def new_training_buffers(game: Game, layout: Layout, width: int, values: Values) -> TrainingBuffers:
    player, critic = (new_activations(layout, width, game.max_moves, SHORTLIST) for _ in _NETWORKS)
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
        returns=np.zeros((len(_NETWORKS), game.seats, MEASURES)),
        errors=aligned_zeros(player.units.shape[1]),
        summed_errors=aligned_zeros(len(player.base)),
        tally=new_tally(),
    )


@entry_point
def self_play(
    rules: AnyRules,
    networks: Networks,
    gradient: Networks,
    buffers: TrainingBuffers,
    trajectory: Trajectory,
    seed: int,
    first: int,
    end: int,
    step: int,
) -> None:
    """Play the deals of `range(first, end, step)`, and add to the gradient and the tally."""
    for deal in range(first, end, step):
        buffers.stream[0] = stream_seed(seed, deal, _TRAINING_STREAM)
        kernel.deal(rules, buffers.state, buffers.stream)
        objective = FOR_SCORE if fraction(buffers.stream) < buffers.values[settings.SCORE_GAMES] else FOR_WIN
        decisions = _play(rules, networks.player, buffers, trajectory, objective)
        for seat in range(buffers.returns.shape[1]):
            outcome = outcome_of(rules, buffers.state, seat)
            for measure in range(MEASURES):
                buffers.returns[PLAYER, seat, measure] = buffers.returns[CRITIC, seat, measure] = outcome[
                    measure
                ]
        for decision in range(decisions - 1, -1, -1):
            _learn(rules, networks, gradient, buffers, trajectory, decision, objective)


@subroutine
def _play(
    rules: AnyRules, player: Network, buffers: TrainingBuffers, trajectory: Trajectory, objective: int
) -> int:
    """Returns how many decisions had more than one move."""
    decisions, learner_seat = 0, _draw_learner_seat(buffers)
    _forget(buffers.memory)
    while kernel.to_act(rules, buffers.state) != NOBODY:
        # Users may give a position without its turns.
        if fraction(buffers.stream) < buffers.values[settings.FORGETTING]:
            _forget(buffers.memory)
        kernel.observe(rules, buffers.state, kernel.to_act(rules, buffers.state), buffers.seen)
        moves = buffers.moves[: _list_choices(rules, buffers, learner_seat)]
        move = kernel.move_at(moves, 0)
        if len(moves) > 1:
            rate(rules, player, buffers.seen, buffers.memory, moves, False, objective, buffers.player)
            kernel.copy_state(buffers.state, trajectory.states[decisions])
            kernel.copy_state(buffers.memory, trajectory.memories[decisions])
            listed = _shortlist(buffers, moves, trajectory.shortlists[decisions])
            made = (
                below(buffers.stream, listed)
                if fraction(buffers.stream) < buffers.values[settings.EXPLORATION]
                else 0
            )
            trajectory.choices[decisions, LISTED], trajectory.choices[decisions, MADE] = listed, made
            move = kernel.move_at(trajectory.shortlists[decisions], made)
            decisions += 1
        features.remember(rules, buffers.seen, move, buffers.memory)
        kernel.apply(rules, buffers.state, move)
    return decisions


@compiled
def _draw_learner_seat(buffers: TrainingBuffers) -> int:
    """The seat whose rivals play as `rule` in this game, or NOBODY."""
    share = buffers.values[settings.SPARRING]
    return (
        below(buffers.stream, buffers.returns.shape[1])
        if share and fraction(buffers.stream) < share
        else NOBODY
    )


@compiled
def _list_choices(rules: AnyRules, buffers: TrainingBuffers, learner_seat: int) -> int:
    """A sparring partner has only one, and so nothing is learned of its turn."""
    view, seat = buffers.seen, kernel.to_act(rules, buffers.seen)
    if learner_seat == NOBODY or not kernel.are_rivals(rules, view, seat, learner_seat):
        return features.list_choices(rules, view, buffers.moves)
    return kernel.add_move(buffers.moves, 0, rule_move(rules, view, buffers.rule_values, buffers.moves))


@compiled
def _forget(memory: Memory) -> None:
    for word in range(len(memory)):
        memory[word] = 0


@compiled
def _shortlist(buffers: TrainingBuffers, moves: MoveList, shortlist: MoveList) -> int:
    """The best move, and others drawn with a bias towards the good ones (by Gumbel noise)."""
    ratings, listed = buffers.player.ratings, min(len(moves), SHORTLIST)
    for place in range(listed):
        best = best_rated(ratings, len(moves))
        kernel.add_move(shortlist, place, kernel.move_at(moves, best))
        ratings[best, MERIT] = -math.inf
        for index in range(len(moves) if place == 0 and len(moves) > SHORTLIST else 0):
            ratings[index, MERIT] -= buffers.values[settings.SPREAD] * math.log(
                -math.log(fraction(buffers.stream))
            )
    return listed


@subroutine
def _learn(
    rules: AnyRules,
    networks: Networks,
    gradient: Networks,
    buffers: TrainingBuffers,
    trajectory: Trajectory,
    decision: int,
    objective: int,
) -> None:
    state, memory = trajectory.states[decision], trajectory.memories[decision]
    moves, made = (
        trajectory.shortlists[decision, : trajectory.choices[decision, LISTED]],
        trajectory.choices[decision, MADE],
    )
    seat = kernel.to_act(rules, state)
    kernel.observe(rules, state, seat, buffers.seen)
    role = rate(rules, networks.player, buffers.seen, memory, moves, False, objective, buffers.player)
    rate(rules, networks.critic, state, memory, moves, True, objective, buffers.critic)
    won = outcome_of(rules, buffers.state, seat)[WIN]
    buffers.tally[DECISIONS] += 1
    buffers.tally[PLAYER_LOSS] += (buffers.player.ratings[made, WIN] - won) ** 2
    buffers.tally[CRITIC_LOSS] += (buffers.critic.ratings[made, WIN] - won) ** 2
    for which in (PLAYER, CRITIC):
        network, slope, activations = networks.player, gradient.player, buffers.player
        if which == CRITIC:
            network, slope, activations = networks.critic, gradient.critic, buffers.critic
        target = buffers.returns[which, seat]
        _clear(buffers.summed_errors)
        for index in range(len(moves)):
            if index == made or which == PLAYER:
                outputs = buffers.errors[len(buffers.errors) - LANES :]
                _clear(outputs)
                if index == made:
                    _add_result_errors(
                        rules,
                        buffers,
                        kernel.move_at(moves, made),
                        activations.ratings[made],
                        target,
                        outputs,
                    )
                if which == PLAYER:
                    _add_coaching_errors(rules, buffers, moves, index, outputs)
                _descend(network, slope, role, activations, index, buffers)
        credit_changes(slope.first[role], activations.matrix, BLANK, BASE, buffers.summed_errors)
        trace = buffers.values[settings.CRITIC_TRACE if which == CRITIC else settings.TRACE]
        for measure in range(MEASURES):
            # From the best move, whichever was made, so that exploring does not colour earlier targets.
            target[measure] = activations.ratings[0, measure] + trace * (
                target[measure] - activations.ratings[made, measure]
            )


@compiled
def _clear(errors: Floats) -> None:
    for unit in range(len(errors)):
        errors[unit] = 0


@compiled
def _add_result_errors(
    rules: AnyRules, buffers: TrainingBuffers, move: Move, rating: Numbers, target: Numbers, outputs: Floats
) -> None:
    """The slopes of the cross-entropy of the win, and of the squared errors of the rest."""
    score_error = (rating[SCORE] - target[SCORE]) / features.score_unit(rules, buffers.seen, move)
    outputs[WIN] += rating[WIN] - target[WIN]
    outputs[SCORE] += buffers.values[settings.SCORE_LOSS] * min(
        max(score_error, -_LARGEST_ERROR), _LARGEST_ERROR
    )
    outputs[POINTS] += (rating[POINTS] - target[POINTS]) / features.points_scale(rules, buffers.seen)[1]


@compiled
def _gap(buffers: TrainingBuffers, listed: int, index: int, measure: int) -> float:
    """By how much the player overrates a move beside the others, if the critic is right."""
    gap: float = buffers.player.ratings[index, measure] - buffers.critic.ratings[index, measure]
    for other in range(listed):
        gap -= (buffers.player.ratings[other, measure] - buffers.critic.ratings[other, measure]) / listed
    return gap


@compiled
def _add_coaching_errors(
    rules: AnyRules, buffers: TrainingBuffers, moves: MoveList, index: int, outputs: Floats
) -> None:
    """The true slopes of the squared gaps. Without the chain rule's factors, training drifts apart."""
    weight, chance = buffers.values[settings.COACHING], buffers.player.ratings[index, WIN]
    unit = largest = features.score_unit(rules, buffers.seen, kernel.move_at(moves, index))
    for other in range(len(moves)):
        largest = max(largest, features.score_unit(rules, buffers.seen, kernel.move_at(moves, other)))
    score_weight = weight * buffers.values[settings.SCORE_LOSS] * unit / (largest * largest)
    outputs[WIN] += weight * _gap(buffers, len(moves), index, WIN) * chance * (1 - chance) / _STEEPEST
    outputs[SCORE] += score_weight * _gap(buffers, len(moves), index, SCORE)
    outputs[POINTS] += (
        weight * _gap(buffers, len(moves), index, POINTS) / features.points_scale(rules, buffers.seen)[1]
    )


@compiled
def _descend(
    network: Network,
    gradient: Network,
    role: int,
    activations: Activations,
    index: int,
    buffers: TrainingBuffers,
) -> None:
    backward(network, role, activations.units[index], buffers.errors, gradient)
    credit_changes(gradient.first[role], activations.matrix, BASE, FIRST_MOVE + index, buffers.errors)
    for unit in range(len(buffers.summed_errors)):
        buffers.summed_errors[unit] += buffers.errors[unit]
