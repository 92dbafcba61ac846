"""Moves as text."""

import re
from collections.abc import Sequence

from paiju.games.errors import IllegalMoveError, InputError, quote
from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import COPIES, SET_SIZE
from paiju.games.mahjong.core.moves import (
    ACTIONS,
    CLAIM_CHOW,
    CLAIM_PUNG,
    DISCARD,
    MAKE_KONG,
    PASS,
    TRADE,
    WIN,
    traded_tiles,
)
from paiju.games.mahjong.core.state import EXCHANGING, PHASE, TILE
from paiju.games.mahjong.text.refusals import why_refused
from paiju.games.mahjong.text.spoken import SAID_ACTIONS, say
from paiju.games.mahjong.text.tiles import as_text, listed, read_kinds, write_row
from paiju.games.text.messages import _, listing, sentences

CONCEALED, EXPOSED, ADDED = "concealed", "exposed", "added"
KONG_WORDS = {"angang": CONCEALED, "暗杠": CONCEALED, "暗槓": CONCEALED, "明杠": EXPOSED, "明槓": EXPOSED}
KONG_WORDS |= dict.fromkeys(("bugang", "补杠", "加杠", "補槓", "加槓"), ADDED)
_ALIASES = {
    "pass": "过 過 不要 弃",
    "discard": "play 打 打牌",
    "ready": "declare 报听 報聽 听 聽 听牌",
    "win": "hu 自摸 胡 和",
    "chow": "chi 吃",
    "pung": "peng pong 碰",
    "kong": "gang 杠 槓 " + " ".join(KONG_WORDS),
    "exchange": "换 換 换牌",
}
_WORDS = {alias: word for word, said in SAID_ACTIONS.items() for alias in (word, said)}
_WORDS |= {alias: word for word, aliases in _ALIASES.items() for alias in aliases.split()}
_WORD = re.compile("|".join(sorted(_WORDS, key=len, reverse=True)), re.IGNORECASE | re.ASCII)
_LISTED = 8
_THE_MOVE = _("the move")


def parse_move(text: object) -> tuple[str | None, list[int]]:
    """The move's action word, if it has one, and its tiles."""
    typed = as_text(_THE_MOVE, text)
    found = _WORD.search(typed)
    kinds = read_kinds(_THE_MOVE, _WORD.sub(" ", typed, count=1).strip(" :_"))
    if not found and len(kinds) != 1:
        raise InputError(
            _(
                "{text} is no move. Write a tile to discard, or win, pass, pung, kong 5m or chow 456m.",
                text=quote(text),
            )
        )
    return (_WORDS[found[0].lower()] if found else None), sorted(kinds)


def kong_named(text: object) -> str | None:
    """Which sort of kong the move's word names, if it is that exact."""
    found = _WORD.search(as_text(_THE_MOVE, text))
    return KONG_WORDS.get(found[0].lower()) if found else None


def tiles_named(move: Move) -> list[int]:
    action, kind = move
    if action in (PASS, WIN):
        return []
    if action == CLAIM_CHOW:
        return list(range(kind, kind + SET_SIZE))
    if action == TRADE:
        return listed(traded_tiles(kind))
    return [kind] * {CLAIM_PUNG: SET_SIZE, MAKE_KONG: COPIES}.get(action, 1)


def write_move(move: Move) -> str:
    return " ".join(
        filter(None, ("" if move[0] == DISCARD else ACTIONS[move[0]], write_row(tiles_named(move))))
    )


def _fits(view: State, move: Move, kinds: list[int]) -> bool:
    """A claim may be named without the discard, a pung or kong by one tile, and a win by its tile."""
    tiles = tiles_named(move)
    if move[0] in (CLAIM_PUNG, MAKE_KONG):
        return set(kinds) <= set(tiles) and len(kinds) <= len(tiles)
    if move[0] == CLAIM_CHOW and sorted([*kinds, view[TILE]]) == tiles:
        return True
    return kinds in ([], tiles) or (move[0] == WIN and kinds == [view[TILE]])


def read_move(rules: Rules, view: State, legal: Sequence[Move], text: object) -> Move:
    word, kinds = parse_move(text)
    word = word or ("exchange" if view[PHASE] == EXCHANGING else "discard")
    fitting = [move for move in legal if ACTIONS[move[0]] == word and _fits(view, move, kinds)]
    if len(fitting) > 1:
        raise InputError(
            _(
                "{text} could be several moves. Choose from: {moves}.",
                text=quote(text),
                moves=_some(fitting),
            )
        )
    if not fitting:
        code, cause = why_refused(rules, view, legal, word, kinds)
        raise IllegalMoveError(code, sentences(cause, _("Choose from: {moves}.", moves=_some(legal))))
    return fitting[0]


def _some(moves: Sequence[Move]) -> str:
    said = [say(write_move(move)) for move in moves[:_LISTED]]
    return listing([*said, "…"] if len(moves) > _LISTED else said)
