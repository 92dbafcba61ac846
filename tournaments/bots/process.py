"""Talking to a bot's process a line at a time, within limits of time and size."""

import itertools
import logging
import os
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Lock, Thread
from typing import IO, Any, cast

from paiju.games.errors import InputError, printable
from paiju.games.text.files import cause_of
from paiju.games.text.messages import _, listing, localised
from paiju.tournaments.bots import reaper

CRASH, TIMEOUT, FLOOD, ILLEGAL = "crash", "timeout", "flood", "illegal"
MAX_ANSWER_BYTES = 65_536
MAX_CHATTER_BYTES = 1_000_000
"""On standard error, for one move."""

_TRACE = logging.getLogger("paiju.bots")
_PRINTS = _("prints")
_KEPT_BYTES = 2000
_TICK_SECONDS = 0.02
_LONGEST_TICK = 0.25
_PARTING_SECONDS = 0.1

# Away from the terminal, or Ctrl-C would reach a bot first and look like its crash.
_APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


class BotError(Exception):
    """What a bot forfeits a game for."""

    def __init__(self, reason: str, error: str) -> None:
        super().__init__(error)
        self.reason, self.message = reason, error


def _cannot_run(name: str, error: Exception) -> InputError:
    """No forfeit: this machine is at fault, or the command is."""
    return InputError(
        _(
            "cannot run {name}: {cause}. Check the command; if the machine is short of room, use fewer "
            "--jobs.",
            name=name,
            cause=cause_of(error),
        )
    )


def module_command(module: str, *args: str) -> list[str]:
    # -P keeps a user's random.py or json.py from standing in for the library's.
    return [sys.executable, "-P", "-m", module, *args]


@dataclass
class _Clock:
    allowed: float
    used: float | None = None
    """None until the first tick, part of which passed before the question was put."""


class Process:
    def __init__(
        self, command: Sequence[str], folder: str, environment: Mapping[str, str], mark: str, number: str
    ) -> None:
        # A fixed hash seed makes a Python bot's sets repeat their order from run to run.
        env = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "PYTHONUTF8": "1", **os.environ}
        env |= {**environment, mark: number}
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, env=env, **_APART
            )
        except (OSError, ValueError) as error:
            raise _cannot_run(command[0], error) from None
        self.pid = self._child.pid
        self._mark = mark, number
        self._stdin, self._stdout = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        self._clock: _Clock | None = None
        self._chatter, self._last_words = 0, b""
        self._fault: BotError | None = None
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def ask(self, line: bytes, seconds: float, is_last: bool, is_whole: Callable[[bytes], bool]) -> bytes:
        """Send a line, and return the next lines of output, up to the first that makes a whole answer."""
        self._chatter, self._clock = 0, _Clock(seconds)
        self._trace("<-", line)
        with suppress(OSError):
            self._stdin.write(line + b"\n")
            self._stdin.flush()
            if is_last:
                self._stdin.close()
        if answer := self._read(is_whole):
            self._last_words = b""
            return answer
        self._wait_for_exit()
        self.end(
            BotError(
                CRASH,
                _("it ended without an answer (exit status {status})", status=self._child.returncode),
            )
        )
        assert self._fault is not None
        self._listener.join(_PARTING_SECONDS)
        words = self._last_words.decode(errors="replace").strip()
        raise BotError(self._fault.reason, listing(filter(None, [self._fault.message, words]), "\n"))

    def lines_until(self, last: bytes, seconds: float) -> list[bytes]:
        """Those after an answer, blank ones too, up to `last`. Without that it is of no more use."""
        self._clock = _Clock(seconds)
        return [line.strip() for line in self._read(lambda text: last in text, True).splitlines()]

    def _read(self, is_whole: Callable[[bytes], bool], with_blanks: bool = False) -> bytes:
        room, text = MAX_ANSWER_BYTES, b""
        while not self._fault and (line := self._stdout.readline(room)):
            room -= len(line)
            if not room:
                self.end(
                    BotError(
                        FLOOD,
                        _(
                            "its answer ran past {limit:,} bytes",
                            limit=MAX_ANSWER_BYTES,
                        ),
                    )
                )
            elif (with_blanks or line.strip()) and is_whole(text := text + line):
                break
        self._clock = None
        self._trace("->", text)
        return b"" if self._fault else text

    def _listen(self) -> None:
        with cast(IO[bytes], self._child.stderr) as errors:
            while data := os.read(errors.fileno(), MAX_ANSWER_BYTES):
                self._trace(_PRINTS, data)
                self._chatter += len(data)
                self._last_words = (self._last_words + data)[-_KEPT_BYTES:]
                if self._chatter > MAX_CHATTER_BYTES:
                    self.end(
                        BotError(
                            FLOOD,
                            _(
                                "it printed over {limit:,} bytes in one move",
                                limit=MAX_CHATTER_BYTES,
                            ),
                        )
                    )

    def _trace(self, way: str, data: bytes) -> None:
        for line in data.decode(errors="replace").splitlines() if _TRACE.isEnabledFor(logging.DEBUG) else ():
            _TRACE.debug(localised(_("bot {pid} {way} {line}", pid=self.pid, way=way, line=printable(line))))

    def tick(self, seconds: float) -> None:
        """Run the clock of the answer that is awaited, if one is."""
        if clock := self._clock:
            clock.used = 0 if clock.used is None else clock.used + seconds
            if clock.used > clock.allowed:
                self.end(BotError(TIMEOUT, _("it gave no answer in {seconds:g} s", seconds=clock.allowed)))

    def end(self, fault: BotError) -> None:
        """Kill it with all that it started, so that no pipe stays open for a reader to wait on."""
        if self._fault is None:
            self._fault = fault
            self._kill()
            reaper.kill_marked(*self._mark)

    def _kill(self) -> None:
        reaper.kill_group(self.pid)
        self._child.kill()

    def _wait_for_exit(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_PARTING_SECONDS)

    def close(self) -> None:
        with suppress(OSError):
            self._stdin.close()
        self._wait_for_exit()
        self._kill()
        self._child.wait()
        self._stdout.close()


