"""A batch of self-play in shards, which any number of threads or workers play to the same result."""

import functools
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from paiju.games.catalog import load_game
from paiju.games.game import Game
from paiju.games.runtime.lanes import Floats, aligned_copy, aligned_zeros
from paiju.heuristics.learned.weights import as_networks, weight_count
from paiju.heuristics.policies import profile_of
from paiju.tournaments.play.cluster import Cluster
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.training import selfplay, settings
from paiju.tournaments.training.buffers import new_training_buffers, new_trajectory


@dataclass(frozen=True)
class Terms:
    """What all shards of a run have in common."""

    game: str
    parameters: Mapping[str, float]
    seed: int


class Slopes(NamedTuple):
    """What a shard's games have taught."""

    gradient: Floats
    tally: NDArray[np.float64]


class ShardPlayer:
    """The buffers for one shard at a time."""

    def __init__(self, terms: Terms) -> None:
        self._features = profile_of(load_game(terms.game)).feature_set
        self._tables: list[Game] = [load_game(terms.game, options) for options in self._features.tables]
        values, self._seed = settings.PARAMETERS.values(terms.parameters), terms.seed
        self._width = int(values[settings.WIDTH])
        self._gradient = aligned_zeros(weight_count(self._features, self._width))
        self._buffers = new_training_buffers(self._tables[0], self._features.layout, self._width, values)
        self._trajectory = new_trajectory(self._tables[0])

    def play(self, weights: Floats, deals: range) -> Slopes:
        """The caller clears the gradient before the next call."""
        networks, gradient = (
            as_networks(self._features, self._width, flat) for flat in (weights, self._gradient)
        )
        self._buffers.tally[:] = 0
        for offset in range(min(len(self._tables), len(deals))):
            # A deal's number decides its rules, so that even the smallest shards serve all tables in turn.
            first, step = deals[offset], len(self._tables)
            rules = self._tables[first % step].rules
            selfplay.self_play(
                rules,
                networks,
                gradient,
                self._buffers,
                self._trajectory,
                self._seed,
                first,
                deals.stop,
                step,
            )
        return Slopes(self._gradient, self._buffers.tally)


class Players(Protocol):
    def play(self, weights: Floats, shards: Sequence[range]) -> list[Slopes]:
        """The first few of the shards, as many as can be played at once. Raises StoppedError if stopped."""


class LocalPlayers:
    def __init__(self, terms: Terms, threads: Executor, jobs: int) -> None:
        self._terms, self._threads, self._jobs = terms, threads, jobs
        self._players: list[ShardPlayer] = []

    def play(self, weights: Floats, shards: Sequence[range]) -> list[Slopes]:
        wanted = min(len(shards), self._jobs)
        self._players += [ShardPlayer(self._terms) for _ in range(wanted - len(self._players))]
        return list(
            self._threads.map(lambda player, deals: player.play(weights, deals), self._players, shards)
        )


class ClusterPlayers:
    def __init__(self, terms: Terms, cluster: Cluster) -> None:
        self._terms, self._cluster = terms, cluster

    def play(self, weights: Floats, shards: Sequence[range]) -> list[Slopes]:
        """Fewer come back if the cluster loses one."""
        if self._cluster.is_stopped:
            raise StoppedError
        first = shards[: self._cluster.threads()]
        return list(
            self._cluster.run(functools.partial(_play_there, self._terms, weights, deals) for deals in first)
        )


def _play_there(terms: Terms, weights: Floats, deals: range) -> Slopes:
    return ShardPlayer(terms).play(aligned_copy(weights), deals)
