"""Lists of positions that show no whole game: puzzles of two hands, and MCR calculators' hand strings."""

import csv
import functools
import re
from collections.abc import Iterator
from typing import Any

from paiju.games.catalog import load_game
from paiju.games.text.messages import _
from paiju.logs.entries import Entry, LogFormat, Position, each_of, json_entries
from paiju.logs.source import Source
from paiju.tournaments.bots import plays
from paiju.tournaments.bots.botzone import mahjong_referee

_PUZZLE_HEADER = re.compile(r'(?i)\A\W*first"?([\t,;])"?second\b')


def _puzzle_rows(source: Source) -> Iterator[Entry]:
    header = _PUZZLE_HEADER.search(source.head)
    assert header is not None
    rows = (
        (number, row)
        for number, row in enumerate(csv.reader(source.lines(), delimiter=header[1]), 1)
        if any(row)
    )
    next(rows)
    return (Entry(number, row) for number, row in rows)


def _read_puzzle(row: list[str]) -> Position:
    first, second, *_answer = row
    game = load_game(plays.GAME)
    state = game.read_open_position({"hands": [first, second]}).state
    return {"game": plays.GAME, "hands": [hand for hand in game.notation.write_state(state)["hands"] if hand]}


def _read_hand_string(content: Any) -> Position:
    load_game(mahjong_referee.GAME).insights.is_bare_hand({"hand": content["text"]})
    return {"game": mahjong_referee.GAME, "hand": content["text"]}


PUZZLES = LogFormat(_("table of puzzles"), _PUZZLE_HEADER, _puzzle_rows, _read_puzzle)
HAND_STRINGS = LogFormat(
    _("list of MCR hand strings"),
    re.compile(r'"library"\s*:.*"text"\s*:'),
    functools.partial(json_entries, games_in=each_of),
    _read_hand_string,
)
