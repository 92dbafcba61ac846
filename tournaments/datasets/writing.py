"""A dataset's folder, filled shard by shard. The files do not depend on the jobs, the cluster or any stop."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from paiju.games import encoding
from paiju.games.errors import InputError
from paiju.games.runtime.cache.progress import working_time
from paiju.games.text.messages import _
from paiju.tournaments.datasets.labels import Labels
from paiju.tournaments.datasets.sources import Source
from paiju.tournaments.event import Progress
from paiju.tournaments.play.cluster import Abandoned, Cluster
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.storage.folder import RunFolder

if TYPE_CHECKING:
    from paiju.tournaments.datasets.shards import Shard

KIND, VERSION = "dataset", 1
_SKIPPED_BY_READERS = "_"
"""pandas and pyarrow take every other file of a folder for Parquet."""
_QUICK_DEALS, _SLOW_DEALS = 500, 5

Task = Callable[[Event], "Shard"]


@dataclass(frozen=True)
class Dataset:
    folder: str
    positions: int
    shards: int
    stored_positions: int
    """Those that an earlier run had written."""
    seconds: float
    interrupted: bool


@dataclass(frozen=True)
class Plan:
    source: Source
    labels: Labels
    positions: int | None
    deals: int

    @property
    def deals_per_shard(self) -> int:
        return _QUICK_DEALS if self.source.is_quick and self.labels.are_quick else _SLOW_DEALS

    @property
    def shards(self) -> int:
        return math.ceil(self.deals / self.deals_per_shard)

    def deals_of(self, shard: int) -> range:
        return range(self.deals)[shard * self.deals_per_shard :][: self.deals_per_shard]


def write_dataset(
    plan: Plan, out: Path, jobs: int, cluster: str | None, progress: Progress, stop: Event
) -> Dataset:
    game, started = plan.source.game, working_time()
    settings = {**plan.source.describe(), **plan.labels.describe(game), "encoding": encoding.VERSION}
    defaults = game.spec.read_options({}).items()
    with ExitStack() as held:
        workers = None if cluster is None else held.enter_context(closing(Cluster(cluster, stop)))
        folder = held.enter_context(
            RunFolder(out, KIND, VERSION, settings, defaults, prefix=_SKIPPED_BY_READERS)
        )
        writer = _Writer(plan, folder, progress)
        with suppress(StoppedError):
            while not writer.is_complete:
                tasks = writer.next_tasks(workers.threads() if workers else jobs)
                for shard in _there(workers, tasks) if workers else _here(tasks, stop):
                    writer.add(shard)
                if stop.is_set():
                    raise StoppedError
    counts = writer.positions, writer.shards, writer.stored_positions
    return Dataset(str(out), *counts, working_time() - started, not writer.is_complete)


def _here(tasks: Sequence[Task], stop: Event) -> Iterator["Shard"]:
    if len(tasks) == 1:
        yield tasks[0](stop)
        return
    with ThreadPoolExecutor(len(tasks)) as threads:
        yield from threads.map(lambda task: task(stop), tasks)


def _there(cluster: Cluster, tasks: Sequence[Task]) -> Iterator["Shard"]:
    return cluster.run(functools.partial(_on_worker, task) for task in tasks)


def _on_worker(task: Task) -> "Shard":
    return task(Abandoned())


class _Writer:
    """The summary lists each shard's deals and positions, and whether it was cut short."""

    def __init__(self, plan: Plan, folder: RunFolder, progress: Progress) -> None:
        self._plan, self._folder, self._progress = plan, folder, progress
        self._listed: list[dict[str, int]] = (folder.stored.get("result") or {}).get("shards", [])
        self.shards = self.positions = 0
        self._check_size()
        self._take_stored()
        self.stored_positions = self.positions

    @property
    def is_complete(self) -> bool:
        return self.shards == self._plan.shards or self._wanted() == 0

    def _wanted(self) -> int | None:
        return None if self._plan.positions is None else self._plan.positions - self.positions

    def _path(self, shard: int) -> Path:
        return self._folder.path / f"part-{shard:06}.parquet"

    def _check_size(self) -> None:
        positions, deals = (sum(each[name] for each in self._listed) for name in ("positions", "deals"))
        if positions > (self._plan.positions or math.inf) or deals > self._plan.deals:
            raise InputError(
                _(
                    "{path} has {positions:,} positions of {deals:,} deals already. Ask for at least as "
                    "many, or choose a new folder.",
                    path=self._folder.path,
                    positions=positions,
                    deals=deals,
                )
            )

    def _take_stored(self) -> None:
        """Go past the shards that are as this run would write them. One that is missing is written again."""
        while self.shards < len(self._listed):
            listed, path = self._listed[self.shards], self._path(self.shards)
            self._folder.checksums.check(path)
            is_whole = not listed["is_cut"] and listed["deals"] == len(self._plan.deals_of(self.shards))
            if not (path.exists() and (is_whole or listed["positions"] == self._wanted())):
                break
            self._count(listed["positions"])

    def _count(self, positions: int) -> None:
        self.shards, self.positions = self.shards + 1, self.positions + positions
        self._progress(
            self.positions, self._plan.positions or self.positions * self._plan.shards // self.shards
        )

    def next_tasks(self, count: int) -> list[Task]:
        from paiju.tournaments.datasets.shards import make_shard

        if self._folder.refusal:
            raise self._folder.refusal
        plan, wanted = self._plan, self._wanted()
        if wanted is not None and self.positions:
            count = min(count, math.ceil(wanted * self.shards / self.positions))
        upcoming = map(plan.deals_of, itertools.islice(range(self.shards, plan.shards), count))
        return [
            functools.partial(make_shard, plan.source.for_deals(deals), plan.labels, deals, wanted)
            for deals in upcoming
        ]

    def add(self, shard: "Shard") -> None:
        from paiju.tournaments.datasets.shards import cut_short

        if self.is_complete:
            return
        if (wanted := self._wanted()) is not None and shard.positions >= wanted:
            shard = cut_short(shard, wanted)
        self._folder.checksums.write(self._path(self.shards), shard.data)
        planned = self._plan.deals_of(self.shards)
        deals = shard.last_deal + 1 - planned.start if shard.positions == wanted else len(planned)
        listed = {"deals": deals, "positions": shard.positions, "is_cut": shard.positions == wanted}
        self._listed[self.shards : self.shards + 1] = [listed]
        self._folder.write_summary({"shards": self._listed})
        self._count(shard.positions)
