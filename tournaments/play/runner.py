"""Plays a schedule in parallel, here or on a cluster, and yields whole boards in order."""

import functools
import itertools
import math
import time
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from threading import Event
from typing import Self

import joblib

from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.play.cluster import Cluster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures, StoppedError
from paiju.tournaments.play.games import play_games, warm_up
from paiju.tournaments.play.results import Results
from paiju.tournaments.play.schedule import Schedule

# A chunk of compiled games takes some hundredths of a second: little overhead, and a prompt stop.
GAMES_PER_CHUNK = 8192
_GAMES_IN_LOCKSTEP = 1024
# joblib would run any distance ahead of a slow reader, so it gets a window of chunks at a time.
_LEAST_WINDOW, _WINDOW_PER_JOB = 64, 4
# A cluster's task has to travel and to start its bots, so it must be longer to be worth it.
_CLUSTER_CHUNKS, _CLUSTER_SECONDS = 4, 4


class Runner:
    def __init__(self, jobs: int, address: str | None, stop: Event) -> None:
        self._jobs, self._stop, self._held = jobs, stop, ExitStack()
        self._cluster = None if address is None else self._held.enter_context(closing(Cluster(address, stop)))
        self._pool = self._held.enter_context(BotPool(stop))
        self._slow_games_per_chunk = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def warm_up(self, conditions: Conditions) -> None:
        if self._cluster is None:
            warm_up(conditions)

    def check_stop(self) -> None:
        if self._stop.is_set():
            raise StoppedError

    def play(
        self, conditions: Conditions, schedule: Schedule, start: int = 0
    ) -> Generator[Results, None, None]:
        """From the game `start`, which begins a board. Raises StoppedError once `stop` is set."""
        self._pool.keep_only({bot.program for bot in conditions.bots})
        waiting: list[Results] = []
        with closing(self._chunks(conditions, schedule, start)) as chunks:
            for chunk in chunks:
                waiting.append(chunk)
                if (whole := chunk.games.stop - chunk.games.stop % len(schedule.lineups) - start) > 0:
                    results = Results.joined(waiting)
                    waiting, start = [results[whole:]] if whole < len(results) else [], start + whole
                    yield results[:whole]

    def _chunks(
        self, conditions: Conditions, schedule: Schedule, start: int
    ) -> Generator[Results, None, None]:
        """A cluster may lose the rest of a window. The next then starts with the first game missing."""
        while start < schedule.games:
            self.check_stop()
            jobs = self._cluster.threads() if self._cluster else self._jobs
            step = min(self._chunk_size(conditions, schedule), math.ceil((schedule.games - start) / jobs))
            chunks = max(_WINDOW_PER_JOB * jobs, 0 if self._cluster else _LEAST_WINDOW)
            window = range(start, min(start + step * chunks, schedule.games))
            parts = (window[offset : offset + step] for offset in range(0, len(window), step))
            fixtures = (Fixtures(part, schedule.deals_of(part), schedule.players_of(part)) for part in parts)
            began = time.monotonic()
            with closing(
                (self._cluster.play if self._cluster else self._play_here)(conditions, fixtures)
            ) as played:
                for results in played:
                    start = results.games.stop
                    yield results
            is_quick = (time.monotonic() - began) * jobs * step < _CLUSTER_SECONDS * len(window)
            if self._cluster and is_quick and start == window.stop:
                self._slow_games_per_chunk = 2 * step

    def _chunk_size(self, conditions: Conditions, schedule: Schedule) -> int:
        if not conditions.is_lockstep:
            return self._slow_games_per_chunk
        games = (GAMES_PER_CHUNK if conditions.is_compiled else _GAMES_IN_LOCKSTEP) * (
            _CLUSTER_CHUNKS if self._cluster else 1
        )
        return games - games % len(schedule.lineups) or games

    def _play_here(
        self, conditions: Conditions, chunks: Iterable[Fixtures]
    ) -> Generator[Results, None, None]:
        halt = EitherEvent(self._stop)
        play = functools.partial(_unless_stopped, conditions, self._pool, halt)
        tasks = map(joblib.delayed(play), itertools.takewhile(lambda _: not halt.is_set(), chunks))
        # Compiled code releases the GIL, and bots are processes, so threads scale, with no start-up.
        played = joblib.Parallel(self._jobs, backend="threading", batch_size=1, return_as="generator")(tasks)
        try:
            for results in played:
                if results is None or halt.is_set():
                    return
                yield results
        finally:
            halt.set()
            for _ in played:
                pass


def _unless_stopped(conditions: Conditions, pool: BotPool, stop: Event, fixtures: Fixtures) -> Results | None:
    try:
        return None if stop.is_set() else play_games(conditions, fixtures, pool, stop)
    except StoppedError:
        return None


class EitherEvent(Event):
    """Reads as set when it is, or when another event is. It cannot be waited on."""

    def __init__(self, other: Event) -> None:
        super().__init__()
        self._other = other

    def is_set(self) -> bool:
        return super().is_set() or self._other.is_set()
