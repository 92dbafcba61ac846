"""Filling the compile cache ahead of time. Run as a module, it compiles one game and prints its progress."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from threading import Event, Thread
from typing import IO

import psutil

from paiju.games.catalog import game_specs, load_game
from paiju.games.errors import InputError
from paiju.games.runtime.cache import progress, store
from paiju.games.runtime.cache.build import build_all, report
from paiju.games.runtime.compiler.routines import Unit, family_module
from paiju.games.runtime.jit import declared_units
from paiju.games.text.messages import _
from paiju.games.text.values import read_jobs

_QUIETLY = "quietly"
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Compilation:
    games: list[str]
    compiled: int
    """The pieces of code that were not in the cache."""
    cache: str
    seconds: float
    interrupted: bool


def compile_games(names: Sequence[str], jobs: object, stop: Event, quietly: bool = False) -> Compilation:
    """These games, or all. numba compiles under one lock, so each class of rules gets its own process."""
    started, processes = time.perf_counter(), read_jobs(jobs)
    games = [load_game(name) for name in names or game_specs()]
    by_class = {type(game.rules): game.spec.name for game in games}
    counts: dict[str, tuple[int, int]] = {}

    def compile_one(name: str) -> None:
        def note(done: int, found: int) -> None:
            counts[name] = done, found
            if not quietly:
                report(*map(sum, zip(*list(counts.values()), strict=True)))

        if not stop.is_set():
            _compile_elsewhere([name, _QUIETLY] if quietly else [name], note, stop)

    if not (store.is_writable() or store.prebuilt_folder()):
        raise InputError(
            _(
                "cannot write {user_folder}. Set PAIJU_CACHE_DIR to a writable folder.",
                user_folder=store.user_folder(),
            )
        )
    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(compile_one, by_class.values()))
    return Compilation(
        games=list(dict.fromkeys(game.spec.name for game in games)),
        compiled=sum(done for done, _found in counts.values()),
        cache=str(store.user_folder()),
        seconds=time.perf_counter() - started,
        interrupted=stop.is_set(),
    )


def compile_in_background(stop: Event) -> None:
    """Every game, on processor time that nothing else wants, and outside this process's compiler lock."""
    if store.is_writable():
        Thread(target=compile_games, args=((), 1, stop, True), daemon=True).start()


def _compile_elsewhere(args: list[str], note: Callable[[int, int], None], stop: Event) -> None:
    command = [sys.executable, "-P", "-m", __name__, str(os.getpid()), *args]
    # In a group of its own, so that Ctrl-C is for this process to answer.
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, process_group=0
        ) as process,
    ):
        reader = Thread(target=_read_progress, args=(process.stdout, note), daemon=True)
        reader.start()
        while process.poll() is None:
            if stop.wait(_POLL_SECONDS):
                process.kill()
        reader.join()
        if process.returncode and not stop.is_set():
            errors.seek(0)
            raise RuntimeError(f"compiling {args[0]} failed:\n{errors.read().decode(errors='replace')}")


def _read_progress(lines: IO[bytes], note: Callable[[int, int], None]) -> None:
    for line in lines:
        note(*map(int, line.split()))


def units_of(name: str) -> list[Unit]:
    """All that Python can call for a game."""
    rules = load_game(name).rules
    for module in ("paiju.queries", "paiju.experiments", "paiju.learning"):
        import_module(module)
    for layer in ("heuristics", "solver"):
        family_module(layer, type(rules))
    return declared_units(rules)


def _leave_with(parent: int) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    os._exit(1)


def _main(parent: str, name: str, *manner: str) -> None:
    Thread(target=_leave_with, args=(int(parent),), daemon=True).start()
    if _QUIETLY in manner:
        psutil.Process().nice(_LOWEST_PRIORITY)
    progress.listener = lambda done, found: os.write(sys.stdout.fileno(), f"{done} {found}\n".encode())
    build_all(units_of(name))


if __name__ == "__main__":
    _main(*sys.argv[1:])
