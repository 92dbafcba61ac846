"""Games of the evaluator against itself."""

import math

from paiju.games import kernel
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList
from paiju.games.runtime.jit import compiled, entry_point, on_demand, subroutine
from paiju.games.runtime.rng import below, fraction, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import (
    MEASURES,
    MERIT,
    POINTS,
    SCORE,
    WIN,
    Outcome,
    best_rated,
    outcome_of,
)
from paiju.heuristics.learned.features import FOR_SCORE, FOR_WIN, Memory
from paiju.heuristics.learned.network import Network
from paiju.heuristics.learned.weights import Networks
from paiju.heuristics.policies import rule_move
from paiju.tournaments.training import settings
from paiju.tournaments.training.buffers import (
    LISTED,
    LOOKED_AHEAD,
    MADE,
    MISLED,
    SHORTLIST,
    TrainingBuffers,
    Trajectory,
)
from paiju.tournaments.training.gradient import learn_from_game
from paiju.tournaments.training.rating import rate

_TRAINING_STREAM = -2
"""No seat and no deck has this stream, so no tournament is played on a deal from training."""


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
        objective = FOR_SCORE if _happens(buffers, settings.SCORE_GAMES) else FOR_WIN
        imitates = deal < buffers.values[settings.IMITATION]
        decisions = _play(rules, networks, buffers, trajectory, objective, imitates)
        learn_from_game(rules, networks, gradient, buffers, trajectory, decisions, objective)


@subroutine
def _play(
    rules: AnyRules,
    networks: Networks,
    buffers: TrainingBuffers,
    trajectory: Trajectory,
    objective: int,
    imitates: bool,
) -> int:
    """Returns how many decisions had more than one move."""
    decisions, learner_seat, is_misled = 0, _draw_learner_seat(buffers), False
    _forget(buffers.memory)
    while kernel.to_act(rules, buffers.state) != NOBODY:
        # Users may give a position without its turns.
        if _happens(buffers, settings.FORGETTING):
            _forget(buffers.memory)
        count = _rate_choices(rules, networks.player, buffers, learner_seat, objective)
        move = kernel.move_at(buffers.moves, 0)
        if count > 1:
            if imitates:
                _favour_rule(rules, buffers, count)
            kernel.copy_state(buffers.state, trajectory.states[decisions])
            kernel.copy_state(buffers.memory, trajectory.memories[decisions])
            choice = trajectory.choices[decisions]
            choice[LISTED] = _shortlist(buffers, buffers.moves[:count], trajectory.shortlists[decisions])
            choice[MADE] = (
                below(buffers.stream, choice[LISTED]) if _happens(buffers, settings.EXPLORATION) else 0
            )
            choice[MISLED] = is_misled
            is_misled |= choice[MADE] != 0 and kernel.sets_stake(rules, buffers.seen)
            choice[LOOKED_AHEAD] = _happens(buffers, settings.LOOKAHEAD)
            if choice[LOOKED_AHEAD]:
                _look_ahead(rules, networks, buffers, trajectory, decisions, learner_seat, objective)
            move = kernel.move_at(trajectory.shortlists[decisions], choice[MADE])
            decisions += 1
        _make(rules, buffers, move)
    return decisions


@on_demand
def _favour_rule(rules: AnyRules, buffers: TrainingBuffers, count: int) -> None:
    """Rate the choice of `rule` above all. Where random play never wins, learning needs such a start."""
    move = rule_move(rules, buffers.seen, buffers.rule_values, buffers.moves)
    features.list_choices(rules, buffers.seen, buffers.moves)
    for index in range(count):
        if kernel.move_at(buffers.moves, index) == move:
            buffers.player.ratings[index, MERIT] = math.inf


@compiled
def _happens(buffers: TrainingBuffers, setting: int) -> bool:
    return bool(fraction(buffers.stream) < buffers.values[setting])


@compiled
def _make(rules: AnyRules, buffers: TrainingBuffers, move: Move) -> None:
    features.remember(rules, buffers.state, move, buffers.memory)
    kernel.apply(rules, buffers.state, move)


@subroutine
def _rate_choices(
    rules: AnyRules, player: Network, buffers: TrainingBuffers, learner_seat: int, objective: int
) -> int:
    """List the choices of the seat to act, rate them if there are several, and return their number."""
    kernel.observe(rules, buffers.state, kernel.to_act(rules, buffers.state), buffers.seen)
    count = _list_choices(rules, buffers, learner_seat)
    if count > 1:
        rate(
            rules,
            player,
            buffers.seen,
            buffers.memory,
            buffers.moves[:count],
            False,
            objective,
            buffers.player,
        )
    return count


@compiled
def _look_ahead(
    rules: AnyRules,
    networks: Networks,
    buffers: TrainingBuffers,
    trajectory: Trajectory,
    decision: int,
    learner_seat: int,
    objective: int,
) -> None:
    """Roll out the shortlisted moves that are not made as the search does, in the true deal."""
    for index in range(trajectory.choices[decision, LISTED]):
        if index == trajectory.choices[decision, MADE]:
            continue
        move = kernel.move_at(trajectory.shortlists[decision], index)
        outcome = _rollout(rules, networks, buffers, move, learner_seat, objective)
        for measure in range(MEASURES):
            trajectory.rollouts[decision, index, measure] = outcome[measure]
        kernel.copy_state(trajectory.states[decision], buffers.state)
        kernel.copy_state(trajectory.memories[decision], buffers.memory)


@compiled
def _rollout(
    rules: AnyRules,
    networks: Networks,
    buffers: TrainingBuffers,
    move: Move,
    learner_seat: int,
    objective: int,
) -> Outcome:
    """Make the move, and play on to the seat's next decision, which the critic judges."""
    seat = kernel.to_act(rules, buffers.state)
    _make(rules, buffers, move)
    while kernel.to_act(rules, buffers.state) != NOBODY:
        count = _rate_choices(rules, networks.player, buffers, learner_seat, objective)
        best = best_rated(buffers.player.ratings, count)
        if count > 1 and kernel.to_act(rules, buffers.state) == seat:
            moves = buffers.moves[best : best + 1]
            rate(
                rules, networks.critic, buffers.state, buffers.memory, moves, True, objective, buffers.critic
            )
            rating = buffers.critic.ratings[0]
            return rating[WIN], rating[SCORE], rating[POINTS]
        _make(rules, buffers, kernel.move_at(buffers.moves, best))
    return outcome_of(rules, buffers.state, seat)


@compiled
def _draw_learner_seat(buffers: TrainingBuffers) -> int:
    """The seat whose rivals play as `rule` in this game, or NOBODY."""
    spars = buffers.values[settings.SPARRING] > 0 and _happens(buffers, settings.SPARRING)
    return below(buffers.stream, buffers.returns.shape[1]) if spars else NOBODY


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
