"""Moves, melds and turns as Chinese players write them, in forms that the readers take back."""

import re

from paiju.games.mahjong.text.tiles import SAID_WINDS, WRITTEN_PIECE, say_tiles
from paiju.games.text.card_words import any_of
from paiju.games.text.messages import Message, spelt, term

SAID_ACTIONS = {
    "pass": "过",
    "discard": "打",
    # 听五万 would say that the hand waits for the tile, which in fact is its discard.
    "ready": "听牌打",
    "win": "胡",
    "chow": "吃",
    "pung": "碰",
    "kong": "杠",
    "exchange": "换",
    "swap": "换张",
    "trade": "换刻",
}
_CONCEALED_KONG = "暗杠"
_WRITTEN = re.compile(
    rf"(?P<seat>\d+:\s*)?(?P<action>{any_of(SAID_ACTIONS)})? ?(?P<tiles>(?:{WRITTEN_PIECE.pattern})*)"
    r"(?P<concealed>c)?(?P<supplier>@\d+)?"
)


def say(text: str) -> Message:
    """Tiles, a move, a meld, a turn, a wind or a plain word, as this family has written it."""
    if text in SAID_WINDS:
        return SAID_WINDS[SAID_WINDS.index(text)]
    found = _WRITTEN.fullmatch(text)
    if not found or not (found["seat"] or found["tiles"]):
        return term(text, "mahjong")
    parts = found.groupdict("")
    word = _CONCEALED_KONG if parts["concealed"] else SAID_ACTIONS.get(parts["action"], "")
    # Players name a pung or a kong by one tile: 碰五万.
    tiles = parts["tiles"][-2:] if parts["action"] in ("pung", "kong") else parts["tiles"]
    return spelt(text, parts["seat"] + word + say_tiles(tiles).in_chinese() + parts["supplier"])
