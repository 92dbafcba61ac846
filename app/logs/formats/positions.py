"""Lists of positions that show no whole game: puzzles of two hands, and MCR calculators' hand strings."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from paiju.games.catalog import game_specs, load_game
from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.games.text.parsing import decode
from paiju.logs.entries import Entry, LogFormat, Position, each_of, json_entries
from paiju.logs.source import Source
from paiju.tournaments.bots import plays
from paiju.tournaments.bots.botzone import mahjong_referee
from paiju.tournaments.inputs.position_table import ID, NAME, WINS, position_entries

_PUZZLE_HEADER = re.compile(r'(?i)\A\W*first"?[\t,;]"?second\b')


def _puzzle_rows(source: Source) -> Iterator[Entry]:
    return (Entry(None, row) for row in position_entries(load_game(plays.GAME), decode(source.data())))


def _read_puzzle(row: tuple[str, dict[str, Any]]) -> Position:
    place, cells = row
    fields = {name: cell for name, cell in cells.items() if cell and name not in (NAME, ID, WINS)}
    listed = game_specs()[plays.GAME].listed_options
    options = {each.name: fields.pop(each.name) for each in listed if each.name in fields}
    try:
        game = load_game(plays.GAME, options)
        hands = game.notation.write_state(game.read_open_position(fields).state)["hands"]
    except InputError as error:
        raise error.at(place) from None
    rules = {"options": options} if options else {}
    return {"game": plays.GAME, **rules, **fields, "hands": [hand for hand in hands if hand]}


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
