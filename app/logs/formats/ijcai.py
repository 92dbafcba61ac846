"""The `data.txt` of the IJCAI mahjong competitions, with one event on each line."""

import re
from collections.abc import Iterator

from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.logs.entries import Entry, LogFormat
from paiju.logs.logged_game import LoggedGame
from paiju.logs.mahjong_table import MahjongTable
from paiju.logs.source import Source
from paiju.tournaments.bots.botzone.mahjong_tiles import NAMES, SEATS

_MOST_LINES = 2000
_SEATS = {str(seat): seat for seat in range(SEATS)}
_LOST_CLAIMS = {"PENG": "pung", "GANG": "kong", "HU": "win"}

Lines = list[tuple[int, str]]


def _entries(source: Source) -> Iterator[Entry]:
    lines: Lines = []
    for number, line in enumerate(source.lines(), 1):
        if lines and (line.lstrip().upper().startswith("MATCH") or len(lines) == _MOST_LINES):
            yield Entry(lines[0][0], lines)
            lines = []
        if line.strip():
            lines.append((number, line.strip()))
    yield Entry(lines[0][0], lines)


def _read(lines: Lines) -> LoggedGame:
    table, wind, scores, personal = MahjongTable(has_own_walls=True), 0, None, {}
    for number, line in lines:
        try:
            match line.upper().split():
                case ["MATCH", *_id]:
                    personal["id"] = line.partition(" ")[2]
                case ["WIND", digit]:
                    wind = _SEATS[digit]
                case ["PLAYER", *_event]:
                    first, *lost = line.upper().split("IGNORE")
                    _note_event(table, first.split(), lost)
                case ["SCORE", *gains]:
                    scores = list(map(int, gains))
                case ["FAN" | "HUANG", *_fans]:
                    pass
                case _:
                    raise ValueError
        except (KeyError, ValueError):
            raise InputError(
                _("cannot read line {number}, {line}. Restore it.", number=number, line=quote(line))
            ) from None
    if scores is None:
        raise InputError(
            _("it stops at line {number} without its score. Restore the rest.", number=lines[-1][0])
        )
    return table.logged(wind, scores, personal)


def _note_event(table: MahjongTable, words: list[str], lost: list[str]) -> None:
    for _player, other, verb, code in map(str.split, lost):
        if verb == "CHI":
            table.chow(_SEATS[other], NAMES[code])
        else:
            table.claim(_SEATS[other], _LOST_CLAIMS[verb])
    _player, digit, verb, *codes = words
    seat = _SEATS[digit]
    match verb, [NAMES[code] for code in codes]:
        case "DEAL", tiles:
            table.hands[seat] = tiles
        case "DRAW", [tile]:
            table.draw(seat, tile)
        case "PLAY", [tile]:
            table.discard(seat, tile)
        case "CHI", [tile]:
            table.chow(seat, tile)
        case "PENG", [tile]:
            table.claim(seat, f"pung {tile}")
        case "GANG" | "ANGANG" | "BUGANG", [tile]:
            table.kong(seat, tile)
        case "HU", [_tile]:
            table.win(seat)
        case _:
            raise ValueError


FORMAT = LogFormat(_("IJCAI mahjong data"), re.compile(r"(?im)^\s*Player\s+\d\s+Deal\b"), _entries, _read)
