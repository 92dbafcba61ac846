"""The gradient that a game of self-play gives.

Both networks learn the result of the move made, by TD(λ) along each seat's own decisions. The player
also learns the differences that the critic sees among a shortlist of moves. That tells it about moves
that it did not make, and is free of the luck of the deal, which they all share.
"""

from paiju.games import kernel
from paiju.games.kernel import AnyRules, Move, MoveList
from paiju.games.runtime.jit import TwoD, compiled, subroutine
from paiju.games.runtime.lanes import LANES, Floats
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import MEASURES, POINTS, SCORE, WIN, outcome_of
from paiju.heuristics.learned.features import BASE, BLANK, FIRST_MOVE
from paiju.heuristics.learned.network import Network, backward, credit_changes
from paiju.heuristics.learned.weights import Networks
from paiju.tournaments.training import settings
from paiju.tournaments.training.buffers import (
    CRITIC,
    CRITIC_LOSS,
    DECISIONS,
    LISTED,
    LOOKED_AHEAD,
    MADE,
    MISLED,
    ONE_STEP,
    PLAYER,
    PLAYER_LOSS,
    Numbers,
    TrainingBuffers,
    Trajectory,
)
from paiju.tournaments.training.rating import Activations, rate

_STEEPEST = 0.25
"""The slope of the logistic function at an even chance."""


@compiled
def learn_from_game(
    rules: AnyRules,
    networks: Networks,
    gradient: Networks,
    buffers: TrainingBuffers,
    trajectory: Trajectory,
    decisions: int,
    objective: int,
) -> None:
    """Add to the gradient and the tally. The finished game is in `buffers.state`."""
    for seat in range(len(buffers.importance)):
        outcome, buffers.importance[seat] = outcome_of(rules, buffers.state, seat), 1
        for measure in range(MEASURES):
            for which in (PLAYER, CRITIC, ONE_STEP):
                buffers.returns[which, seat, measure] = outcome[measure]
    for decision in range(decisions - 1, -1, -1):
        _learn(rules, networks, gradient, buffers, trajectory, decision, objective)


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
    listed, made = trajectory.choices[decision, LISTED], trajectory.choices[decision, MADE]
    moves, seat = trajectory.shortlists[decision, :listed], kernel.to_act(rules, state)
    kernel.observe(rules, state, seat, buffers.seen)
    role = rate(rules, networks.player, buffers.seen, memory, moves, False, objective, buffers.player)
    rate(rules, networks.critic, state, memory, moves, True, objective, buffers.critic)
    _count_losses(buffers, made, outcome_of(rules, buffers.state, seat)[WIN])
    for measure in range(MEASURES):
        trajectory.rollouts[decision, made, measure] = buffers.returns[ONE_STEP, seat, measure]
    for which in (PLAYER, CRITIC):
        network, slope, activations = networks.player, gradient.player, buffers.player
        if which == CRITIC:
            network, slope, activations = networks.critic, gradient.critic, buffers.critic
        _clear(buffers.summed_errors)
        for index in range(listed):
            if _set_errors(rules, buffers, trajectory, decision, which, index):
                _descend(network, slope, role, activations, index, buffers)
        credit_changes(slope.first[role], activations.matrix, BLANK, BASE, buffers.summed_errors)
        trace = buffers.values[settings.CRITIC_TRACE if which == CRITIC else settings.TRACE]
        _step_back(
            buffers.returns[which, seat], buffers.critic.ratings, made, buffers.importance[seat] * trace
        )
    _step_back(buffers.returns[ONE_STEP, seat], buffers.critic.ratings, made, 0.0)
    _discount_exploring(buffers, seat, made, listed)


@compiled
def _set_errors(
    rules: AnyRules, buffers: TrainingBuffers, trajectory: Trajectory, decision: int, which: int, index: int
) -> bool:
    """Those of a network's outputs for a shortlisted move. Returns whether it learns from that move."""
    choice, seat = trajectory.choices[decision], kernel.to_act(rules, buffers.seen)
    moves = trajectory.shortlists[decision, : choice[LISTED]]
    move, outputs = kernel.move_at(moves, index), buffers.errors[len(buffers.errors) - LANES :]
    ratings = buffers.player.ratings if which == PLAYER else buffers.critic.ratings
    rating = ratings[index]
    _clear(outputs)
    if index == choice[MADE]:
        # After a random bid the hands are worse than the auction says, which only the critic can see.
        weight = 0.0 if which == PLAYER and choice[MISLED] else buffers.importance[seat]
        target = buffers.returns[which, seat]
        _add_result_errors(rules, buffers, move, rating, target, weight, outputs)
    elif which == CRITIC:
        if not choice[LOOKED_AHEAD]:
            return False
        _add_result_errors(rules, buffers, move, rating, trajectory.rollouts[decision, index], 1.0, outputs)
    if which == PLAYER:
        weight = buffers.values[settings.COACHING]
        _add_gap_errors(rules, buffers, moves, index, ratings, buffers.critic.ratings, weight, outputs)
    if choice[LOOKED_AHEAD]:
        weight = buffers.values[settings.CONTRAST] * buffers.importance[seat]
        _add_gap_errors(rules, buffers, moves, index, ratings, trajectory.rollouts[decision], weight, outputs)
    return True


