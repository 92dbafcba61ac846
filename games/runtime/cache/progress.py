"""What the rest of the program hears of compiling: how far it has come, and how long it has taken."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterator

from paiju.games.runtime.cache import store

Listener = Callable[[int, int], object]
"""Is told the units that are done, and those found so far. They are equal when compiling pauses."""


class _Notice:
    """Explains the wait, once."""

    given = False

    def __call__(self, done: int, found: int) -> None:
        if not self.given:
            self.given = True
            logging.getLogger("paiju").warning(notice())


def notice() -> str:
    if store.is_writable():
        return "Compiling for this machine, which is needed only once."
    return "Compiling for this machine. Set PAIJU_CACHE_DIR to a writable folder to keep the result."


listener: Listener = _Notice()
_seconds_lost = 0.0


def working_time() -> float:
    """Like `time.perf_counter`, less the time that compiled code has waited for a subroutine."""
    return time.perf_counter() - _seconds_lost


@contextlib.contextmanager
def clock_stopped() -> Iterator[None]:
    global _seconds_lost
    before = working_time()
    try:
        yield
    finally:
        # Threads that waited together take that time off only once.
        _seconds_lost = max(_seconds_lost, time.perf_counter() - before)
