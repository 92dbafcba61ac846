"""An outside bot as a player: checked before the first game, with the parameters that it declares."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

from paiju.games.errors import InputError, printable, quote
from paiju.games.game import Game
from paiju.heuristics.parameters import ParameterList
from paiju.search.strategies import OUTSIDE, Design, Strategy, read_changes
from paiju.tournaments.bots.process import BotError
from paiju.tournaments.bots.programs import BOTZONE, Program, read_program
from paiju.tournaments.bots.protocol import Lobby

MAX_PARAMETERS = 200
_BOUNDS = ("default", "low", "high")
_DIGEST_LENGTH = 16
_LONGEST_CAUSE = 600
_LARGEST = 2**53

_checked: set[tuple[Program, str]] = set()


@dataclass(frozen=True)
class Bot(Strategy):
    program: Program
    fingerprint: str
    """Of its main source file, so that the games of two versions are not added up."""

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "fingerprint": self.fingerprint}

    def save(self, game: Game, path: Path, notes: Mapping[str, Any]) -> None:
        """With the way from the file to the bot's folder, so that the two can move together."""
        home = self.program.folder
        # On Windows no such way leads to another drive.
        with suppress(ValueError):
            home = os.path.relpath(home, path.resolve().parent)
        super().save(game, path, {"folder": home, **notes})


def read_bot(game: Game, stop: Event, text: str, folder: Path) -> Bot | None:
    """None if the text names no outside bot."""
    if not (named := read_program(text, folder)):
        return None
    program, changes = named
    try:
        parameters, fingerprint = _meet(program, game, stop)
    except InputError as error:
        raise error.at(program.name) from None
    design = Design(program.name, "", OUTSIDE, parameters)
    return Bot(text, design, parameters.read({}), program, fingerprint).with_parameters(read_changes(changes))


def check_here(bot: Bot, game: Game) -> None:
    """On a worker: refuse a bot that is missing there or differs, since its forfeits would be no result."""
    if (bot.program, bot.fingerprint) in _checked:
        return
    try:
        if _meet(bot.program, game, Event())[1] != bot.fingerprint:
            raise InputError("its file differs there. Give every machine the same files.")
    except InputError as error:
        raise error.at(f"{bot.program.name}, on a worker") from None
    _checked.add((bot.program, bot.fingerprint))


def _meet(program: Program, game: Game, stop: Event) -> tuple[ParameterList, str]:
    program.check_rules(game)
    if program.kind == BOTZONE:
        if not shutil.which(name := program.command(keep=False)[0]):
            raise InputError(f"cannot run {name}. Check the path, and that the file is executable.")
        return ParameterList(), _fingerprint(program.named_files())
    try:
        with Lobby(stop) as lobby:
            _, greeting = lobby.greet(program, game, keep=False)
    except BotError as error:
        # A Python bot's first line says it all. A program's is followed by what it printed.
        lines = str(error).splitlines()[: 1 if program.is_hosted else None]
        cause = printable(" ".join(" ".join(lines).split()))[:_LONGEST_CAUSE]
        raise InputError(f"the bot does not start. Correct its name or its code: {cause}") from None
    files = map(Path, greeting["files"]) if program.is_hosted else program.named_files()
    return _read_declarations(greeting.get("parameters") or {}), _fingerprint(files)


def _fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:_DIGEST_LENGTH]


def _read_declarations(declared: object) -> ParameterList:
    if not isinstance(declared, Mapping) or len(declared) > MAX_PARAMETERS:
        raise InputError(
            f'declare up to {MAX_PARAMETERS} parameters by name, as in {{"hold": [12, 3, 17]}}, '
            f"not {quote(declared)}."
        )
    parameters = ParameterList()
    for name, given in declared.items():
        numbers: Any = [given.get(bound) for bound in _BOUNDS] if isinstance(given, Mapping) else given
        if not (name.isidentifier() and _are_bounds(numbers)):
            raise InputError(
                f"declare the parameter {quote(name)} by a plain name and [default, low, high], with the "
                f"default between the others, not {quote(given)}."
            )
        is_whole = all(isinstance(number, int) for number in numbers)
        is_whole = is_whole and not (isinstance(given, Mapping) and given.get("whole") is False)
        default, low, high = numbers
        parameters.add(name, default if is_whole else float(default), low, high, "")
    return parameters


def _are_bounds(numbers: object) -> bool:
    if not (isinstance(numbers, list) and len(numbers) == len(_BOUNDS)):
        return False
    default, low, high = numbers
    return (
        all(type(number) in (int, float) and abs(number) < _LARGEST for number in numbers)
        and low <= default <= high
    )