@compiled
def _step_back(target: Numbers, ratings: TwoD[Numbers], made: int, trace: float) -> None:
    """Turn a decision's target into that of the seat's decision before.

    It starts from the player's best move, whichever was made, so that exploring does not colour it. The
    ratings are the critic's, as in double Q-learning: the player's own rating of its best move errs high.
    """
    for measure in range(MEASURES):
        target[measure] = ratings[0, measure] + trace * (target[measure] - ratings[made, measure])


@compiled
def _count_losses(buffers: TrainingBuffers, made: int, won: float) -> None:
    buffers.tally[DECISIONS] += 1
    buffers.tally[PLAYER_LOSS] += (buffers.player.ratings[made, WIN] - won) ** 2
    buffers.tally[CRITIC_LOSS] += (buffers.critic.ratings[made, WIN] - won) ** 2


@compiled
def _discount_exploring(buffers: TrainingBuffers, seat: int, made: int, listed: int) -> None:
    """Importance sampling. Without it a seat counts on its rivals' blunders, and overrates its chances."""
    chance_of_best = 1 - buffers.values[settings.EXPLORATION] * (listed - 1) / listed
    for other in range(len(buffers.importance)):
        buffers.importance[other] *= 0 if made else 1 / chance_of_best
    buffers.importance[seat] = 1


@compiled
def _clear(errors: Floats) -> None:
    for unit in range(len(errors)):
        errors[unit] = 0


@compiled
def _add_result_errors(
    rules: AnyRules,
    buffers: TrainingBuffers,
    move: Move,
    rating: Numbers,
    target: Numbers,
    weight: float,
    outputs: Floats,
) -> None:
    """The slopes of the cross-entropy of the win, and of the squared errors of the rest."""
    score_error = (rating[SCORE] - target[SCORE]) / features.score_unit(rules, buffers.seen, move)
    score_error = min(
        max(score_error, -buffers.values[settings.SCORE_CLIP]), buffers.values[settings.SCORE_CLIP]
    )
    outputs[WIN] += weight * (rating[WIN] - target[WIN])
    outputs[SCORE] += weight * buffers.values[settings.SCORE_LOSS] * score_error
    outputs[POINTS] += (
        weight * (rating[POINTS] - target[POINTS]) / features.points_scale(rules, buffers.seen)[1]
    )


@compiled
def _gap(ratings: TwoD[Numbers], targets: TwoD[Numbers], listed: int, index: int, measure: int) -> float:
    """By how much a move is overrated beside the others."""
    gap: float = ratings[index, measure] - targets[index, measure]
    for other in range(listed):
        gap -= (ratings[other, measure] - targets[other, measure]) / listed
    return gap


@compiled
def _add_gap_errors(
    rules: AnyRules,
    buffers: TrainingBuffers,
    moves: MoveList,
    index: int,
    ratings: TwoD[Numbers],
    targets: TwoD[Numbers],
    weight: float,
    outputs: Floats,
) -> None:
    """The true slopes of the squared gaps. Without the chain rule's factors, training drifts apart."""
    listed, chance = len(moves), ratings[index, WIN]
    unit = largest = features.score_unit(rules, buffers.seen, kernel.move_at(moves, index))
    for other in range(listed):
        largest = max(largest, features.score_unit(rules, buffers.seen, kernel.move_at(moves, other)))
    score_weight = weight * buffers.values[settings.SCORE_LOSS] * unit / (largest * largest)
    outputs[WIN] += weight * _gap(ratings, targets, listed, index, WIN) * chance * (1 - chance) / _STEEPEST
    outputs[SCORE] += score_weight * _gap(ratings, targets, listed, index, SCORE)
    outputs[POINTS] += (
        weight * _gap(ratings, targets, listed, index, POINTS) / features.points_scale(rules, buffers.seen)[1]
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
