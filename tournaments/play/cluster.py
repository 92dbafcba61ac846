"""Running tasks on the workers of a Dask scheduler, through joblib's backend."""

import functools
import hashlib
import queue
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import CancelledError
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from threading import Event, Thread
from typing import Any, TypeVar

import joblib

from paiju import games, heuristics, search, solver, tournaments
from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.games.text.notices import warn
from paiju.tournaments.bots.bot import check_here
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures, StoppedError
from paiju.tournaments.play.games import play_games
from paiju.tournaments.play.results import Results

T = TypeVar("T")
Arrivals = queue.SimpleQueue[Any]
"""The results of tasks, or what they raised."""

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.2
_MOST_LOSSES = 5
"""Windows lost in a row, with no game gained, before the run gives up."""


class Abandoned(Event):
    """Reads as set once nobody waits for the task that made it. It cannot be waited on."""

    def __init__(self) -> None:
        from distributed import get_worker

        super().__init__()
        self._task = get_worker().state.tasks[get_worker().get_current_task()]

    def is_set(self) -> bool:
        return bool(self._task.state == "cancelled")


@functools.cache
def source_digest() -> str:
    """Of all the code that decides a game, whatever its path and its line ends."""
    digest = hashlib.sha256(metadata.version("numba").encode())
    for layer in (games, heuristics, solver, search, tournaments):
        for source in sorted(Path(layer.__path__[0]).rglob("*.py"), key=Path.as_posix):
            digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()


def _run_there(code: str, task: Callable[[], T]) -> T:
    if code != source_digest():
        raise InputError(
            _("a worker has another version of paiju or numba. Install the same on every machine.")
        )
    return task()


def _play_there(conditions: Conditions, fixtures: Fixtures) -> Results:
    for bot in conditions.bots:
        check_here(bot, conditions.game)
    with BotPool(abandoned := Abandoned()) as pool:
        return play_games(conditions, fixtures, pool, abandoned)


def _playing(conditions: Conditions, fixtures: Fixtures) -> Callable[[], Results]:
    if conditions.cards:
        needed = {deal: conditions.cards[deal] for deal in fixtures.deals.tolist()}
        conditions = replace(conditions, cards=needed)
    return functools.partial(_play_there, conditions, fixtures)


def check_pythons(versions: Mapping[str, Any]) -> None:
    """Dask sends functions as bytecode, which only the same minor version of Python can run."""
    workers = {
        _("the worker {address}", address=address): found for address, found in versions["workers"].items()
    }
    ours = "{}.{}".format(*sys.version_info)
    for machine, found in {_("the scheduler"): versions["scheduler"], **workers}.items():
        if (theirs := ".".join(found["host"]["python"].split(".")[:2])) != ours:
            raise InputError(
                _(
                    "{machine} runs Python {theirs}, and this is Python {ours}. Use the same version "
                    "of Python on every machine.",
                    machine=machine,
                    theirs=theirs,
                    ours=ours,
                )
            )


class Cluster:
    def __init__(self, address: str, stop: Event) -> None:
        self._address, self._stop, self._losses = address, stop, 0
        self._checked: set[str] | None = None
        """The workers that are known to be fit. Others may join at any time."""
        self._client = self._connect()
        try:
            self._count_threads()
        except InputError:
            self.close()
            raise

    def _check_machines(self) -> None:
        """An unfit one would die of its first task, and so could not say why."""
        check_pythons(self._client.get_versions())
        found = self._client.run(metadata.version, "paiju", on_error="return")
        for worker in (worker for worker, version in found.items() if isinstance(version, ImportError)):
            raise InputError(
                _(
                    "the worker {worker} has no paiju. Install the same version on every machine.",
                    worker=worker,
                )
            )

    def _connect(self) -> Any:
        try:
            from distributed import Client
            from distributed.versions import VersionMismatchWarning
        except ImportError:
            raise InputError(
                _('a cluster needs Dask. Add it with: pip install "dask[distributed]"')
            ) from None
        try:
            # A mismatch that matters is refused, in one line.
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                return Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(
                _(
                    "no Dask scheduler answers at {address}. Start one with `dask scheduler`, and give "
                    "the address that it prints.",
                    address=quote(self._address),
                )
            ) from None

    @property
    def is_stopped(self) -> bool:
        return self._stop.is_set()

    def close(self) -> None:
        self._client.close()

    def threads(self) -> int:
        """How many games the workers can play at once. With none, this waits for one."""
        is_told = False
        while not (count := self._count_threads()):
            if not is_told:
                warn(_("Waiting for a worker to join {address}.", address=self._address))
            is_told = True
            if self._stop.wait(_POLL_SECONDS):
                raise StoppedError
        return count

    def _count_threads(self) -> int:
        self._check_scheduler()
        try:
            threads = self._client.nthreads()
            if self._checked is None or not threads.keys() <= self._checked:
                self._check_machines()
                self._checked = set(threads)
            return sum(threads.values())
        except OSError:
            raise self._gone() from None

    def _check_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._gone()

    def _gone(self) -> InputError:
        return InputError(
            _(
                "the scheduler at {address} is gone. Start it, and run the same command again.",
                address=self._address,
            )
        )

    def play(self, conditions: Conditions, chunks: Iterable[Fixtures]) -> Generator[Results, None, None]:
        return self.run(_playing(conditions, fixtures) for fixtures in chunks)

    def run(self, calls: Iterable[Callable[[], T]]) -> Generator[T, None, None]:
        """In order. Dask hands a dead worker's task to another; if it gives up on one, this ends early."""
        # Bound to the function, because joblib would leave large arguments on one worker, to die with it.
        tasks = [joblib.delayed(functools.partial(_run_there, source_digest(), call))() for call in calls]
        arrivals: Arrivals = queue.SimpleQueue()
        # joblib's wait cannot be broken off, and never ends if a task is given up, so a thread does it.
        Thread(target=self._collect, args=(self._client, tasks, arrivals), daemon=True).start()
        for _task in tasks:
            if (results := self._next(arrivals)) is None:
                return
            self._losses = 0
            yield results

    @staticmethod
    def _collect(client: Any, tasks: list[Any], arrivals: Arrivals) -> None:
        try:
            with joblib.parallel_config("dask", client=client) as config:
                # If it counted just one worker, joblib would play the games here.
                config["backend"].effective_n_jobs = lambda _jobs: len(tasks) + 1
                parallel = joblib.Parallel(-1, batch_size=1, pre_dispatch="all", return_as="generator")
                for results in parallel(tasks):
                    arrivals.put(results)
        except Exception as error:
            arrivals.put(error)

    def _next(self, arrivals: Arrivals) -> Any:
        while not self._stop.is_set():
            try:
                arrival = arrivals.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                self.threads()
                if not any(
                    task.status in ("error", "cancelled") for task in list(self._client.futures.values())
                ):
                    continue
                arrival = CancelledError()
            if isinstance(arrival, CancelledError | OSError | StoppedError):
                self._start_afresh()
                break
            if isinstance(arrival, Exception):
                raise arrival
            return arrival
        return None

    def _start_afresh(self) -> None:
        self._losses += 1
        if self._losses >= _MOST_LOSSES:
            raise InputError(
                _("the workers keep failing. See their logs, and then run the same command again.")
            )
        self._client.close()
        try:
            self._client = self._connect()
        except InputError:
            raise self._gone() from None
