"""Who takes part: strategies, users' bots and partnerships of them, each under a name of its own."""

import functools
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from paiju.games.errors import InputError, printable, quote
from paiju.games.game import Game
from paiju.games.text.messages import _, counted
from paiju.search.strategies import Strategy, read_strategy
from paiju.tournaments.bots.bot import read_bot
from paiju.tournaments.bots.in_process import is_policy, name_of, read_policy
from paiju.tournaments.bots.programs import is_command

MAX_ENTRANTS = 100
MAX_NAME_LENGTH = 1000

_NAMED = re.compile(r"(?P<name>[^:：=/\\]+)=(?P<spec>.+)", re.DOTALL)
_SPACED_PLUS = re.compile(r"\s+\+\s+")
# Not the sign in 1e+3.
_BARE_PLUS = re.compile(r"\+(?=[^\d+])")


@dataclass(frozen=True)
class Entrant:
    name: str
    members: tuple[int, ...]
    """Its players, who take the entrant's seats at a table in turn."""


@dataclass(frozen=True)
class Roster:
    entrants: Sequence[Entrant]
    players: Sequence[Strategy]
    """Each belongs to one entrant, and has a label of its own."""

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def first(self, count: int) -> "Roster":
        entrants = self.entrants[:count]
        return Roster(entrants, self.players[: sum(len(entrant.members) for entrant in entrants)])

    @property
    def entrant_of(self) -> list[int]:
        """For each player."""
        return [number for number, entrant in enumerate(self.entrants) for _member in entrant.members]


def make_roster(teams: Iterable[tuple[str, Sequence[Strategy]]]) -> Roster:
    entrants: list[Entrant] = []
    players: list[Strategy] = []
    for typed, members in teams:
        name = _distinct(
            typed, [*(entrant.name for entrant in entrants), *(player.label for player in players)]
        )
        entrants.append(Entrant(name, tuple(range(len(players), len(players) + len(members)))))
        for member in members:
            label = (
                name if len(members) == 1 else _("{player} in {entrant}", player=member.label, entrant=name)
            )
            players.append(replace(member, label=_distinct(label, [player.label for player in players])))
    return Roster(entrants, players)


def _distinct(typed: str, taken: Sequence[str]) -> str:
    """A name that fits on one line, and that is not taken."""
    name = printable(typed).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            _(
                "a name has from 1 to {limit:,} characters. Write it as in NAME=STRATEGY.",
                limit=MAX_NAME_LENGTH,
            )
        )
    copies = (f"{name} #{copy}" for copy in range(2, len(taken) + 2))
    # A name that we gave is a message, and stays one.
    return next(choice for choice in (typed if typed == name else name, *copies) if choice not in taken)


def read_player(game: Game, spec: object, folder: Path, stop: Event) -> Strategy:
    if is_policy(spec):
        return read_policy(spec)
    if not isinstance(spec, str | os.PathLike):
        raise InputError(
            _(
                'a strategy is text, such as "rule" or "bot.py:Bot", or a Python policy, not {spec}.',
                spec=quote(spec),
            )
        )
    return read_strategy(game, spec, folder, functools.partial(read_bot, game, stop))


def read_roster(game: Game, given: object, folder: Path, stop: Event) -> Roster:
    """From a list of strategies, or a mapping from names to them. A list in place of one is a partnership."""
    if not isinstance(given, Mapping | list | tuple) or not 2 <= len(given) <= MAX_ENTRANTS:
        raise InputError(
            _(
                "a tournament takes from 2 to {limit} strategies, such as rule and random.",
                limit=MAX_ENTRANTS,
            )
        )
    named = given.items() if isinstance(given, Mapping) else [_split_name(entry, folder) for entry in given]
    teams = []
    for name, entry in named:
        specs = entry if isinstance(entry, list | tuple) else _split_partners(entry, folder)
        if not 1 <= len(specs) < game.seats:
            most = counted(game.seats - 1, "strategy", "strategies")
            raise InputError(
                _("a partnership has from 1 to {most}, not {count}.", most=most, count=len(specs))
            )
        teams.append((str(name), [read_player(game, spec, folder, stop) for spec in specs]))
    return make_roster(teams)


def _is_whole(entry: object, folder: Path) -> bool:
    """Whether any = or + in it is only part of a path."""
    return not isinstance(entry, str) or os.path.exists(folder / entry.partition(":")[0])  # noqa: PTH110


def _split_name(entry: object, folder: Path) -> tuple[str, object]:
    if isinstance(entry, list | tuple):
        return "+".join(name_of(each) if is_policy(each) else str(each) for each in entry), entry
    if is_policy(entry):
        return name_of(entry), entry
    found = None if _is_whole(entry, folder) else _NAMED.fullmatch(str(entry))
    return (found["name"], found["spec"].strip()) if found else (str(entry), entry)


def _split_partners(entry: object, folder: Path) -> Sequence[object]:
    if not isinstance(entry, str) or os.path.exists(folder / entry):  # noqa: PTH110
        return [entry]
    parts = _SPACED_PLUS.split(entry)
    is_one_path = "+" in entry.partition(":")[0] and _is_whole(entry, folder)
    return parts if len(parts) > 1 or is_command(entry) or is_one_path else _BARE_PLUS.split(entry)
