"""Gets a unit's machine code: from the cache, or by compiling it with the subroutines that it calls."""

import contextlib
import functools
import gc
import logging
import pickle
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field
from threading import Condition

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
    under_way: dict[Unit, "_Batch"] = field(default_factory=dict)
    """Those that some thread is compiling."""
    done: int = 0
    """How many units this process has compiled."""
    lock: Condition = field(default_factory=Condition)

    def report(self) -> None:
        report(self.done, self.done + len(self.under_way))


_registry = _Registry()


def build(unit: Unit) -> Built:
    while (built := _cached(unit)) is None:
        _Batch().compile(unit)
        with _registry.lock:
            _registry.lock.wait_for(lambda: unit not in _registry.under_way)
    return built


def build_all(units: list[Unit]) -> None:
    """With all that they could ever call, for a cache that is filled ahead of time."""
    seen = set(units)
    while units:
        _Batch().compile(*units)
        units = list({call: None for unit in units for call in build(unit).calls if call not in seen})
        seen.update(units)


def report(done: int, found: int) -> None:
    _announce()
    if progress.listener:
        progress.listener(done, found)


@functools.cache
def _announce() -> None:
    warn = logging.getLogger("paiju").warning
    if not store.is_writable():
        warn("Compiling for this machine. Set PAIJU_CACHE_DIR to a writable folder to keep the result.")
    elif progress.listener is None:
        warn("Compiling for this machine, which takes some seconds and is needed only once.")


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

    def compile(self, *units: Unit) -> None:
        from joblib import cpu_count

        try:
            self._claim(units)
            with _without_garbage_collection(), Workers(min(cpu_count() - 1, _MOST_WORKERS)) as workers:
                # The list grows meanwhile, by the callees of each unit.
                for unit in self._claimed:
                    self._start(unit, workers)
                workers.finish()
        finally:
            for unit in self._claimed:
                self._release(unit)

    def _claim(self, units: Iterable[Unit]) -> None:
        missing = [unit for unit in units if _cached(unit) is None]
        with _registry.lock:
            for unit in missing:
                if unit not in _registry.under_way and unit not in _registry.built:
                    _registry.under_way[unit] = self
                    self._claimed.append(unit)
                    _registry.report()

    def _release(self, unit: Unit) -> None:
        with _registry.lock:
            if _registry.under_way.get(unit) is self:
                del _registry.under_way[unit]
                _registry.done += unit in _registry.built
                _registry.lock.notify_all()
                _registry.report()

    def _start(self, unit: Unit, workers: Workers) -> None:
        symbol = f"{unit.function.__name__}_{unit_key(unit)}"
        library = lower_unit(unit, symbol)
        self._claim(call for call, linkage in library.calls.items() if linkage is Linkage.SHARED)
        arguments = symbol, list(library.modules), astuple(local_target())
        keep = functools.partial(self._keep, unit, symbol, pickle.dumps(list(library.calls)))
        workers.submit((arguments, keep), is_last=unit == self._claimed[-1])

    def _keep(self, unit: Unit, symbol: str, calls: bytes, code: bytes) -> None:
        built = Built(symbol, code, calls)
        store.save(unit_key(unit), pickle.dumps(astuple(built)))
        _registry.built[unit] = built
        self._release(unit)
