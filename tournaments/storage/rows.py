"""Games as CSV rows. Writing is compiled, because formatting them in Python holds up the workers."""

import codecs
import re

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import TwoD, compiled, entry_point
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.loop import (
    FIRST_INCIDENT,
    FORFEIT,
    OUTCOME_NAMES,
    POINTS,
    SIDE,
    TOTAL_NAMES,
    WON,
    Numbers,
)
from paiju.tournaments.play.results import Results
from paiju.tournaments.play.schedule import Schedule
from paiju.tournaments.storage.csv_text import csv_rows

Bytes = NDArray[np.uint8]

_GAP = "\0"
"""Where a number goes in a template. No label has this character, since labels are printable."""
_GAP_BYTE, _ZERO, _MINUS = (ord(character) for character in (_GAP, "0", "-"))
_BASE = 10
_LONGEST_NUMBER = len(str(np.iinfo(np.int64).min))
_LARGEST_FIGURE = 2**53
_IN_NUMBERS = b"-0123456789" + _GAP.encode()


def _totals(conditions: Conditions) -> slice:
    return slice(POINTS if conditions.points else POINTS + 1, None)


def _header(conditions: Conditions) -> list[str]:
    by_seat = [
        f"{name}_{seat}"
        for name in ("strategy", *OUTCOME_NAMES, *conditions.extras)
        for seat in range(conditions.game.seats)
    ]
    return ["game", "round", "deal", "lineup", *by_seat, *TOTAL_NAMES[_totals(conditions)]]


def header_row(conditions: Conditions) -> bytes:
    """With a byte-order mark if the rows to come will need one."""
    is_ascii = all(player.label.isascii() for player in conditions.roster.players)
    return (b"" if is_ascii else codecs.BOM_UTF8) + csv_rows([_header(conditions)])


def round_of(row: bytes) -> int:
    """Or -1, if this is no row."""
    found = re.match(rb"\d+,(\d{1,18}),", row)
    return int(found[1]) if found else -1


class RowFormat:
    """For the whole boards of one schedule, whose first game has the number `games_before`."""

    def __init__(self, conditions: Conditions, schedule: Schedule, games_before: int, version: int) -> None:
        self._schedule, self._games_before, self._totals = schedule, games_before, _totals(conditions)
        self._conditions, self._seats, names = conditions, conditions.game.seats, _header(conditions)
        self._figures = range(names.index("side_0"), len(names))
        labels, gaps = [player.label for player in conditions.roster.players], [_GAP] * len(self._figures)
        board = [
            [_GAP, schedule.round, _GAP, number, *(labels[player] for player in lineup.players), *gaps]
            for number, lineup in enumerate(schedule.lineups)
        ]
        self._template = np.frombuffer(csv_rows(board, version), np.uint8)

    def write(self, results: Results) -> bytes:
        games = self._games_before + np.arange(results.games.start, results.games.stop)
        figures = results.outcomes.reshape(len(games), -1), results.totals[:, self._totals]
        numbers = np.column_stack([games, self._schedule.deals_of(results.games), *figures])
        boards = numbers.reshape(len(games) // len(self._schedule.lineups), -1)
        text = np.empty(len(boards) * len(self._template) + boards.size * _LONGEST_NUMBER, np.uint8)
        return text[: _fill_template(self._template, boards, text)].tobytes()

    def read(self, lines: list[bytes], games: range) -> Results | None:
        """None unless the lines are just what `write` makes of these games."""
        try:
            figures = np.loadtxt(
                lines, np.int64, None, ",", quotechar='"', usecols=self._figures, ndmin=2, encoding="latin-1"
            )
            results = Results.blank(games, self._conditions)
            width = results.outcomes[0].size
            results.outcomes[:] = figures[:, :width].reshape(results.outcomes.shape)
        except ValueError:
            return None
        results.totals[:, POINTS], results.totals[:, self._totals] = 0, figures[:, width:]
        # Compiled code takes sides and seats as indices, unchecked.
        limits = (
            (figures, -_LARGEST_FIGURE, _LARGEST_FIGURE),
            (results.outcomes[:, SIDE], NOBODY, self._seats - 1),
            (results.outcomes[:, WON], 0, 1),
            (results.outcomes[:, FIRST_INCIDENT:][:, : len(self._conditions.incidents)], 0, 1),
            (results.totals[:, FORFEIT], NOBODY, self._seats - 1),
        )
        is_in_range = all(((low <= numbers) & (numbers <= high)).all() for numbers, low, high in limits)
        return results if is_in_range and self.write(results) == b"".join(lines) else None

    def could_start_board(self, text: bytes, game: int) -> bool:
        """Whether this is what a crash can leave of the board that begins with that game."""
        number, text = b"%d," % (self._games_before + game), text.rstrip(b"\0")
        fixed = self._template.tobytes().translate(None, _IN_NUMBERS)
        return number.startswith(text[: len(number)]) and fixed.startswith(text.translate(None, _IN_NUMBERS))


@entry_point
def _fill_template(template: Bytes, numbers: TwoD[Numbers], text: Bytes) -> int:
    """Write the template once for each row of numbers, and return the length of the text."""
    end = 0
    for row in range(len(numbers)):
        column = 0
        for byte in template:
            if byte == _GAP_BYTE:
                end = _write_number(numbers[row, column], text, end)
                column += 1
            else:
                text[end] = byte
                end += 1
    return end


@compiled
def _write_number(number: int, text: Bytes, start: int) -> int:
    if number < 0:
        text[start] = _MINUS
        number, start = -number, start + 1
    end, rest = start + 1, number // _BASE
    while rest:
        end, rest = end + 1, rest // _BASE
    for place in range(end - 1, start - 1, -1):
        text[place] = _ZERO + number % _BASE
        number //= _BASE
    return end
