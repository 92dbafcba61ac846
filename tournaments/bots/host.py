"""The program that plays a Python bot over the JSON-lines protocol: `host KIND TARGET fork|share`.

With `fork`, the bot's code is loaded once and each game is played by a new copy of this process, so that
nothing, not even a global variable, is remembered.
"""

import gc
import importlib
import io
import json
import multiprocessing
import os
import random
import signal
import sys
import traceback
from collections.abc import Mapping
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from paiju.games.text import messages
from paiju.games.text.messages import CHINESE, _, localised
from paiju.tournaments.bots import douzero_agents, loading, rlcard_agents

FORK, SHARE = "fork", "share"
IN_CHINESE = "error_in_chinese"
Message = dict[str, Any]
Logs = list[IO[Any]]

_KEPT_CHARACTERS, _KEPT_FRAMES = 1000, 8
_PARTING_SECONDS = 0.1
_LOADERS = {"python": loading.load_class, "rlcard": rlcard_agents.load, "douzero": douzero_agents.load}


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _flush(logs: Logs) -> None:
    """The files that were open once the bot was loaded. A forked copy ends without flushing them."""
    for log in logs:
        with suppress(OSError, ValueError):
            log.flush()


def _failure(error: BaseException) -> Message:
    """One line that says what and where, and then the calls in the bot's own code that led there."""
    ours = str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<frozen"
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    what = " ".join(f"{type(error).__name__}: {error}".split())[:_KEPT_CHARACTERS]
    text = f"{what}{where}\n{''.join(traceback.format_list(frames[-_KEPT_FRAMES:]))}".strip()
    if not frames and error.args and isinstance(error.args[0], messages.Message):
        return _in_both_languages(text, error.args[0])
    return {"error": text}


def _in_both_languages(english: str, message: str) -> Message:
    """For our own words, since only the run knows in which language it will show them."""
    return {"error": english, IN_CHINESE: localised(message, CHINESE)}


class _Seat:
    """Answers in this process, with a new instance of the bot for each game."""

    def __init__(self, loaded: loading.Loaded, logs: Logs) -> None:
        self._loaded, self._logs = loaded, logs

    def answer(self, request: Message) -> Message:
        try:
            if request["new_game"]:
                _seed(request["seed"])
                self._choose = self._loaded.start(request["view"], request["parameters"])
            move = self._choose(request["view"], request["moves"])
            return {"move": json.loads(json.dumps(move, default=repr))}
        except (Exception, SystemExit) as error:
            return _failure(error)
        finally:
            _flush(self._logs)

    def close(self) -> None:
        """Let go of the bot, which closes the files that it opened."""
        vars(self).pop("_choose", None)


class _ForkedSeat:
    def __init__(self, loaded: loading.Loaded, logs: Logs) -> None:
        self._seat = _Seat(loaded, logs)
        self._child: Any = None

    def answer(self, request: Message) -> Message:
        if request["new_game"]:
            self.close()
            self._line, far_end = multiprocessing.Pipe()
            self._child = multiprocessing.get_context("fork").Process(target=self._play, args=[far_end])
            self._child.start()
            far_end.close()
        try:
            self._line.send(request)
            answer: Message = self._line.recv()
        except (EOFError, OSError):
            self._child.join()
            ended = _("it ended without an answer (exit status {status})", status=self._child.exitcode)
            return _in_both_languages(ended, ended)
        return answer

    def _play(self, line: Connection) -> None:
        # A group of its own, so that all that it starts can be ended with the game.
        os.setpgid(0, 0)
        self._line.close()
        with suppress(EOFError), closing(self._seat) as seat:
            while True:
                line.send(seat.answer(line.recv()))

    def close(self) -> None:
        if self._child:
            self._line.close()
            self._child.join(_PARTING_SECONDS)
            with suppress(ProcessLookupError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.join()
            self._child.close()


def main(kind: str, target: str, mode: str) -> None:
    # The bot's own input() and print() must not touch the protocol.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests.readline()
    try:
        loaded = _LOADERS[kind](target)
        declared = getattr(loaded.maker, "parameters", {})
        parameters = (
            dict(declared) if isinstance(declared, Mapping) else {} if callable(declared) else declared
        )
        print(json.dumps({"parameters": parameters, "files": loaded.files}, default=repr), file=answers)
    except (Exception, SystemExit) as error:
        print(json.dumps(_failure(error)), file=answers)
        return
    # Seeding may import more of a library, which is better done once than in every copy.
    _seed(0)
    _flush(logs := [item for item in gc.get_objects() if type(item) in (io.TextIOWrapper, io.BufferedWriter)])
    with closing((_ForkedSeat if mode == FORK else _Seat)(loaded, logs)) as seat:
        for line in requests:
            print(json.dumps(seat.answer(json.loads(line))), file=answers)


if __name__ == "__main__":
    main(*sys.argv[1:])
    sys.stdout.flush()
    # Do not wait for threads or processes that the bot has left running.
    os._exit(0)
