"""Games as CSV rows. Compiled, because formatting them in Python holds up the workers."""

import csv
import io

import numpy as np
from numpy.typing import NDArray

from paiju.games.jit import compiled, entry_point
from paiju.tournaments.loop import OUTCOME_NAMES, Numbers
from paiju.tournaments.runner import Chunk, Match

Bytes = NDArray[np.uint8]

_GAP = "\0"
"""Where a number goes in a template. No label has this character, since no file name can."""
_GAP_BYTE, _ZERO, _MINUS = (ord(character) for character in (_GAP, "0", "-"))
_BASE = 10
_LONGEST_NUMBER = len(str(np.iinfo(np.int64).min))
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class RowFormat:
    def __init__(self, match: Match) -> None:
        seats = range(match.game.seats)
        by_seat = [f"{name}_{seat}" for name in ("strategy", *OUTCOME_NAMES) for seat in seats]
        self._totals = ["points", "turns"] if match.game.spec.points else ["turns"]
        self.header = _encode([["deal", "lineup", *by_seat, *self._totals]])
        labels = [_as_text(player.label) for player in match.players]
        gaps = [_GAP] * (len(OUTCOME_NAMES) * len(seats) + len(self._totals))
        one_deal = [
            [_GAP, str(number), *(labels[player] for player in lineup.players), *gaps]
            for number, lineup in enumerate(match.lineups)
        ]
        self._template = np.frombuffer(_encode(one_deal), np.uint8)
        # Compile now, before the clock starts.
        self._fill(np.empty((0, 0), np.int64))

    def rows(self, chunk: Chunk) -> bytes:
        deals = np.broadcast_to(np.array(chunk.deals)[:, None], chunk.turns.shape)
        totals = [getattr(chunk, name) for name in self._totals]
        numbers = np.dstack([deals, chunk.outcomes.reshape(*deals.shape, -1), *totals])
        return self._fill(np.ascontiguousarray(numbers).reshape(len(deals), -1))

    def _fill(self, numbers: Numbers) -> bytes:
        text = np.empty(len(numbers) * len(self._template) + numbers.size * _LONGEST_NUMBER, np.uint8)
        return text[: _fill_template(self._template, numbers, text)].tobytes()


def _encode(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8", errors="backslashreplace")


def _as_text(label: str) -> str:
    """Keep a spreadsheet from running a file name as a formula."""
    return f"'{label}" if label.startswith(_FORMULA_STARTS) else label


@entry_point
def _fill_template(template: Bytes, numbers: Numbers, text: Bytes) -> int:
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
