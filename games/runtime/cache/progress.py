"""What the rest of the program hears of compiling: how far it has come, and how long it has taken.

Nothing here imports numba.
"""

import contextlib
import time
from collections.abc import Callable, Iterator

Listener = Callable[[int, int], object]
"""Is told the units that are compiled, and those found so far. The two are equal when compiling pauses."""

listener: Listener | None = None
"""Without one, a line in the log explains the wait."""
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
