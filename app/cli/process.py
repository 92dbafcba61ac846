"""Running a command as a process: its streams, its exit status, and a prompt answer to Ctrl-C."""

import io
import logging
import os
import sys
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import NoReturn

from paiju.cli import bars
from paiju.cli.commands import COMMANDS
from paiju.cli.exit_status import BAD_INPUT, INTERRUPTED
from paiju.cli.language import chosen_language, system_language
from paiju.cli.parser import dispatch
from paiju.games.errors import InputError
from paiju.games.runtime.cache import progress
from paiju.games.text.messages import _, localised, set_language

_GRACE_SECONDS = 0.7
_POLL_SECONDS = 0.1


def run(args: list[str]) -> NoReturn:
    """Run the command in a thread, because the main one must stay free to see Ctrl-C while numba compiles."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Dask's client reports a lost scheduler at great length, and we report it in a line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).addFilter(lambda record: False)
    if sys.stderr.isatty():
        progress.listener = bars.show_compiling
    stop = Event()
    status: Future[int] = Future()

    def work() -> None:
        try:
            status.set_result(invoke(args, stop))
        except BaseException as error:
            status.set_exception(error)

    Thread(target=work, daemon=True).start()
    try:
        while not wait([status], _POLL_SECONDS).done:
            pass
    except KeyboardInterrupt:
        stop.set()
        try:
            finished = wait([status], _GRACE_SECONDS).done
            bars.hide_all()
            is_partial = finished and args[:1] != ["serve"]
            text = _("Interrupted: the results are partial.") if is_partial else _("Interrupted.")
            print("\n" * (not is_partial) + localised(text), file=sys.stderr)
        finally:
            _exit_now(INTERRUPTED)
    _exit_now(status.result())


def invoke(args: list[str], stop: Event) -> int:
    set_language(system_language())
    try:
        set_language(chosen_language(args))
        dispatch(COMMANDS, args, stop)
    except SystemExit as end:
        return int(end.code or 0)
    except InputError as error:
        print(f"paiju: {localised(error.message)}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader has seen enough, as in `paiju games | head`.
        return 1
    return 0


def _exit_now(status: int) -> NoReturn:
    """Leave without waiting for a thread that compiles, or for numba to take itself apart."""
    try:
        bars.hide_all()
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError:
        status = status or 1
    os._exit(status)
