"""Telling the user how a text was read, where it could have meant something else."""

import functools
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def notify(message: str) -> None:
    """A warning of the logger `paiju`, unless somebody is `collecting`."""
    notices = _collected.get()
    if notices is None:
        _log(message)
    elif message not in notices:
        notices.append(message)


@functools.lru_cache(maxsize=256)
def _log(message: str) -> None:
    """Only once, since a bot or a deal file uses the same spelling again and again."""
    logging.getLogger("paiju").warning("Note: %s", message)


@contextmanager
def collecting() -> Iterator[list[str]]:
    notices: list[str] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)
