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
from paiju.games.jit import compiled, entry_point, subroutine
from paiju.games.kernel import MOVE_WORDS, NOBODY, AnyRules, Move, MoveList, State
from paiju.games.rng import Stream, below, fraction, new_stream, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import (
    MEASURES,
    MERIT,
    POINTS,
    SCORE,
    WIN,
    Evaluator,
    Pad,
    best_rated,
    new_pad,
    outcome_of,
    rate,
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
from paiju.heuristics.learned.lanes import LANES, Floats, aligned_zeros
from paiju.heuristics.learned.network import Network, backward, credit_changes
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import profile_of, rule_move
from paiju.tournaments.training import settings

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


class Diary(NamedTuple):
    """The decisions of one game."""

    states: NDArray[np.int64]
    memories: NDArray[np.int64]
    shortlists: NDArray[np.int64]
    """The best-rated move comes first."""
    choices: NDArray[np.int64]


class Bench(NamedTuple):
    values: Values
    rule_values: Values
    stream: Stream
    state: State
    seen: State
    memory: Memory
    moves: MoveList
    player: Pad
    critic: Pad
    returns: Numbers
    """For each network and seat, the target of the seat's previous decision."""
    errors: Floats
    """Those of the units, for one move."""
    summed_errors: Floats
    """Those of the first layer, over the moves of a decision."""
    tally: Numbers


def new_diary(game: Game) -> Diary:
    shapes = (game.state_size,), (MEMORY_WORDS,), (SHORTLIST, MOVE_WORDS), (len(_CHOICE_FIELDS),)
    return Diary(*(np.zeros((game.max_turns, *shape), np.int64) for shape in shapes))


def new_bench(game: Game, layout: Layout, evaluator: Evaluator, values: Values) -> Bench:
    player, critic = (new_pad(layout, evaluator, game.max_moves, SHORTLIST) for _ in _NETWORKS)
    return Bench(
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
        tally=np.zeros(len(_TALLY_FIELDS)),
    )


@entry_point
def practise(
    rules: AnyRules,
    evaluator: Evaluator,
    gradient: Evaluator,
    bench: Bench,
    diary: Diary,
    seed: int,
    first: int,
    end: int,
) -> None:
    """Play the deals from `first` to before `end`, and add to the gradient and the tally."""
    for deal in range(first, end):
        bench.stream[0] = stream_seed(seed, deal, _TRAINING_STREAM)
        kernel.deal(rules, bench.state, bench.stream)
        objective = FOR_SCORE if fraction(bench.stream) < bench.values[settings.SCORE_GAMES] else FOR_WIN
        decisions = _play(rules, evaluator.player, bench, diary, objective)
        for seat in range(bench.returns.shape[1]):
            outcome = outcome_of(rules, bench.state, seat)
            for measure in range(MEASURES):
                bench.returns[PLAYER, seat, measure] = bench.returns[CRITIC, seat, measure] = outcome[measure]
        for decision in range(decisions - 1, -1, -1):
            _learn(rules, evaluator, gradient, bench, diary, decision, objective)


@subroutine
def _play(rules: AnyRules, player: Network, bench: Bench, diary: Diary, objective: int) -> int:
    """Returns how many decisions had more than one move."""
    decisions, pupil = 0, _draw_pupil(bench)
    _forget(bench.memory)
    while kernel.to_act(rules, bench.state) != NOBODY:
        # Users may give a position without its turns.
        if fraction(bench.stream) < bench.values[settings.FORGETTING]:
            _forget(bench.memory)
        kernel.observe(rules, bench.state, kernel.to_act(rules, bench.state), bench.seen)
        moves = bench.moves[: _list_choices(rules, bench, pupil)]
        move = kernel.move_at(moves, 0)
        if len(moves) > 1:
            rate(rules, player, bench.seen, bench.memory, moves, False, objective, bench.player)
            kernel.copy_state(bench.state, diary.states[decisions])
            kernel.copy_state(bench.memory, diary.memories[decisions])
            listed = _shortlist(bench, moves, diary.shortlists[decisions])
            made = (
                below(bench.stream, listed)
                if fraction(bench.stream) < bench.values[settings.EXPLORATION]
                else 0
            )
            diary.choices[decisions, LISTED], diary.choices[decisions, MADE] = listed, made
            move = kernel.move_at(diary.shortlists[decisions], made)
            decisions += 1
        features.remember(rules, bench.seen, move, bench.memory)
        kernel.apply(rules, bench.state, move)
    return decisions


@compiled
def _draw_pupil(bench: Bench) -> int:
    """The seat whose rivals play as `rule` in this game, or NOBODY."""
    share = bench.values[settings.SPARRING]
    return below(bench.stream, bench.returns.shape[1]) if share and fraction(bench.stream) < share else NOBODY


@compiled
def _list_choices(rules: AnyRules, bench: Bench, pupil: int) -> int:
    """A sparring partner has only one, and so nothing is learned of its turn."""
    view, seat = bench.seen, kernel.to_act(rules, bench.seen)
    if pupil == NOBODY or not kernel.are_rivals(rules, view, seat, pupil):
        return features.list_choices(rules, view, bench.moves)
    return kernel.add_move(bench.moves, 0, rule_move(rules, view, bench.rule_values, bench.moves))


@compiled
def _forget(memory: Memory) -> None:
    for word in range(len(memory)):
        memory[word] = 0


@compiled
def _shortlist(bench: Bench, moves: MoveList, shortlist: MoveList) -> int:
    """The best move, and others drawn with a bias towards the good ones (by Gumbel noise)."""
    ratings, listed = bench.player.ratings, min(len(moves), SHORTLIST)
    for place in range(listed):
        best = best_rated(bench.player, len(moves))
        kernel.add_move(shortlist, place, kernel.move_at(moves, best))
        ratings[best, MERIT] = -math.inf
        for index in range(len(moves) if place == 0 and len(moves) > SHORTLIST else 0):
            ratings[index, MERIT] -= bench.values[settings.SPREAD] * math.log(
                -math.log(fraction(bench.stream))
            )
    return listed


@subroutine
def _learn(
    rules: AnyRules,
    evaluator: Evaluator,
    gradient: Evaluator,
    bench: Bench,
    diary: Diary,
    decision: int,
    objective: int,
) -> None:
    state, memory = diary.states[decision], diary.memories[decision]
    moves, made = diary.shortlists[decision, : diary.choices[decision, LISTED]], diary.choices[decision, MADE]
    seat = kernel.to_act(rules, state)
    kernel.observe(rules, state, seat, bench.seen)
    role = rate(rules, evaluator.player, bench.seen, memory, moves, False, objective, bench.player)
    rate(rules, evaluator.critic, state, memory, moves, True, objective, bench.critic)
    won = outcome_of(rules, bench.state, seat)[WIN]
    bench.tally[DECISIONS] += 1
    bench.tally[PLAYER_LOSS] += (bench.player.ratings[made, WIN] - won) ** 2
    bench.tally[CRITIC_LOSS] += (bench.critic.ratings[made, WIN] - won) ** 2
    for which in (PLAYER, CRITIC):
        pad, target = bench.critic if which == CRITIC else bench.player, bench.returns[which, seat]
        network, slope = evaluator[which], gradient[which]
        _clear(bench.summed_errors)
        for index in range(len(moves)):
            if index == made or which == PLAYER:
                outputs = bench.errors[len(bench.errors) - LANES :]
                _clear(outputs)
                if index == made:
                    _add_result_errors(
                        rules, bench, kernel.move_at(moves, made), pad.ratings[made], target, outputs
                    )
                if which == PLAYER:
                    _add_coaching_errors(rules, bench, moves, index, outputs)
                _descend(network, slope, role, pad, index, bench)
        credit_changes(slope.first[role], pad.sheet, BLANK, BASE, bench.summed_errors)
        trace = bench.values[settings.CRITIC_TRACE if which == CRITIC else settings.TRACE]
        for measure in range(MEASURES):
            # From the best move, whichever was made, so that exploring does not colour earlier targets.
            target[measure] = pad.ratings[0, measure] + trace * (target[measure] - pad.ratings[made, measure])


@compiled
def _clear(errors: Floats) -> None:
    for unit in range(len(errors)):
        errors[unit] = 0


@compiled
def _add_result_errors(
    rules: AnyRules, bench: Bench, move: Move, rating: Numbers, target: Numbers, outputs: Floats
) -> None:
    """The slopes of the cross-entropy of the win, and of the squared errors of the rest."""
    score_error = (rating[SCORE] - target[SCORE]) / features.score_unit(rules, bench.seen, move)
    outputs[WIN] += rating[WIN] - target[WIN]
    outputs[SCORE] += bench.values[settings.SCORE_LOSS] * min(
        max(score_error, -_LARGEST_ERROR), _LARGEST_ERROR
    )
    outputs[POINTS] += (rating[POINTS] - target[POINTS]) / features.points_scale(rules, bench.seen)[1]


@compiled
def _gap(bench: Bench, listed: int, index: int, measure: int) -> float:
    """By how much the player overrates a move beside the others, if the critic is right."""
    gap: float = bench.player.ratings[index, measure] - bench.critic.ratings[index, measure]
    for other in range(listed):
        gap -= (bench.player.ratings[other, measure] - bench.critic.ratings[other, measure]) / listed
    return gap


@compiled
def _add_coaching_errors(rules: AnyRules, bench: Bench, moves: MoveList, index: int, outputs: Floats) -> None:
    """The true slopes of the squared gaps. Without the chain rule's factors, training drifts apart."""
    weight, chance = bench.values[settings.COACHING], bench.player.ratings[index, WIN]
    unit = largest = features.score_unit(rules, bench.seen, kernel.move_at(moves, index))
    for other in range(len(moves)):
        largest = max(largest, features.score_unit(rules, bench.seen, kernel.move_at(moves, other)))
    score_weight = weight * bench.values[settings.SCORE_LOSS] * unit / (largest * largest)
    outputs[WIN] += weight * _gap(bench, len(moves), index, WIN) * chance * (1 - chance) / _STEEPEST
    outputs[SCORE] += score_weight * _gap(bench, len(moves), index, SCORE)
    outputs[POINTS] += (
        weight * _gap(bench, len(moves), index, POINTS) / features.points_scale(rules, bench.seen)[1]
    )


@compiled
def _descend(network: Network, gradient: Network, role: int, pad: Pad, index: int, bench: Bench) -> None:
    backward(network, role, pad.units[index], bench.errors, gradient)
    credit_changes(gradient.first[role], pad.sheet, BASE, FIRST_MOVE + index, bench.errors)
    for unit in range(len(bench.summed_errors)):
        bench.summed_errors[unit] += bench.errors[unit]
