"""Telling the user how a text was read, where it could have meant something else."""

import functools
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from paiju.games.text.messages import _, localised

_collected: ContextVar[list[str] | None] = ContextVar("notices", default=None)
_logger = logging.getLogger("paiju")
# The runtime logs these as plain text, since compiled code may import nothing from here.
_OF_RUNTIME = (
    _("Compiling for this machine, which takes some seconds and is needed only once."),
    _("Compiling for this machine. Set PAIJU_CACHE_DIR to a writable folder to keep the result."),
)


def _localise(record: logging.LogRecord) -> bool:
    record.msg = localised(next((each for each in _OF_RUNTIME if each == record.msg), record.msg))
    return True


_logger.addFilter(_localise)


def warn(message: str) -> None:
    """A warning of the logger `paiju`, in the language of the process."""
    _logger.warning(message)


def notify(message: str) -> None:
    """A warning of the logger `paiju`, unless somebody is `collecting`."""
    notices = _collected.get()
    if notices is None:
        _log(localised(_("Note: {message}", message=message)))
    elif message not in notices:
        notices.append(message)


@functools.lru_cache(maxsize=256)
def _log(message: str) -> None:
    """Only once, since a bot or a deal file uses the same spelling again and again."""
    warn(message)


@contextmanager
def collecting() -> Iterator[list[str]]:
    notices: list[str] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)
