"""The weights in training, with all that the next step depends on."""

import functools
import math
from collections.abc import Callable
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from paiju.games.catalog import load_game
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.heuristics.learned.weights import Networks, Weights, as_networks, weight_count
from paiju.heuristics.policies import profile_of
from paiju.tournaments.play.cluster import Cluster
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.training import optimiser, settings
from paiju.tournaments.training.buffers import new_tally
from paiju.tournaments.training.shards import ClusterPlayers, LocalPlayers, Players, Slopes, Terms

WEIGHTS, AVERAGE, SLOPES, SQUARES = _ARRAYS = range(4)
"""AVERAGE follows the weights without their jitter, and is what a run gives out."""

_FIRST_SPREAD = 0.03
_WEIGHTS_AT_ONCE = 1 << 18
_AVERAGE_EVERY = 32


class Learner:
    """The weights are a pure function of the terms, the start and the number of steps, wherever it runs."""

    def __init__(
        self,
        terms: Terms,
        start: Weights | None,
        threads: Executor,
        jobs: int = 1,
        cluster: Cluster | None = None,
    ) -> None:
        self._seed, self._values = terms.seed, settings.PARAMETERS.values(terms.parameters)
        self._features = profile_of(load_game(terms.game)).feature_set
        self._width, self.batch = int(self._values[settings.WIDTH]), int(self._values[settings.BATCH])
        self._threads = threads
        self._players: Players = (
            ClusterPlayers(terms, cluster) if cluster else LocalPlayers(terms, threads, jobs)
        )
        self.steps, self.games_before = 0, start.games if start else 0
        self.arrays = aligned_zeros(len(_ARRAYS), weight_count(self._features, self._width))
        self._current, self.networks = self._shaped(self.arrays[WEIGHTS]), self._shaped(self.arrays[AVERAGE])
        self._gradient = aligned_zeros(self.arrays.shape[1])
        self.tally = new_tally()
        if start:
            self.arrays[WEIGHTS] = start.flat
        else:
            self._randomise()
        self.arrays[AVERAGE] = self.arrays[WEIGHTS]

    def _shaped(self, flat: Floats) -> Networks:
        return as_networks(self._features, self._width, flat)

    def _randomise(self) -> None:
        random = np.random.default_rng(self._seed)
        for network in self._current:
            network.first[:, 1:] = random.normal(0, _FIRST_SPREAD, network.first[:, 1:].shape)
            network.dense[:] = random.normal(0, math.sqrt(2 / LANES), network.dense.shape)
            network.dense[:, : self._width] *= math.sqrt(LANES / self._width)

    @property
    def games(self) -> int:
        """With those that the starting weights had behind them."""
        return self.games_before + self.steps * self.batch

    def step(self) -> None:
        """Play a batch of games, and learn from them. If that is stopped, nothing has changed."""
        self.tally += self._play_batch()
        self.steps += 1
        rate = self._values[settings.RATE] / math.sqrt(1 + self.games / self._values[settings.SETTLING])
        rate *= min(self.steps / optimiser.WARM_UP_STEPS, 1)
        (weights, average, slopes, squares), decay = self.arrays, self._values[settings.DECAY]
        self._in_parts(
            lambda part: optimiser.step(
                weights[part], self._gradient[part], slopes[part], squares[part], rate, decay
            )
        )
        for network in self._current:
            network.first[:, 0] = 0
        if self.steps % _AVERAGE_EVERY == 0 or self.steps < _AVERAGE_EVERY:
            share = min(_AVERAGE_EVERY * self.batch / (self._values[settings.AVERAGING] * self.games), 1)
            average += np.float32(share) * (weights - average)

    def _play_batch(self) -> NDArray[np.float64]:
        """Add up the gradient, always in the order of the shards, since a sum of floats depends on that."""
        deals, size = range(self.games, self.games + self.batch), int(self._values[settings.SHARD])
        waiting, tally = (
            [deals[first : first + size] for first in range(0, self.batch, size)],
            new_tally(),
        )
        try:
            while waiting:
                played = self._players.play(self.arrays[WEIGHTS], waiting)
                self._in_parts(functools.partial(self._gather, played))
                for shard in played:
                    tally += shard.tally
                del waiting[: len(played)]
        except StoppedError:
            self._gradient[:] = 0
            raise
        return tally

    def _gather(self, played: list[Slopes], part: slice) -> None:
        for shard in played:
            optimiser.gather(self._gradient[part], np.require(shard.gradient[part], requirements="W"))

    def _in_parts(self, work: Callable[[slice], None]) -> None:
        firsts = range(0, len(self._gradient), _WEIGHTS_AT_ONCE)
        list(self._threads.map(work, (slice(first, first + _WEIGHTS_AT_ONCE) for first in firsts)))
