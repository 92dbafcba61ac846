"""Botzone's logs of Chinese-Standard-Mahjong."""

import re
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.logs.entries import LogFormat
from paiju.logs.formats import botzone_log
from paiju.logs.formats.botzone_log import Fields, final_scores, log_of
from paiju.logs.formats.botzone_mahjong_writer import WALL_TILES, write
from paiju.logs.logged_game import LoggedGame
from paiju.logs.mahjong_table import FLOWER, MahjongTable
from paiju.tournaments.bots.botzone.mahjong_tiles import NAMES, SEATS

_CLAIMS = {"PENG": "pung", "GANG": "kong", "HU": "win"}
_ENDINGS = ("HU", "HUANG")


def _read(content: Any) -> LoggedGame:
    log = log_of(content)
    scores, events = final_scores(log, SEATS), [entry["output"]["display"] for entry in log[::2]]
    table = MahjongTable(has_own_walls=isinstance(events[0].get("tileCnt", []), list))
    table.hands = [[NAMES[code] for code in hand if code in NAMES] for hand in events[1]["hand"]]
    table.dealt_flowers = list(map(int, log[2]["output"]["content"]["0"].split()[1 : 1 + SEATS]))
    # A program's fault ends the hand at once, with scores that no rule gives.
    is_played_out = events[-1]["action"] in _ENDINGS
    for number in range(2, len(events) - (not is_played_out)):
        _note_lost_claims(table, log[2 * number - 1], events[number])
        _note_event(table, events[number])
    if isinstance(content, dict) and isinstance(content.get("initdata"), dict):
        _finish_walls(table, content["initdata"].get("walltiles", "").split())
    return table.logged(events[0]["quan"], scores if is_played_out else None, botzone_log.personal(content))


def _note_lost_claims(table: MahjongTable, answers: Fields, event: Fields) -> None:
    for seat in set(range(SEATS)) - {event.get("player")} if event["action"] in (*_CLAIMS, "CHI") else ():
        word, *codes = str(answers.get(str(seat), {}).get("response", "")).split() or [""]
        if word == "CHI":
            table.chow(seat, NAMES[codes[0]])
        elif word in _CLAIMS:
            table.claim(seat, _CLAIMS[word])


def _note_event(table: MahjongTable, event: Fields) -> None:
    action, seat = event["action"], event.get("player", 0)
    match action:
        case "DRAW" | "BUHUA":
            table.draw(seat, NAMES[event["tile"]] if action == "DRAW" else FLOWER)
        case "GANG" | "BUGANG":
            table.kong(seat, NAMES[event["tile"]] if table.has_drawn else "")
        case "PENG":
            table.claim(seat, "pung")
        case "CHI":
            table.chow(seat, NAMES[event["tileCHI"]])
        case "HU":
            table.win(seat)
        case _ if action not in ("PLAY", "HUANG"):
            raise ValueError
    if action in ("PLAY", "PENG", "CHI"):
        table.discard(seat, NAMES[event["tile"]])


def _finish_walls(table: MahjongTable, codes: list[str]) -> None:
    """With the tiles that were never drawn, which other players of this deal would reach."""
    for seat in range(SEATS if len(codes) == SEATS * WALL_TILES else 0):
        own = [NAMES[code] for code in reversed(codes[seat * WALL_TILES : (seat + 1) * WALL_TILES])]
        wall = own[len(table.hands[seat]) :]
        if wall[: len(table.walls[seat])] != table.walls[seat]:
            raise InputError(_("seat {seat} draws other tiles than its wall in initdata has.", seat=seat))
        table.walls[seat] = wall


FORMAT = LogFormat(
    _("Botzone's mahjong log"), re.compile('"quan"|"walltiles"'), botzone_log.entries, _read, write
)
