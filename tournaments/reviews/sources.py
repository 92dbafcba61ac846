"""The games of a folder, and whose decisions in them are to be judged."""

import csv
import functools
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.match import Match
from paiju.games.record import Record, first_state
from paiju.games.text.files import cause_of
from paiju.games.text.messages import _
from paiju.games.text.seats import read_seat
from paiju.games.text.values import read_name
from paiju.tournaments.storage.checksums import MISSHAPEN, changed
from paiju.tournaments.storage.csv_text import as_text
from paiju.tournaments.storage.folder import read_summary
from paiju.tournaments.storage.record_folders import records_in
from paiju.tournaments.storage.records import stored_game
from paiju.tournaments.storage.scorebook import GAMES_FILE, KIND, VERSION


@dataclass(frozen=True)
class ListedGame:
    name: int | str
    """Its number in the event, or the name of its file."""
    source: str
    """The arguments by which a command opens it."""
    load: Callable[[], list[Record]]
    """Only a whole match has more than one."""
    seats: int
    players: Mapping[int, str]
    """By seat, those who are judged."""


def is_event(folder: Path) -> bool:
    return (folder / f"{KIND}.json").exists()


def listed_games(folder: Path, strategy: object, seat: object) -> Iterator[ListedGame]:
    if not is_event(folder) and strategy is not None:
        raise InputError(_("records do not say which strategy played. Choose a seat instead."))
    for game in _event_games(folder, strategy) if is_event(folder) else _record_games(folder):
        if seat is None:
            yield game
        elif (number := read_seat("seat", seat, game.seats)) in game.players:
            yield replace(game, players={number: game.players[number]})


def _record_games(folder: Path) -> Iterator[ListedGame]:
    for path in records_in(folder):
        try:
            record = Record.load(path)
        except InputError as error:
            raise error.at(str(path)) from None
        players = {seat: _("seat {seat}", seat=seat) for seat in range(first_state(record)[0].seats)}
        yield ListedGame(path.name, shlex.quote(str(path)), [record].copy, len(players), players)


def _event_games(folder: Path, strategy: object) -> Iterator[ListedGame]:
    summary, path = read_summary(folder, KIND, VERSION), folder / GAMES_FILE
    try:
        labels = {
            as_text(label, int(summary["version"])): label for label in _labels(summary["settings"], strategy)
        }
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(line for line in file if line.endswith("\n")):
                seated = [row[name] for name in row if name.startswith("strategy_")]
                if players := {seat: labels[text] for seat, text in enumerate(seated) if text in labels}:
                    number = int(row["game"])
                    source = f"{shlex.quote(str(folder))} --game {number}"
                    yield ListedGame(
                        number, source, functools.partial(_records_of, folder, number), len(seated), players
                    )
    except InputError:
        raise
    except OSError as error:
        raise InputError(
            _("cannot read {path}: {cause}. Restore the file.", path=path, cause=cause_of(error))
        ) from None
    except (*MISSHAPEN, csv.Error):
        raise changed(path) from None


def _labels(settings: Mapping[str, Any], strategy: object) -> list[str]:
    """Of the players of an entrant, of one player, or of all."""
    labels = [player["label"] for player in settings["players"]]
    named = {label: [label] for label in labels}
    named |= {each["name"]: [labels[member] for member in each["members"]] for each in settings["entrants"]}
    return (
        labels
        if strategy is None
        else named[str(strategy) if strategy in list(named) else read_name("strategy", strategy, named)]
    )


def _records_of(folder: Path, number: int) -> list[Record]:
    stored = stored_game(folder, number)
    return stored.records if isinstance(stored, Match) else [stored]
