"""An event's games in its folder: written as they come, and read back by the next run."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.results import Fault, Results, forfeits_in
from paiju.tournaments.play.schedule import Schedule
from paiju.tournaments.storage.journal import Journal
from paiju.tournaments.storage.rows import RowFormat, header_row, round_of

KIND, VERSION = "tournament", 1
GAMES_FILE, MOVES_FILE, FORFEITS_FILE, DEALS_FILE = "games.csv", "moves.jsonl", "forfeits.jsonl", "deals.json"

_GAMES_READ_AT_ONCE = 8192


def last_round(folder: Path) -> int:
    rows, last = Journal(folder / GAMES_FILE), 0
    rows.read(1)
    while lines := rows.read(_GAMES_READ_AT_ONCE):
        if (last := round_of(lines[-1])) < 0:
            raise rows.changed()
    return last


class Scorebook:
    """A game is stored once its row is. The other files are written first, and cut back to match."""

    def __init__(self, folder: Path, conditions: Conditions) -> None:
        self._conditions = conditions
        self._rows, self._moves, self._forfeits = (
            Journal(folder / name) for name in (GAMES_FILE, MOVES_FILE, FORFEITS_FILE)
        )
        names = header_row(conditions)
        if not (stored := self._rows.read(1)):
            self._rows.add(names)
        elif stored[0].removeprefix(BOM_UTF8) != names.removeprefix(BOM_UTF8):
            raise self._rows.changed()

    def open_schedule(self, schedule: Schedule, games_before: int) -> Iterator[Results]:
        """The boards of it that are stored. `add` then takes the rest."""
        self._schedule, self._games_before = schedule, games_before
        self._format = RowFormat(self._conditions, schedule, games_before)
        board, start = len(schedule.lineups), 0
        step = max(_GAMES_READ_AT_ONCE // board, 1) * board
        while lines := self._rows.read(min(step, schedule.games - start), board):
            results = self._format.read(lines, range(start, start + len(lines)))
            if results is None:
                raise self._rows.changed()
            start += len(lines)
            yield replace(results, faults=self._read_notes(games_before + start))

    def _read_notes(self, games: int) -> dict[int, Fault]:
        for _ in self._moves.read_objects(lambda entry: entry["game"] < games):
            pass
        entries = self._forfeits.read_objects(lambda entry: entry["game"] < games)
        return {
            entry["game"] - self._games_before: Fault(entry["reason"], entry["error"]) for entry in entries
        }

    def add(self, results: Results) -> None:
        moves = results.moves.items()
        self._moves.add_objects({"game": self._games_before + game, "moves": deals} for game, deals in moves)
        self._forfeits.add_objects(
            asdict(forfeit)
            for forfeit in forfeits_in(self._conditions, self._schedule, results, self._games_before)
        )
        self._rows.add(self._format.write(results))

    @property
    def has_unread(self) -> bool:
        return self._rows.has_unread
