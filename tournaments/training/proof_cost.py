"""Training the proof cost network by fitted value iteration, with TD(λ) along a solver's lines.

A position's targets come from the network's word on the positions one move on. Its mover wins if one move
does. A win costs what the most promising move costs, and a loss what all the moves cost together.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point, subroutine
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.games.runtime.rng import Stream, fraction, new_stream
from paiju.heuristics.learned.features import BASE, BLANK, FeatureMatrix, new_feature_matrix
from paiju.heuristics.learned.network import (
    Network,
    as_network,
    backward,
    credit_changes,
    forward,
    shapes,
    sum_base,
    unit_count,
)
from paiju.solver import hooks, proof_cost
from paiju.solver.hooks import NO, OPEN, WIN, YES
from paiju.solver.proof_cost import COST, LOG_UNIT, ODDS, Model
from paiju.tournaments.training import optimiser

Values = TwoD[NDArray[np.float64]]

POSITIONS, CHANCE_ERROR, COST_ERROR = _TALLY_FIELDS = range(3)
# A move, as its mover sees it. The costs are logs.
_CHANCE, _TO_WIN, _TO_LOSE, _PROMISE, _IS_OPEN = _MOVE_FIELDS = range(5)
# A step of a line has a target and a trace for each output.
_OUTPUTS = 3
_TARGET, _TRACE = 0, _OUTPUTS

_BATCH, _DECAY = 40, 0.02
_LAMBDA, _EXPLORING, _SPREAD = 0.7, 0.15, 2.0
_THRIFT = 0.6
"""How much a move's cost counts against its chance."""
_SHARING = 0.75
"""Below 1, costs add up to less than their sum, as they do where proofs share positions."""
_COST_WEIGHT, _UNLIKELY, _AS_GOOD, _SOME_HOPE = 2.0, 0.02, 0.02, 0.1
_TINY = 1e-9


class LineBuffers(NamedTuple):
    stream: Stream
    state: State
    child: State
    moves: MoveList
    ratings: Values
    steps: Values
    matrices: ThreeD[NDArray[np.int16]]
    """For each step, and at the end for the position that is being rated; as are the `units`."""
    units: TwoD[Floats]
    base: Floats
    errors: Floats
    carried: NDArray[np.float64]
    tally: NDArray[np.float64]


class ProofCostLearner:
    """The network is a pure function of the arguments."""

    def __init__(self, game: Game, model: Model, width: int, seed: int, start: Network | None) -> None:
        self._tables = [game.read_open_position(fields) for fields in model.tables]
        sizes = shapes(1, model.layout.rows, width)
        self._arrays = aligned_zeros(4, sum(map(math.prod, sizes)))
        self.network, self._gradient = (as_network(sizes, flat) for flat in self._arrays[:2])
        for array, values in zip(self.network, start or optimiser.random_network(sizes, seed), strict=True):
            array[:] = values
        self.tally, rows = np.zeros(len(_TALLY_FIELDS)), game.max_turns + 1
        self._buffers = LineBuffers(
            stream=new_stream(seed),
            state=game.new_state(),
            child=game.new_state(),
            moves=kernel.new_move_list(game.max_moves),
            ratings=np.zeros((game.max_moves, len(_MOVE_FIELDS))),
            steps=np.zeros((rows, 2 * _OUTPUTS)),
            matrices=np.stack([new_feature_matrix(model.layout, 0)] * rows),
            units=aligned_zeros(rows, unit_count(width)),
            base=aligned_zeros(width),
            errors=aligned_zeros(unit_count(width)),
            carried=np.zeros(_OUTPUTS),
            tally=self.tally,
        )

    def steps(self, lines: int, rate: float) -> Iterator[int]:
        """Learn from that many lines, at a rate that falls to zero. Yields the lines so far."""
        for first in range(0, lines, _BATCH):
            for table in self._tables:
                count = math.ceil(_BATCH / len(self._tables))
                _learn(table.game.rules, table.state, self.network, self._gradient, self._buffers, count)
            pace = rate * min((first / _BATCH + 1) / optimiser.WARM_UP_STEPS, 1) * (1 - first / lines)
            weights, gradient, slopes, squares = self._arrays
            optimiser.step(weights, gradient, slopes, squares, pace, _DECAY)
            self.network.first[:, 0] = 0
            yield first + _BATCH


@entry_point
def _learn(
    rules: AnyRules, table: State, network: Network, gradient: Network, line: LineBuffers, count: int
) -> None:
    for _ in range(count):
        kernel.copy_state(table, line.state)
        proof_cost.deal_example(rules, line.state, line.stream)
        steps = 0
        while hooks.quick_answer(rules, line.state, WIN) == OPEN:
            _evaluate(rules, network, line, line.state, steps)
            chosen = _set_targets(rules, line, _rate_moves(rules, network, line), line.steps[steps])
            hooks.make_move(rules, line.state, kernel.move_at(line.moves, chosen), line.state)
            steps += 1
        for output in range(_OUTPUTS):
            line.carried[output] = 0
        for step in range(steps - 1, -1, -1):
            _descend(network, gradient, line, step)


