"""Gets a unit's machine code: from the cache, or by compiling it with the subroutines that it calls."""

import contextlib
import functools
import gc
import itertools
import pickle
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from threading import Event, Lock

from paiju.games.runtime.cache import progress, store
from paiju.games.runtime.cache.fingerprint import unit_key
from paiju.games.runtime.cache.target import local_target
from paiju.games.runtime.cache.workers import Workers
from paiju.games.runtime.compiler.exports import lower_unit
from paiju.games.runtime.compiler.routines import Linkage, Unit

# numba feeds the workers from one thread, which cannot keep more than a few busy.
_MOST_WORKERS = 4


@dataclass(frozen=True)
class Built:
    symbol: str
    code: bytes
    """An object file that exports just that symbol."""
    pickled_calls: bytes
    """Unpickling them imports their modules, which only compiling ahead of time needs."""

    @property
    def calls(self) -> list[Unit]:
        return list(pickle.loads(self.pickled_calls))


@dataclass
class _Registry:
    built: dict[Unit, Built] = field(default_factory=dict)
    under_way: dict[Unit, Event] = field(default_factory=dict)
    """Those that some thread is compiling."""
    lock: Lock = field(default_factory=Lock)


_registry = _Registry()


def build(unit: Unit) -> Built:
    while (built := _cached(unit)) is None:
        if other_thread := _registry.under_way.get(unit):
            other_thread.wait()
        else:
            _Batch().compile(unit)
    return built


def build_all(units: list[Unit]) -> None:
    """With all that they could ever call, for a cache that is filled ahead of time."""
    batch, seen = _Batch(), set(units)
    while units:
        batch.compile(*units)
        units = list({call: None for unit in units for call in build(unit).calls if call not in seen})
        seen.update(units)


def _cached(unit: Unit) -> Built | None:
    if unit not in _registry.built and (content := store.load(unit_key(unit))):
        _registry.built[unit] = Built(*pickle.loads(content))
    return _registry.built.get(unit)


@contextlib.contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """numba makes millions of objects, and the collector would go through them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Batch:
    """Units that one thread compiles. Each goes to the workers as soon as numba has lowered it."""

    def __init__(self) -> None:
        self._claimed: list[Unit] = []
        self._done = 0

    def compile(self, *units: Unit) -> None:
        from joblib import cpu_count

        first = len(self._claimed)
        try:
            self._claim(units)
            with _without_garbage_collection(), Workers(min(cpu_count() - 1, _MOST_WORKERS)) as workers:
                # The list grows meanwhile, by the callees of each unit.
                for unit in itertools.islice(self._claimed, first, None):
                    self._start(unit, workers)
                workers.finish()
        finally:
            self._done = len(self._claimed)
            for unit in self._claimed[first:]:
                _registry.under_way.pop(unit).set()
            self._report()

    def _claim(self, units: tuple[Unit, ...]) -> None:
        missing = [unit for unit in units if _cached(unit) is None]
        with _registry.lock:
            for unit in missing:
                if unit not in _registry.under_way:
                    _registry.under_way[unit] = Event()
                    self._claimed.append(unit)
        self._report()

    def _start(self, unit: Unit, workers: Workers) -> None:
        symbol = f"{unit.function.__name__}_{unit_key(unit)}"
        library = lower_unit(unit, symbol)
        self._claim(tuple(call for call, linkage in library.calls.items() if linkage is Linkage.SHARED))
        arguments = symbol, list(library.modules), astuple(local_target())
        keep = functools.partial(self._keep, unit, symbol, pickle.dumps(list(library.calls)))
        workers.submit((arguments, keep), is_last=unit == self._claimed[-1])

    def _keep(self, unit: Unit, symbol: str, calls: bytes, code: bytes) -> None:
        _registry.built[unit] = built = Built(symbol, code, calls)
        store.save(unit_key(unit), pickle.dumps(astuple(built)))
        with _registry.lock:
            self._done += 1
        self._report()

    def _report(self) -> None:
        if self._claimed:
            progress.listener(self._done, len(self._claimed))
