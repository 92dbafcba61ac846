"""Budgets. Compiled code sees neither the clock nor Ctrl-C, so it is driven in short slices."""

import math
from threading import Event

from paiju.games.runtime.cache.progress import working_time

MAX_NODES = 10**15

_SLICE_SECONDS = 0.05
_FIRST_SLICE = 256
# Another thread's compiling can set the clock back.
_INSTANT = 1e-9


class Limit:
    """Work that may still be done: nodes (moves applied), time, or until another thread sets `stop`."""

    def __init__(self, nodes: float = math.inf, seconds: float = math.inf, stop: Event | None = None) -> None:
        # Whole, or the last fraction of a node could never be spent.
        self.nodes = nodes if nodes == math.inf else max(round(nodes), 1)
        self.seconds = seconds
        self.stop = stop or Event()
        self._slice = _FIRST_SLICE
        self.renew()

    def share(self, part: float) -> "Limit":
        """A new limit, starting now."""
        return Limit(self.nodes * part, self.seconds * part, self.stop)

    def rest(self) -> "Limit":
        """A new limit, of what is left of this one."""
        return Limit(self.nodes - self.spent, self.seconds - self.elapsed, self.stop)

    def renew(self) -> None:
        """Start afresh. Callers do this after compiling, which is no part of the budget."""
        self.spent = 0
        self._started = self._slice_started = working_time()

    @property
    def elapsed(self) -> float:
        return max(working_time() - self._started, _INSTANT)

    @property
    def reached(self) -> bool:
        return self.spent >= self.nodes or self.elapsed >= self.seconds or self.stop.is_set()

    @property
    def affordable(self) -> float:
        """The nodes that are left, or as many as the time allows at the pace so far."""
        if self.seconds == math.inf:
            return self.nodes - self.spent
        paced = self.spent * (self.seconds / self.elapsed - 1) if self.spent else _FIRST_SLICE
        return min(self.nodes - self.spent, max(paced, 1))

    def next_slice(self) -> int:
        """How many nodes to hand to compiled code now."""
        self._slice_started = working_time()
        return int(min(self._slice, self.nodes - self.spent))

    def spend(self, nodes: int) -> None:
        """Book a slice, and size the next so that it is over in a moment."""
        self.spent += nodes
        if nodes >= self._slice:
            quick = working_time() - self._slice_started < _SLICE_SECONDS / 2
            self._slice = self._slice * 2 if quick else max(self._slice // 2, 1)
