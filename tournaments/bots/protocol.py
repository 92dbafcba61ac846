"""The referee's side of one bot's game, in our JSON-lines protocol."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock
from typing import Any

from paiju.games.errors import quote
from paiju.games.game import Game
from paiju.games.text.messages import _, spelt
from paiju.tournaments.bots.host import IN_CHINESE
from paiju.tournaments.bots.process import CRASH, ILLEGAL, BotError, Process, Supervisor
from paiju.tournaments.bots.programs import Program

VERSION = 1
START_SECONDS = 60

Message = dict[str, Any]
Key = tuple[Program, int, bool]
"""The program with its values, the seat, and whether bots are kept."""

_MOST_IDLE = 64


def _is_whole(answer: bytes) -> bool:
    """Not while it is the start of an object that is printed over several lines."""
    try:
        json.loads(text := decoded(answer))
    except json.JSONDecodeError as error:
        return not text.startswith("{") or error.pos < len(text)
    except (ValueError, RecursionError):
        pass
    return True


def decoded(answer: bytes) -> str:
    """Remarks in another encoding do no harm."""
    return answer.decode("utf-8-sig", errors="replace").strip()


def ask_line(process: Process, line: str, seconds: float, is_last: bool = False) -> str:
    return decoded(process.ask(line.encode(), seconds, is_last, _is_whole))


def _exchange(process: Process, request: Mapping[str, Any], seconds: float) -> Message:
    return read_message(ask_line(process, json.dumps(request), seconds))


def read_message(text: str) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(answer := json.loads(text), dict):
            return answer
    raise BotError(
        ILLEGAL,
        _(
            "it printed {text}, which is no JSON object. Other output belongs on standard error",
            text=quote(text),
        ),
    )


def _refuse_error(answer: Message) -> Message:
    if error := answer.get("error"):
        raise BotError(CRASH, spelt(str(error), str(answer.get(IN_CHINESE) or error)))
    return answer


def files_of(program: Program, greeting: Message) -> list[Path]:
    return list(map(Path, greeting["files"])) if program.is_hosted else program.named_files()


class BotPool:
    """A run's bots. A process that may serve another game waits here, for the same seat and values."""

    def __init__(self, stop: Event) -> None:
        self.supervisor = Supervisor(stop)
        self._idle: list[tuple[Key, Process]] = []
        self._lock = Lock()
        self.long_running: set[Program] = set()
        """The Botzone programs that have asked to keep running."""
        self.is_simple: dict[Program, bool] = {}
        """Whether a Botzone program speaks the simple form, once it has answered in either."""

    def __enter__(self) -> "BotPool":
        return self

    def __exit__(self, *_details: object) -> None:
        self.supervisor.close()

    def greet(self, program: Program, game: Game, keep: bool) -> tuple[Process, Message]:
        """A new process, and what it says of itself."""
        process = program.start(self.supervisor, keep)
        hello = {"op": "hello", "protocol": VERSION, "game": game.spec.name, "options": game.options}
        try:
            greeting = _refuse_error(_exchange(process, hello, START_SECONDS))
        except BotError:
            self.supervisor.dismiss(process)
            program.check_unchanged(program.files)
            raise
        program.check_unchanged(files_of(program, greeting))
        return process, greeting

    def take(self, key: Key) -> Process | None:
        with self._lock:
            place = next((place for place, (held, _process) in enumerate(self._idle) if held == key), None)
            return None if place is None else self._idle.pop(place)[1]

    def put(self, key: Key, process: Process) -> None:
        with self._lock:
            self._idle.append((key, process))
            if len(self._idle) > _MOST_IDLE:
                self.supervisor.dismiss(self._idle.pop(0)[1])

    def keep_only(self, programs: Collection[Program]) -> None:
        """Tuning would otherwise leave processes waiting for the values of every earlier trial."""
        with self._lock:
            for key, process in [*self._idle]:
                if key[0] not in programs:
                    self._idle.remove((key, process))
                    self.supervisor.dismiss(process)


class Dialogue:
    """With one seat, for one game."""

    def __init__(self, pool: BotPool, program: Program, game: Game, seat: int, keep: bool) -> None:
        self._pool, self._program, self._game, self._keep = pool, program, game, keep
        self._key = program, seat, keep
        self._process: Process | None = None

    def ask(self, request: Message, seconds: float) -> object:
        """The bot's move, not yet checked."""
        is_new = self._process is None
        if self._process is None:
            idle = self._pool.take(self._key)
            self._process = idle or self._pool.greet(self._program, self._game, self._keep)[0]
        answer = _refuse_error(self._exchange({"op": "move", "new_game": is_new, **request}, seconds))
        if answer.get("move") is None:
            raise BotError(ILLEGAL, _("its answer {answer} has no move", answer=quote(answer)))
        return answer["move"]

    def _exchange(self, request: Message, seconds: float) -> Message:
        assert self._process is not None
        try:
            return _exchange(self._process, request, seconds)
        except BotError:
            self._dismiss()
            raise

    def _dismiss(self) -> None:
        if self._process is not None:
            self._pool.supervisor.dismiss(self._process)
        self._process = None

    def close(self) -> None:
        if self._process is not None and self._program.serves_many_games(self._keep):
            self._pool.put(self._key, self._process)
        else:
            self._dismiss()