def _start_reaper(mark: str) -> "subprocess.Popen[bytes]":
    command, unheard = module_command(reaper.__name__, mark), subprocess.DEVNULL
    try:
        return subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stdout=unheard, stderr=unheard, **_APART
        )
    except OSError as error:
        raise _cannot_run(command[0], error) from None


class Supervisor:
    """Starts a run's processes, runs their clocks, and sees that none outlives the run."""

    def __init__(self, stop: Event) -> None:
        self._stop, self._closed, self._lock = stop, Event(), Lock()
        self._mark, self._numbers = f"PAIJU_RUN_{uuid.uuid4().hex.upper()}", itertools.count()
        self._running: set[Process] = set()
        self._reaper: subprocess.Popen[bytes] | None = None

    def start(
        self, command: Sequence[str], folder: str, environment: Mapping[str, str] | None = None
    ) -> Process:
        # When one thread's error ends the run, another may just be about to start a bot.
        with self._lock:
            if self._closed.is_set():
                raise BotError(CRASH, _("the run has ended"))
            if self._reaper is None:
                self._reaper = _start_reaper(self._mark)
                Thread(target=self._watch, daemon=True).start()
            process = Process(command, folder, environment or {}, self._mark, str(next(self._numbers)))
            self._running.add(process)
            self._tell_reaper(process.pid)
        return process

    def dismiss(self, process: Process) -> None:
        self._running.discard(process)
        process.close()
        self._tell_reaper(-process.pid)

    def _tell_reaper(self, leader: int) -> None:
        assert self._reaper is not None and self._reaper.stdin is not None
        with suppress(OSError, ValueError):
            self._reaper.stdin.write(b"%d\n" % leader)

    def _watch(self) -> None:
        last = time.monotonic()
        while not self._closed.wait(_TICK_SECONDS):
            # A long gap means that the run itself was suspended, which is no fault of a bot.
            before, last = last, time.monotonic()
            for process in self._running.copy():
                if self._stop.is_set():
                    process.end(BotError(CRASH, _("the run was stopped")))
                process.tick(min(last - before, _LONGEST_TICK))

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for process in self._running.copy():
            self.dismiss(process)
        if self._reaper is not None:
            self._reaper.communicate()
