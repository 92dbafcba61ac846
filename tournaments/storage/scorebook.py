"""An event's games in its folder: written as they come, and read back by the next run."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.games.text.messages import _
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures
from paiju.tournaments.play.games import replay_games
from paiju.tournaments.play.loop import FORFEIT
from paiju.tournaments.play.results import Fault, Forfeit, Moves, Results, forfeits_in
from paiju.tournaments.play.schedule import Schedule
from paiju.tournaments.storage.journal import Journal
from paiju.tournaments.storage.notes import Notes
from paiju.tournaments.storage.rows import RowFormat, header_row, round_of

KIND, VERSION = "tournament", 2
GAMES_FILE = "games.csv"

_GAMES_READ_AT_ONCE, _SLOW_GAMES_READ_AT_ONCE = 8192, 64


def last_round(folder: Path) -> int:
    rows, last = Journal(folder / GAMES_FILE), 0
    rows.read(1)
    while lines := rows.read(_GAMES_READ_AT_ONCE):
        if (last := round_of(lines[-1])) < 0:
            raise rows.changed(1)
    return last


def does_not_fit(path: Path) -> InputError:
    return InputError(
        _(
            "{path} is missing, or does not fit the games in {games_file}. Restore it, or move "
            "{games_file} out of the folder and run the same command again.",
            path=path,
            games_file=GAMES_FILE,
        )
    )


class Scorebook:
    """A game is stored once its row is. Its notes are written first."""

    def __init__(self, folder: Path, conditions: Conditions, version: int, must_replay: bool = False) -> None:
        self._conditions, self._version, self._must_replay = conditions, version, must_replay
        self._rows, self._notes = Journal(folder / GAMES_FILE), Notes(folder)
        self._has_notes = False
        """Whether those of the games that `add` gets next are stored already."""
        names = header_row(conditions)
        if not (stored := self._rows.read(1)):
            self._rows.check_rest(lambda rest: names.startswith(rest.rstrip(b"\0")))
            self._rows.add(names)
        elif stored[0].removeprefix(BOM_UTF8) != names.removeprefix(BOM_UTF8):
            raise self._rows.changed(1)

    def open_schedule(self, schedule: Schedule, games_before: int) -> Iterator[tuple[Results, bool]]:
        """The boards of it that are known, and whether their rows are stored. `add` takes all the others."""
        self._schedule, self._games_before = schedule, games_before
        self._format = RowFormat(self._conditions, schedule, games_before, self._version)
        board, start = len(schedule.lineups), 0
        at_once = _GAMES_READ_AT_ONCE if self._conditions.is_compiled else _SLOW_GAMES_READ_AT_ONCE
        step = max(at_once // board, 1) * board
        while lines := self._rows.read(min(step, schedule.games - start), board):
            yield self._read(lines, range(start, start + len(lines))), True
            start += len(lines)
        if start < schedule.games:
            self._rows.check_rest(lambda rest: self._could_be_cut_short(rest, range(start, start + board)))
        while start < schedule.games and (results := self._rebuild(range(start, start + board))):
            self._has_notes = True
            yield results, False
            self._has_notes, start = False, start + board

    def _could_be_cut_short(self, rest: bytes, games: range) -> bool:
        """An edited row whose line end is gone has the form of a torn one, but not its figures."""
        if not self._format.could_start_board(rest, games.start):
            return False
        if not self._conditions.is_compiled:
            moves, _forfeits = self._read_notes(self._notes.copy(), games)
            if not moves or (results := self._replay(games, moves)).moves != moves:
                return True
        else:
            results = self._replay(games, {})
        return self._format.write(results).startswith(rest.rstrip(b"\0"))

    def _not_as_replayed(self, lines_back: int) -> InputError:
        if not self._must_replay:
            return self._rows.changed(lines_back)
        return InputError(
            _(
                "the games in {path} were not played on these deals. Give the deal file that the event "
                "began with, or choose a new folder.",
                path=self._rows.path,
            )
        )

    def _read(self, lines: list[bytes], games: range) -> Results:
        moves, forfeits = self._read_notes(self._notes, games)
        is_trusted = self._rows.has_checksums and not self._must_replay
        results = self._format.read(lines, games) if is_trusted else self._replay(games, moves)
        if results is None:
            raise self._rows.changed(len(lines))
        if not is_trusted:
            if results.moves != moves:
                raise does_not_fit(self._notes.moves.path)
            for place, line in enumerate(self._format.write(results).splitlines(keepends=True)):
                if line != lines[place]:
                    raise self._not_as_replayed(len(lines) - place)
        if not (whole := self._with_faults(results, forfeits)):
            raise does_not_fit(self._notes.forfeits.path)
        return whole

    def _rebuild(self, games: range) -> Results | None:
        """A board that has lost its rows, from its moves. If they are not all there, it is played again."""
        if self._notes.moves.next_line:
            moves, forfeits = self._read_notes(ahead := self._notes.copy(), games)
            results = self._with_faults(self._replay(games, moves), forfeits)
            if results and results.moves == moves:
                self._notes = ahead
                return results
        self._notes.check_rest()
        return None

    def _read_notes(self, notes: Notes, games: range) -> tuple[dict[int, Moves], list[Forfeit]]:
        end = self._games_before + games.stop
        moves = {game - self._games_before: deals for game, deals in notes.read_moves(end).items()}
        return moves, notes.read_forfeits(end)

    def _replay(self, games: range, moves: dict[int, Moves]) -> Results:
        fixtures = Fixtures(games, self._schedule.deals_of(games), self._schedule.players_of(games))
        return replay_games(self._conditions, fixtures, moves)

    def _with_faults(self, results: Results, forfeits: list[Forfeit]) -> Results | None:
        """None unless these are the forfeits of just these games."""
        faults = {each.game - self._games_before: Fault(each.reason, each.error) for each in forfeits}
        if (
            list(faults)
            != (np.flatnonzero(results.totals[:, FORFEIT] != NOBODY) + results.games.start).tolist()
        ):
            return None
        results = replace(results, faults=faults)
        return results if self._forfeits(results) == forfeits else None

    def _forfeits(self, results: Results) -> list[Forfeit]:
        return list(forfeits_in(self._conditions, self._schedule, results, self._games_before))

    def add(self, results: Results) -> None:
        if not self._has_notes:
            moves = {self._games_before + game: deals for game, deals in results.moves.items()}
            self._notes.add(moves, self._forfeits(results))
        self._rows.add(self._format.write(results))

    @property
    def has_more_games(self) -> bool:
        if (line := self._rows.next_line) and round_of(line) < 0:
            raise self._rows.changed()
        return bool(line)

    def finish(self, games: int) -> None:
        """Drop what a crash has left after the last game, and give every line its checksum."""
        number = b"%d," % games
        self._rows.check_rest(lambda rest: number.startswith(rest.rstrip(b"\0")[: len(number)]))
        self._notes.check_rest()
        for journal in (self._notes.moves, self._notes.forfeits, self._rows):
            if not journal.next_line:
                journal.add(b"")
