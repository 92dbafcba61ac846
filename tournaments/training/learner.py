"""The weights in training, with all that the next step depends on."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from paiju.games.game import Game
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.heuristics.learned.evaluator import Evaluator
from paiju.heuristics.learned.weights import Weights, as_evaluator, weight_count
from paiju.heuristics.policies import profile_of
from paiju.tournaments.training import optimiser, selfplay, settings

WEIGHTS, AVERAGE, SLOPES, SQUARES = _ARRAYS = range(4)
"""AVERAGE follows the weights without their jitter, and is what a run gives out."""

_FIRST_SPREAD = 0.03
_AVERAGE_EVERY = 32
_AVERAGED_SHARE = 0.02


class Learner:
    """On one machine, the weights are a pure function of the arguments and the number of steps."""

    def __init__(
        self, tables: Sequence[Game], parameters: Mapping[str, float], seed: int, start: Weights | None = None
    ) -> None:
        self._tables, self._seed, self._values = tables, seed, settings.PARAMETERS.values(parameters)
        self._syllabus, self._width = profile_of(tables[0]).feature_set, int(self._values[settings.WIDTH])
        self.batch, self.steps = int(self._values[settings.BATCH]), 0
        self._games_before = start.games if start else 0
        count = weight_count(self._syllabus, self._width)
        self.arrays, self._gradient = aligned_zeros(len(_ARRAYS), count), aligned_zeros(count)
        self._current, self._slope = self._shaped(self.arrays[WEIGHTS]), self._shaped(self._gradient)
        self.evaluator = self._shaped(self.arrays[AVERAGE])
        self._buffers = selfplay.new_training_buffers(
            tables[0], self._syllabus.layout, self._current, self._values
        )
        self._trajectory, self.tally = selfplay.new_trajectory(tables[0]), self._buffers.tally
        if start:
            self.arrays[WEIGHTS] = start.flat
        else:
            self._randomise()
        self.arrays[AVERAGE] = self.arrays[WEIGHTS]

    def _shaped(self, flat: Floats) -> Evaluator:
        return as_evaluator(self._syllabus, self._width, flat)

    def _randomise(self) -> None:
        random = np.random.default_rng(self._seed)
        for network in self._current:
            network.first[:, 1:] = random.normal(0, _FIRST_SPREAD, network.first[:, 1:].shape)
            network.dense[:] = random.normal(0, math.sqrt(2 / LANES), network.dense.shape)
            network.dense[:, : self._width] *= math.sqrt(LANES / self._width)

    @property
    def games(self) -> int:
        """With those that the starting weights had behind them."""
        return self._games_before + self.steps * self.batch

    def step(self) -> None:
        """Play a batch of games, shared among the tables, and learn from them."""
        # The tables take turns to go first, so that a small batch serves them all in time.
        turn, count = self.steps % len(self._tables), len(self._tables)
        ends = [self.games + self.batch * place // count for place in range(count + 1)]
        for place in range(count):
            rules, (first, end) = self._tables[(turn + place) % count].rules, ends[place : place + 2]
            selfplay.self_play(
                rules, self._current, self._slope, self._buffers, self._trajectory, self._seed, first, end
            )
        self.steps += 1
        rate = self._values[settings.RATE] / math.sqrt(1 + self.games / self._values[settings.SETTLING])
        rate *= min(self.steps / optimiser.WARM_UP_STEPS, 1)
        weights, average, slopes, squares = self.arrays
        optimiser.step(weights, self._gradient, slopes, squares, rate, self._values[settings.DECAY])
        for network in self._current:
            network.first[:, 0] = 0
        if self.steps % _AVERAGE_EVERY == 0 or self.steps < _AVERAGE_EVERY:
            share = min(_AVERAGE_EVERY * self.batch / (_AVERAGED_SHARE * self.games), 1)
            average += np.float32(share) * (weights - average)
