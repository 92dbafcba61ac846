"""A finished record of MCR as Botzone's judge would have logged it."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from paiju.games.errors import InputError
from paiju.games.record import Record, first_state, trail_of
from paiju.games.text.messages import _
from paiju.logs.formats.botzone_log import Fields, answers, finish, request
from paiju.tournaments.bots.botzone.mahjong_referee import RULES
from paiju.tournaments.bots.botzone.mahjong_tiles import CODES, PASS, SEATS, WINDS, each_tile

WALL_TILES = 34
"""In a seat's own wall, with those that it is dealt."""


class _Turn(NamedTuple):
    table: Fields
    """Before it."""
    seat: int
    action: str
    """Empty for a discard."""
    tiles: list[str]


class _Event(NamedTuple):
    """What the judge shows and tells every seat, and the answers that led to it."""

    responses: Mapping[int, str]
    display: Fields
    news: str


def write(record: Record) -> Fields:
    game, start = first_state(record)
    table = game.notation.write_state(start)
    options = dict(RULES[0], reverse=[False])
    if table["dealer"] or any(game.options[name] not in values for name, values in options.items()):
        raise InputError(_("Botzone's mahjong has other rules. Play the game with --rule preset=botzone."))
    hands, walls = _dealt(table)
    wind = WINDS.index(table["round_wind"])
    log = [
        request({seat: f"0 {seat} {wind}" for seat in range(SEATS)}, {"action": "INIT", "quan": wind}),
        answers(dict.fromkeys(range(SEATS), PASS)),
        request(
            {seat: " ".join(["1 0 0 0 0", *hand]) for seat, hand in enumerate(hands)},
            {"action": "DEAL", "hand": hands},
        ),
    ]
    left = [len(wall) for wall in walls]
    for entry in log[::2]:
        entry["output"]["display"]["tileCnt"] = list(left)
    for responses, display, news in _events(record):
        told = dict.fromkeys(range(SEATS), f"3 {display.get('player')} {news}")
        if display["action"] == "DRAW":
            told[display["player"]] = f"2 {display['tile']}"
            left[display["player"]] -= 1
        display["tileCnt"] = list(left)
        log.append(answers(dict.fromkeys(range(SEATS), PASS) | dict(responses)))
        log.append(request(told, display) if news else finish(record.payoffs or [], display))
    tiles = (code for hand, wall in zip(hands, walls, strict=True) for code in reversed(hand + wall))
    return {"initdata": {"quan": wind, "walltiles": " ".join(tiles)}, "log": log}


def _dealt(table: Fields) -> tuple[list[list[str]], list[list[str]]]:
    """Each seat's 13 tiles and its draws, from the table after the dealer's first."""
    hands = [[CODES[tile] for tile in each_tile(hand)] for hand in table["hands"]]
    rest = (CODES[tile] for tile in each_tile(table["wall"]))
    walls = [list(itertools.islice(rest, count)) for count in table["walls"]]
    hands[0].remove(CODES[table["drawn"]])
    walls[0].insert(0, CODES[table["drawn"]])
    return hands, walls


def _turns(record: Record) -> Iterator[_Turn]:
    game, trail = trail_of(record)
    for (state, _move), turn in zip(trail, record.turns, strict=True):
        action = re.match("[a-z]*", turn.move)
        assert action is not None
        yield _Turn(
            game.notation.write_state(state),
            turn.seat,
            action[0],
            [CODES[tile] for tile in each_tile(turn.move)],
        )


def _events(record: Record) -> Iterator[_Event]:
    claims: dict[int, _Turn] = {}
    end = record.state
    for turn in _turns(record):
        if turn.table["decision"] == "claim":
            claims |= {} if turn.action == "pass" else {turn.seat: turn}
            continue
        responses, claim, claims = _responses(claims), claims.get(turn.seat), {}
        if claim and claim.action != "kong":
            yield _melded(claim, turn.tiles[0], responses)
            continue
        if claim:
            yield _Event(responses, {"action": "GANG", "player": turn.seat, "tile": claim.tiles[0]}, "GANG")
        drawn = {"action": "DRAW", "player": turn.seat, "tile": CODES[turn.table["drawn"]]}
        yield _Event({}, drawn, "DRAW")
        if turn.action != "win":
            yield _own_move(turn)
    if end.get("winner") is None:
        yield _Event({}, {"action": "HUANG", "score": record.payoffs}, "")
    else:
        yield _Event(_responses(claims) | {end["winner"]: "HU"}, _win(end, record.payoffs), "")


def _responses(claims: Mapping[int, _Turn]) -> dict[int, str]:
    """A chow or a pung names its discard too. For one that loses, any other tile of the hand does."""
    responses = {}
    for seat, claim in claims.items():
        held = [CODES[tile] for tile in each_tile(claim.table["hands"][seat])]
        spare = next((code for code in held if code not in claim.tiles), held[0])
        words = {"win": "HU", "kong": "GANG", "pung": f"PENG {spare}"}
        responses[seat] = words.get(claim.action) or f"CHI {claim.tiles[1]} {spare}"
    return responses


def _melded(claim: _Turn, discard: str, responses: dict[int, str]) -> _Event:
    is_chow = claim.action == "chow"
    news = f"CHI {claim.tiles[1]} {discard}" if is_chow else f"PENG {discard}"
    display = {"action": news.split()[0], "player": claim.seat, "tile": discard}
    return _Event(
        responses | {claim.seat: news}, display | ({"tileCHI": claim.tiles[1]} if is_chow else {}), news
    )


def _own_move(turn: _Turn) -> _Event:
    tile, action = turn.tiles[0], "PLAY"
    if turn.action:
        held = [CODES[each] for each in each_tile(turn.table["hands"][turn.seat])]
        action = "BUGANG" if held.count(tile) == 1 else "GANG"
    news = action if action == "GANG" else f"{action} {tile}"
    return _Event(
        {turn.seat: f"{action} {tile}"}, {"action": action, "player": turn.seat, "tile": tile}, news
    )


def _win(end: Fields, payoffs: list[int] | None) -> Fields:
    parts = [part for part in end["parts"] if part["unit"] == "fan"]
    return {
        "action": "HU",
        "player": end["winner"],
        "fan": [{"name": part["chinese"], "value": part["value"], "cnt": part["count"]} for part in parts],
        "fanCnt": sum(part["value"] * part["count"] for part in parts),
        "score": payoffs,
    }
