"""Training the beliefs: `net` plays itself, and the network learns to deal the hands that were hidden."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.game import Game
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.past import Past, observe_turns
from paiju.games.runtime.jit import ThreeD, compiled, entry_point, subroutine
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.games.runtime.rng import Stream, below, fraction, new_stream, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.beliefs.dealing import Beliefs, infer, new_beliefs
from paiju.heuristics.learned.beliefs.likelihood import add_slopes
from paiju.heuristics.learned.beliefs.unseen import HOLDERS, KINDS, MOST_HOLDERS, MOST_KINDS, forget_table
from paiju.heuristics.learned.evaluator import (
    MERIT,
    Evaluator,
    RatingBuffers,
    best_rated,
    new_rating_buffers,
    rate,
)
from paiju.heuristics.learned.features import (
    BASE,
    BLANK,
    FIRST_MOVE,
    FOR_SCORE,
    FOR_WIN,
    MEMORY_WORDS,
    Memory,
)
from paiju.heuristics.learned.network import Network, as_network, backward, credit_changes, shapes, unit_count
from paiju.heuristics.learned.quantised import QuantisedNetwork
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import profile_of, rule_move
from paiju.tournaments.training import optimiser

VIEWS, GAIN = _TALLY_FIELDS = range(2)

_STREAM = -3
"""No seat, no deck and no training of the evaluator has this stream."""
# People and searches do not play quite as `net` does, so the games have some variety.
_SPREAD, _ODD_MOVES, _SPARRING, _OTHER_OBJECTIVE = 0.004, 0.005, 0.1, 0.1
_FORGETTING = 0.1
"""The share of views that come with only the end of their past, as a user may give them."""
_BARE_TABLES = 0.5
"""The share of those with no past at all that lose what else a user may leave out."""
_VIEWS_PER_GAME = 6
_BATCH, _RATE, _DECAY = 16, 0.002, 0.02


class BeliefBuffers(NamedTuple):
    is_for_score: bool
    rule_values: Values
    stream: Stream
    state: State
    seen: State
    memory: Memory
    moves: MoveList
    ratings: RatingBuffers
    played: Past
    shown: Past
    decisions: State
    """The turns that had more than one move."""
    beliefs: Beliefs
    slopes: ThreeD[Floats]
    errors: Floats
    summed_errors: Floats
    tally: NDArray[np.float64]


class BeliefLearner:
    """The network is a pure function of the arguments."""

    def __init__(
        self, game: Game, evaluator: Evaluator, width: int, seed: int, start: Network | None
    ) -> None:
        profile = profile_of(game)
        layout = profile.feature_set.beliefs
        self._tables = [load_game(game.spec.name, options) for options in profile.feature_set.tables]
        self._player, self._seed = evaluator.player, seed
        sizes = shapes(1, layout.rows, width)
        self._arrays = aligned_zeros(4, sum(map(math.prod, sizes)))
        self.network, self._gradient = (as_network(sizes, flat) for flat in self._arrays[:2])
        for array, values in zip(self.network, start or optimiser.random_network(sizes, seed), strict=True):
            array[:] = values
        played, shown = (
            Past(np.zeros((game.max_turns, game.state_size), np.int64), kernel.new_move_list(game.max_turns))
            for _ in range(2)
        )
        self._buffers = BeliefBuffers(
            is_for_score=game.spec.is_for_score,
            rule_values=profile.rule_parameters.defaults,
            stream=new_stream(0),
            state=game.new_state(),
            seen=game.new_state(),
            memory=np.zeros(MEMORY_WORDS, np.int64),
            moves=kernel.new_move_list(game.max_moves),
            ratings=new_rating_buffers(profile.feature_set.layout, evaluator, game.max_moves),
            played=played,
            shown=shown,
            decisions=np.zeros(game.max_turns, np.int64),
            beliefs=new_beliefs(game, layout, self.network),
            slopes=aligned_zeros(MOST_KINDS, MOST_HOLDERS, LANES),
            errors=aligned_zeros(unit_count(width)),
            summed_errors=aligned_zeros(width),
            tally=np.zeros(len(_TALLY_FIELDS)),
        )
        self.tally = self._buffers.tally

    def steps(self, games: int) -> Iterator[int]:
        """Learn from that many games, at a rate that falls to zero. Yields the games so far."""
        for step, first in enumerate(range(0, games, _BATCH)):
            rules = self._tables[step % len(self._tables)].rules
            _self_play(rules, self._player, self.network, self._gradient, self._buffers, self._seed, first)
            pace = _RATE * min((step + 1) / optimiser.WARM_UP_STEPS, 1) * (1 - first / games)
            weights, gradient, slopes, squares = self._arrays
            optimiser.step(weights, gradient, slopes, squares, pace, _DECAY)
            self.network.first[:, 0] = 0
            yield first + _BATCH


@entry_point
def _self_play(
    rules: AnyRules,
    player: QuantisedNetwork,
    network: Network,
    gradient: Network,
    buffers: BeliefBuffers,
    seed: int,
    first: int,
) -> None:
    for deal in range(first, first + _BATCH):
        buffers.stream[0] = stream_seed(seed, deal, _STREAM)
        kernel.deal(rules, buffers.state, buffers.stream)
        decisions = _play(rules, player, buffers)
        for _ in range(min(_VIEWS_PER_GAME, decisions)):
            _learn(rules, network, gradient, buffers, buffers.decisions[below(buffers.stream, decisions)])


@subroutine
def _play(rules: AnyRules, player: QuantisedNetwork, buffers: BeliefBuffers) -> int:
    """Returns the number of decisions."""
    objective = (
        FOR_SCORE if (fraction(buffers.stream) < _OTHER_OBJECTIVE) != buffers.is_for_score else FOR_WIN
    )
    learner = below(buffers.stream, 2) if fraction(buffers.stream) < _SPARRING else NOBODY
    for word in range(len(buffers.memory)):
        buffers.memory[word] = 0
    turns = decisions = 0
    while kernel.to_act(rules, buffers.state) != NOBODY:
        seat = kernel.to_act(rules, buffers.state)
        kernel.observe(rules, buffers.state, seat, buffers.seen)
        count = features.list_choices(rules, buffers.seen, buffers.moves)
        move = kernel.move_at(buffers.moves, 0)
        if count > 1 and learner != NOBODY and kernel.are_rivals(rules, buffers.seen, seat, learner):
            move = rule_move(rules, buffers.seen, buffers.rule_values, buffers.moves)
        elif count > 1:
            move = _varied_move(rules, player, buffers, count, objective)
            buffers.decisions[decisions] = turns
            decisions += 1
        kernel.copy_state(buffers.state, buffers.played.states[turns])
        turns = kernel.add_move(buffers.played.moves, turns, move)
        features.remember(rules, buffers.seen, move, buffers.memory)
        kernel.apply(rules, buffers.state, move)
    return decisions


@compiled
def _varied_move(
    rules: AnyRules, player: QuantisedNetwork, buffers: BeliefBuffers, count: int, objective: int
) -> Move:
    moves = buffers.moves[:count]
    if fraction(buffers.stream) < _ODD_MOVES:
        return kernel.move_at(moves, below(buffers.stream, count))
    rate(rules, player, buffers.seen, buffers.memory, moves, False, objective, buffers.ratings)
    for index in range(count):
        buffers.ratings.ratings[index, MERIT] -= _SPREAD * math.log(-math.log(fraction(buffers.stream)))
    return kernel.move_at(moves, best_rated(buffers.ratings.ratings, count))


@subroutine
def _learn(rules: AnyRules, network: Network, gradient: Network, buffers: BeliefBuffers, turn: int) -> None:
    played, shown, world = buffers.played, buffers.shown, buffers.played.states[turn]
    seat, first = kernel.to_act(rules, world), 0
    if fraction(buffers.stream) < _FORGETTING:
        first = min(below(buffers.stream, 2 * turn + 1), turn)
    kernel.observe(rules, world, seat, buffers.seen)
    if first == turn and fraction(buffers.stream) < _BARE_TABLES:
        forget_table(rules, buffers.seen)
    count = observe_turns(
        rules, played.states[first:turn], played.moves[first:turn], seat, shown.states, shown.moves
    )
    infer(rules, network, buffers.seen, shown.states[:count], shown.moves[:count], buffers.beliefs)
    buffers.tally[GAIN] += add_slopes(rules, buffers.beliefs, world, buffers.stream, buffers.slopes)
    buffers.tally[VIEWS] += 1
    for holder in range(buffers.beliefs.unseen.sizes[HOLDERS]):
        _descend(network, gradient, buffers, holder)


@compiled
def _descend(network: Network, gradient: Network, buffers: BeliefBuffers, holder: int) -> None:
    """Carry one holder's slopes back, and clear them."""
    beliefs, errors, summed = buffers.beliefs, buffers.errors, buffers.summed_errors
    for unit in range(len(summed)):
        summed[unit] = 0
    for kind in range(beliefs.unseen.sizes[KINDS]):
        if beliefs.unseen.most[kind, holder]:
            for lane in range(LANES):
                errors[len(errors) - LANES + lane] = buffers.slopes[kind, holder, lane]
                buffers.slopes[kind, holder, lane] = 0
            backward(network, 0, beliefs.units[kind, holder], errors, gradient)
            credit_changes(gradient.first[0], beliefs.matrices[holder], BASE, FIRST_MOVE + kind, errors)
            for unit in range(len(summed)):
                summed[unit] += errors[unit]
    credit_changes(gradient.first[0], beliefs.matrices[holder], BLANK, BASE, summed)
