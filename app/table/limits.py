"""What one server holds and does at the most."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import Generic, TypeVar

from paiju.games.errors import InputError
from paiju.games.text.messages import _, term

MOST_OPEN = 64
MOST_SEARCHES = 4
MOST_SECONDS = 600
MOST_THINK_MS = 5000
_IDLE_SECONDS = 3600

T = TypeVar("T")


class Shelf(Generic[T]):
    """What pages have open, under keys that cannot be guessed."""

    def __init__(self, noun: str) -> None:
        self._noun, self._lock = noun, Lock()
        self._items: dict[str, tuple[T, float]] = {}
        """Each with the time of its last use, the earliest first."""

    def __contains__(self, key: str) -> bool:
        with self._lock:
            return key in self._items

    def add(self, item: T, key: str = "") -> str:
        with self._lock:
            if len(self._items) >= MOST_OPEN:
                oldest, (_item, used) = next(iter(self._items.items()))
                if time.monotonic() - used < _IDLE_SECONDS:
                    raise InputError(
                        _(
                            "{most_open} {noun}s are open, which is the limit. Close one, or wait "
                            "until one has been idle for an hour.",
                            most_open=MOST_OPEN,
                            noun=term(self._noun),
                        )
                    )
                del self._items[oldest]
            key = key or secrets.token_urlsafe(12)
            self._items[key] = item, time.monotonic()
            return key

    def get(self, key: str) -> T:
        with self._lock:
            if key not in self._items:
                raise InputError(_("this {noun} is no longer open. Start a new one.", noun=term(self._noun)))
            item, _used = self._items.pop(key)
            self._items[key] = item, time.monotonic()
            return item

    def discard(self, key: str) -> None:
        with self._lock:
            self._items.pop(key, None)


class Searches:
    """The long searches that are running."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._stops: set[Event] = set()

    def __len__(self) -> int:
        return len(self._stops)

    @contextmanager
    def running(self, stop: Event) -> Iterator[None]:
        with self._lock:
            if len(self._stops) >= MOST_SEARCHES:
                raise InputError(
                    _(
                        "{most_searches} searches are running, which is the limit. Stop one first.",
                        most_searches=MOST_SEARCHES,
                    )
                )
            self._stops.add(stop)
        try:
            yield
        finally:
            with self._lock:
                self._stops.remove(stop)
