"""Progress bars on standard error, if that is a terminal."""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from paiju.games.text.messages import _, localised, term

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_COMPILING = _("Compiling for this machine")

# Compiling can begin in the midst of a tournament, and in any thread, so all bars share one display.
_lock = Lock()
_bars: dict[str, "TaskID"] = {}


@functools.cache
def _display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    return Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False)


def _show(label: str, done: int, total: int) -> None:
    if not sys.stderr.isatty():
        return
    with _lock:
        if label not in _bars:
            _bars[label] = _display().add_task(localised(term(label)), completed=done, total=total)
            _display().start()
        _display().update(_bars[label], completed=done, total=total)


def _hide(label: str) -> None:
    with _lock:
        if label in _bars:
            _display().remove_task(_bars.pop(label))
            if not _bars:
                _display().stop()


def hide_all() -> None:
    """This gives the terminal its cursor back."""
    for label in list(_bars):
        _hide(label)


@contextmanager
def progress_bar(unit: str = "deals") -> Iterator[Callable[[int, int], None]]:
    try:
        yield functools.partial(_show, unit)
    finally:
        _hide(unit)


def show_compiling(done: int, found: int) -> None:
    if done < found:
        _show(_COMPILING, done, found)
    else:
        _hide(_COMPILING)
