"""Scores with the luck of the draws taken out.

Wherever a seat departs from a reference strategy, that strategy plays out both moves with the true hands,
over new shuffles of the wall. By the performance difference lemma, these gaps add up in expectation to the
score, less what a table of the reference would make of the deal. Over all seats of a deal that is zero.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import compiled, entry_point, on_demand
from paiju.games.runtime.rng import Stream, new_stream, next_word
from paiju.games.text.messages import _
from paiju.games.text.values import read_name
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import RatingBuffers, best_rated, new_rating_buffers, rate
from paiju.heuristics.learned.features import FOR_SCORE, MEMORY_WORDS, Memory
from paiju.heuristics.learned.quantised import QuantisedNetwork
from paiju.heuristics.learned.weights import blank_evaluator
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import profile_of, rule_move
from paiju.search.strategies import Strategy, read_strategy
from paiju.tournaments.play.loop import Numbers

REFERENCES = ("rule", "net")
PARTS = 1000
"""A corrected score is kept in thousandths, since the totals are whole numbers."""

_SHUFFLES = 50
_STREAM = -4
"""No seat, no deck and no training has this stream, so no strategy can know these shuffles."""


class _Reference(NamedTuple):
    """The strategy as compiled code plays it, with its buffers."""

    is_learned: bool
    values: Values
    player: QuantisedNetwork
    ratings: RatingBuffers
    memory: Memory
    state: State
    seen: State
    moves: MoveList
    shuffler: Stream


def read_reference(game: Game, name: object, matches: bool) -> Strategy:
    if matches or not game.spec.has_wall:
        raise InputError(
            _("luck can be corrected only in single hands of mahjong. Leave out --correct-luck.")
        )
    return read_strategy(game, read_name("correct_luck", name, REFERENCES))


def corrected_scores(
    game: Game, strategy: Strategy, start: State, moves: Iterable[Move], seed: int, deal: int
) -> Numbers:
    """Each seat's, in PARTS."""
    reference, stream = _compiled(game, strategy), new_stream(seed, deal, _STREAM)
    gaps, state = np.zeros(game.seats, np.int64), start
    for move in moves:
        usual = strategy.choose(Position(game, state, face_up=True), stream)
        if move != usual:
            _add_gaps(game.rules, reference, state, move, usual, stream, gaps)
        state = game.after(state, move)
    return gaps * (PARTS // _SHUFFLES)


def _compiled(game: Game, strategy: Strategy) -> _Reference:
    feature_set = profile_of(game).feature_set
    evaluator = strategy.method(game).evaluator or blank_evaluator(feature_set)
    return _Reference(
        strategy.design.learned,
        strategy.values,
        evaluator.player,
        new_rating_buffers(feature_set.layout, evaluator, game.max_moves),
        np.zeros(MEMORY_WORDS, np.int64),
        game.new_state(),
        game.new_state(),
        kernel.new_move_list(game.max_moves),
        new_stream(0),
    )


@entry_point
def _add_gaps(
    rules: AnyRules,
    reference: _Reference,
    state: State,
    move: Move,
    usual: Move,
    stream: Stream,
    gaps: Numbers,
) -> None:
    for _shuffle in range(_SHUFFLES):
        seed = next_word(stream)
        for first, sign in ((move, 1), (usual, -1)):
            reference.shuffler[0] = seed
            kernel.copy_state(state, reference.state)
            kernel.shuffle_wall(rules, reference.state, reference.shuffler)
            _play_out(rules, reference, first)
            for seat in range(len(gaps)):
                gaps[seat] += sign * kernel.payoff(rules, reference.state, seat)


@compiled
def _play_out(rules: AnyRules, reference: _Reference, first: Move) -> None:
    state, seen = reference.state, reference.seen
    kernel.apply(rules, state, first)
    while kernel.to_act(rules, state) != NOBODY:
        kernel.observe(rules, state, kernel.to_act(rules, state), seen)
        if reference.is_learned:
            kernel.apply(rules, state, _best_rated_move(rules, reference))
        else:
            kernel.apply(rules, state, rule_move(rules, seen, reference.values, reference.moves))


@on_demand
def _best_rated_move(rules: AnyRules, reference: _Reference) -> Move:
    seen, moves, ratings = reference.seen, reference.moves, reference.ratings
    count = features.list_choices(rules, seen, moves)
    if count > 1:
        rate(rules, reference.player, seen, reference.memory, moves[:count], False, FOR_SCORE, ratings)
    return kernel.move_at(moves, best_rated(ratings.ratings, count))
