"""An outside bot as a player: checked before the first game, with the parameters that it declares."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path
from threading import Event
from typing import Any, Self

from paiju.games.errors import InputError, printable, quote
from paiju.games.game import Game
from paiju.games.text.messages import CHINESE, _, localised, spelt
from paiju.heuristics.parameters import Parameter, ParameterList
from paiju.search.strategies import OUTSIDE, Design, Strategy, read_changes
from paiju.tournaments.bots.process import BotError
from paiju.tournaments.bots.programs import BOTZONE, Program, fingerprint, read_program
from paiju.tournaments.bots.protocol import BotPool, Message, files_of

MAX_PARAMETERS = 200
_BOUNDS = ("default", "low", "high")
_LONGEST_CAUSE = 600
_LARGEST = 2**53

_checked: set[Program] = set()


@dataclass(frozen=True)
class Bot(Strategy):
    program: Program

    def with_parameters(self, changes: object) -> Self:
        changed = super().with_parameters(changes)
        return replace(changed, program=self.program.with_values(changed.parameters))

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "fingerprint": self.program.fingerprint}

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
        program, parameters = _meet(program, game, stop)
    except InputError as error:
        raise error.at(program.name) from None
    design = Design(program.name, "", OUTSIDE, parameters)
    return Bot(text, design, parameters.read({}), program).with_parameters(read_changes(changes))


def check_here(bot: Bot, game: Game) -> None:
    """On a worker: refuse a bot that is missing there or differs, since its forfeits would be no result."""
    if (program := replace(bot.program, values=())) in _checked:
        return
    try:
        here, _parameters = _meet(replace(program, fingerprint=""), game, Event())
        if here.fingerprint != program.fingerprint:
            raise InputError(_("its file differs there. Give every machine the same files."))
    except InputError as error:
        raise error.at(_("{name}, on a worker", name=program.name)) from None
    _checked.add(program)


def _meet(program: Program, game: Game, stop: Event) -> tuple[Program, ParameterList]:
    program.check_rules(game)
    greeting = _check_botzone(program) if program.kind == BOTZONE else _greeting(program, game, stop)
    files = tuple(files_of(program, greeting))
    met = replace(program, files=files, fingerprint=fingerprint(files))
    return met, read_declarations(greeting.get("parameters") or {}, program.declared_parameters())


def _check_botzone(program: Program) -> Message:
    """That protocol has no greeting, so only the files can be checked."""
    name = program.command(keep=False)[0]
    is_found = shutil.which(name, path=program.environment().get("PATH"))
    missing = [*filterfalse(os.path.exists, program.named_files())] if is_found else [name]
    if missing:
        raise InputError(
            _("cannot run {path}. Check the path, and that a program is executable.", path=missing[0])
        )
    return {}


def _greeting(program: Program, game: Game, stop: Event) -> Message:
    try:
        with BotPool(stop) as pool:
            return pool.greet(program, game, keep=False)[1]
    except BotError as error:
        cause = spelt(_cause(program, error.message), _cause(program, localised(error.message, CHINESE)))
        raise InputError(
            _("the bot does not start. Correct its name or its code: {cause}", cause=cause)
        ) from None


def _cause(program: Program, error: str) -> str:
    # A Python bot's first line says it all. A program's is followed by what it printed.
    lines = error.splitlines()[: 1 if program.is_hosted else None]
    return printable(" ".join(" ".join(lines).split()))[:_LONGEST_CAUSE]


def read_declarations(declared: object, in_command: Sequence[Parameter] = ()) -> ParameterList:
    """Where the program declares a parameter that has a placeholder too, the placeholder counts."""
    if not isinstance(declared, Mapping) or len(declared) > MAX_PARAMETERS:
        raise InputError(
            _(
                'declare up to {limit} parameters by name, as in {{"hold": [12, 3, 17]}}, not {declared}.',
                limit=MAX_PARAMETERS,
                declared=quote(declared),
            )
        )
    parameters = ParameterList()
    for each in in_command:
        parameters.add(each.name, each.default, each.low, each.high, each.help)
    for name, given in declared.items():
        if any(name.lower() == each.name.lower() for each in in_command):
            continue
        numbers: Any = [given.get(bound) for bound in _BOUNDS] if isinstance(given, Mapping) else given
        if not (isinstance(name, str) and name.isidentifier() and _are_bounds(numbers)):
            raise InputError(
                _(
                    "declare the parameter {name} by a plain name and [default, low, high], with the "
                    "default between the others, not {given}.",
                    name=quote(name),
                    given=quote(given),
                )
            )
        is_whole = all(isinstance(number, int) for number in numbers)
        is_whole = is_whole and not (isinstance(given, Mapping) and given.get("whole") is False)
        default, low, high = numbers
        parameters.add(name, default if is_whole else float(default), low, high, "")
    return parameters


def _are_bounds(numbers: object) -> bool:
    if not (isinstance(numbers, list | tuple) and len(numbers) == len(_BOUNDS)):
        return False
    default, low, high = numbers
    return (
        all(type(number) in (int, float) and abs(number) < _LARGEST for number in numbers)
        and low <= default <= high
    )
