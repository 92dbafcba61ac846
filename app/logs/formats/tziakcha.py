"""Records and sessions of 雀渣 (tziakcha), as the site packs them or as tools unpack them."""

import base64
import binascii
import functools
import re
import zlib
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.files import MAX_BYTES, parse_object
from paiju.games.text.messages import _
from paiju.logs.entries import LogFormat, each_of, json_entries
from paiju.logs.logged_game import LoggedGame
from paiju.logs.mahjong_table import FLOWER, MahjongTable
from paiju.tournaments.bots.botzone.mahjong_tiles import SEATS

_KINDS = [*(f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)), *(f"{rank}z" for rank in "1234765")]
_KINDS += [FLOWER] * 2
_COPIES, _WALL, _DICE, _ROUNDS_OF_FOUR = 4, 144, 4, 3
_START, _FLOWER, _DISCARD, _CHOW, _PUNG, _KONG, _WIN, _DRAW, _PASS, _DECLINED = range(10)
_SEAT_SHIFT, _TYPE_MASK, _TILE_MASK, _KIND_MASK = 4, 15, 255, 63
_USUAL_BASE = 8


def _games_in(value: Any) -> list[Any]:
    return [
        game
        for each in each_of(value)
        for game in (each.get("records", [each]) if isinstance(each, dict) else [each])
    ]


def _unpacked(script: str) -> dict[str, Any]:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.b64decode(script), MAX_BYTES + 1)
        if len(data) <= MAX_BYTES and not unpacker.eof:
            raise zlib.error
    except (binascii.Error, zlib.error):
        raise InputError(_("its script is cut short or damaged. Download the record again.")) from None
    return parse_object(data if len(data) > MAX_BYTES else data.replace(b"\0", b""))


def _tile(word: int) -> str:
    return _KINDS[(word & _TILE_MASK) // _COPIES]


def _dealt(step: dict[str, Any]) -> list[list[str]]:
    """East has 14 tiles. The dice say where the wall is broken."""
    wall = [_tile(number) for number in bytes.fromhex(step["w"])]
    dice = [step["d"] >> _SEAT_SHIFT * die & _TYPE_MASK for die in range(_DICE)]
    first = (_WALL // SEATS * ((1 - dice[0] - dice[1]) % SEATS) + 2 * sum(dice)) % _WALL
    tiles, hands = iter(wall[first:] + wall[:first]), [list[str]() for _seat in range(SEATS)]
    for count in (*[_COPIES] * _ROUNDS_OF_FOUR, 1):
        for hand in hands:
            hand += [next(tiles) for _tile_number in range(count)]
    hands[0].append(next(tiles))
    return hands


def _read(content: dict[str, Any]) -> LoggedGame:
    step = _unpacked(content["script"]) if "script" in content else content.get("step", content)
    rules, table = step.get("g", {}), MahjongTable(has_own_walls=False)
    if rules.get("b", _USUAL_BASE) != _USUAL_BASE:
        raise InputError(_("its table plays with a base of {base}, and MCR's is 8.", base=rules["b"]))
    actions = [(code >> _SEAT_SHIFT & SEATS - 1, code & _TYPE_MASK, word) for code, word, *_time in step["a"]]
    start, table.hands = [action for _seat, action, _word in actions].index(_START), _dealt(step)
    for seat, action, word in actions[:start]:
        if action == _FLOWER:
            table.hands[seat].remove(FLOWER)
            table.hands[seat].append(_tile(word))
            table.dealt_flowers[seat] += 1
    table.draw(0, table.hands[0].pop())
    for seat, action, word in actions[start + 1 :]:
        _note_action(table, seat, action, word)
    personal = {"id": content.get("id"), "players": step.get("p")}
    options = {"minimum": rules.get("l"), "extras": bool(rules.get("bl"))}
    return table.logged(step["i"] // SEATS % SEATS, step["s"], personal, **options)


def _note_action(table: MahjongTable, seat: int, action: int, word: int) -> None:
    if action in (_DRAW, _FLOWER):
        table.draw(seat, _tile(word))
    elif action == _DISCARD:
        table.discard(seat, _tile(word))
    elif action in (_PASS, _DECLINED) or not word:
        return
    elif action == _CHOW:
        table.chow(seat, _KINDS[word & _KIND_MASK])
    elif action == _PUNG:
        table.claim(seat, "pung")
    elif action == _KONG:
        table.kong(seat, _KINDS[word & _KIND_MASK])
    elif action == _WIN:
        table.win(seat)
    else:
        raise ValueError


FORMAT = LogFormat(
    _("tziakcha record"),
    re.compile(r'"(script|sessionId|step)"\s*:|"w"\s*:\s*"[0-9a-fA-F]{8}'),
    functools.partial(json_entries, games_in=_games_in),
    _read,
)