@subroutine
def _evaluate(rules: AnyRules, network: Network, line: LineBuffers, state: State, step: int) -> None:
    matrix: FeatureMatrix = line.matrices[step]
    proof_cost.write_features(rules, state, matrix)
    sum_base(network.first[0], matrix, line.base)
    forward(network, 0, matrix, BASE, line.base, line.units[step])


@compiled
def _outputs(line: LineBuffers, step: int) -> Floats:
    outputs: Floats = line.units[step, line.units.shape[1] - LANES :]
    return outputs


@compiled
def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@subroutine
def _rate_moves(rules: AnyRules, network: Network, line: LineBuffers) -> int:
    count, spare = hooks.list_moves(rules, line.state, True, line.moves), len(line.units) - 1
    wanted, outputs = hooks.wanted_answer(rules, line.state), _outputs(line, spare)
    for index in range(count):
        hooks.make_move(rules, line.state, kernel.move_at(line.moves, index), line.child)
        answer, rating = hooks.quick_answer(rules, line.child, WIN), line.ratings[index]
        chance, to_win, to_lose = 1.0 if answer == wanted else 0.0, 0.0, 0.0
        if answer == OPEN:
            _evaluate(rules, network, line, line.child, spare)
            chance = _chance(outputs[ODDS] if wanted == YES else -outputs[ODDS])
            to_win = max(LOG_UNIT * outputs[COST + wanted], 0.0)
            to_lose = max(LOG_UNIT * outputs[COST + hooks.opposite(wanted)], 0.0)
        rating[_CHANCE], rating[_TO_WIN], rating[_TO_LOSE] = chance, to_win, to_lose
        expected = chance * math.exp(to_win) + (1 - chance) * math.exp(to_lose)
        rating[_PROMISE], rating[_IS_OPEN] = (
            math.log(chance + _TINY) - _THRIFT * math.log(expected),
            answer == OPEN,
        )
    return count


@compiled
def _highest(ratings: Values, field: int, scale: float, stream: Stream) -> int:
    """The move with the most of a field; or with a scale, an open move drawn by the softmax at that scale."""
    best, most = 0, -math.inf
    for index in range(len(ratings)):
        value = ratings[index, field]
        if scale:
            value = (
                value - scale * math.log(-math.log(fraction(stream)))
                if ratings[index, _IS_OPEN]
                else -math.inf
            )
        if value > most:
            best, most = index, value
    return best


@subroutine
def _set_targets(rules: AnyRules, line: LineBuffers, count: int, step: NDArray[np.float64]) -> int:
    """Returns the move to go on with. A trace is 1 where that move's own error bears on the target."""
    ratings, stream, wanted = line.ratings[:count], line.stream, hooks.wanted_answer(rules, line.state)
    best, likeliest, total = (
        _highest(ratings, _PROMISE, 0, stream),
        _highest(ratings, _CHANCE, 0, stream),
        1.0,
    )
    for index in range(count):
        total += math.exp(ratings[index, _TO_LOSE] / _SHARING)
    chance, chosen, is_drawn_by_cost = ratings[likeliest, _CHANCE], best, False
    if fraction(stream) < _EXPLORING:
        chosen = _highest(ratings, _PROMISE, _SPREAD, stream)
    elif fraction(stream) > chance:
        is_drawn_by_cost = chance < _SOME_HOPE or fraction(stream) < 1 / 2
        chosen = _highest(ratings, _TO_LOSE, _SHARING, stream) if is_drawn_by_cost else likeliest
    to_win, to_lose = COST + wanted, COST + hooks.opposite(wanted)
    step[_TARGET + ODDS] = chance if wanted == YES else 1 - chance
    step[_TARGET + to_win] = math.log(1 + math.exp(ratings[best, _TO_WIN]))
    step[_TARGET + to_lose] = _SHARING * math.log(total)
    step[_TRACE + ODDS] = ratings[chosen, _CHANCE] > chance - _AS_GOOD
    step[_TRACE + to_win], step[_TRACE + to_lose] = chosen == best, is_drawn_by_cost
    return chosen


@subroutine
def _descend(network: Network, gradient: Network, line: LineBuffers, number: int) -> None:
    step, outputs, carried = line.steps[number], _outputs(line, number), line.carried
    errors = line.errors[len(line.errors) - LANES :]
    chance = min(max(step[_TARGET + ODDS] + _LAMBDA * step[_TRACE + ODDS] * carried[ODDS], 0.0), 1.0)
    carried[ODDS] = chance - _chance(outputs[ODDS])
    errors[ODDS] = -carried[ODDS]
    for answer in (NO, YES):
        cost, weight = COST + answer, chance if answer == YES else 1 - chance
        target = step[_TARGET + cost] + _LAMBDA * step[_TRACE + cost] * carried[cost]
        carried[cost] = target - LOG_UNIT * outputs[cost]
        errors[cost] = -_COST_WEIGHT * (weight + _UNLIKELY) * carried[cost] / LOG_UNIT
        line.tally[COST_ERROR] += weight * carried[cost] ** 2
    line.tally[CHANCE_ERROR] += carried[ODDS] ** 2
    line.tally[POSITIONS] += 1
    backward(network, 0, line.units[number], line.errors, gradient)
    credit_changes(gradient.first[0], line.matrices[number], BLANK, BASE, line.errors)
