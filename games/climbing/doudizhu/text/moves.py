"""Bids, calls, robs and doubles as text."""

import re

from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE, length_of, rank_of
from paiju.games.climbing.core.state import BIDDING, DOUBLING, PHASE, TURN
from paiju.games.climbing.doudizhu.core.auction import (
    AMOUNT,
    CALL,
    DOUBLE,
    REDOUBLE,
    ROB,
    amount_bid,
    bid_type_due,
    worded_bid,
)
from paiju.games.climbing.doudizhu.core.rules import TOP_BID, Rules
from paiju.games.climbing.doudizhu.core.state import DOUBLED, LANDLORD, STAKE
from paiju.games.climbing.text.cards import PASS_TEXT, as_text, is_pass
from paiju.games.errors import IllegalMoveError, InputError, quote
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.text.messages import _, sentences, term

WORDS = {CALL: "call", ROB: "rob", DOUBLE: "double", REDOUBLE: "redouble"}
_NO_BIDS = {"0", "不叫", "不抢", "不搶", "不加", "不加倍"}
_DOUBLES = {"DOUBLE", "加倍"}
_SPELLINGS = {
    CALL: {"CALL", "叫", "叫地主"},
    ROB: {"ROB", "抢", "抢地主", "搶", "搶地主"},
    DOUBLE: _DOUBLES,
    REDOUBLE: {"REDOUBLE", "再加倍", "反加倍", *_DOUBLES},
}
_BID = re.compile(r"(?:BID|叫)?\s*([0-9一二两三])\s*分?")
_CHINESE_DIGITS = {"一": "1", "二": "2", "两": "2", "三": "3"}
_A_BID = _("a bid")


def is_no_bid(value: object) -> bool:
    text = as_text(_A_BID, value)
    return is_pass(text) or text in _NO_BIDS


def kind_of_word(value: object) -> int | None:
    """The kind of bid or double that a word belongs to, if it cannot be taken for cards or a plain pass."""
    text = as_text(_A_BID, value).upper()
    if _BID.fullmatch(text) and len(text) > 1:
        return AMOUNT
    return next((kind for kind, words in _SPELLINGS.items() if text.removeprefix("不") in words), None)


def read_bid(rules: Rules, view: State, value: object) -> Move:
    """The move of the seat to act, before play has begun."""
    if is_no_bid(value):
        return PASS_MOVE
    text, word = as_text(_A_BID, value).upper(), bid_type_due(rules, view)
    if word == AMOUNT:
        return _read_amount(view, text, value)
    if text not in _SPELLINGS[word]:
        raise IllegalMoveError(
            "wrong_phase",
            _(
                "seat {seat} may say {word} or pass here, not {value}.",
                seat=view[TURN],
                word=term(WORDS[word]),
                value=quote(value),
            ),
        )
    return worded_bid(word)


def _read_amount(view: State, text: str, value: object) -> Move:
    match = _BID.fullmatch(text)
    if not match or (amount := int(_CHINESE_DIGITS.get(match[1], match[1]))) > TOP_BID:
        cause = _("cannot read the bid {value}. A bid is pass, 1, 2 or 3.", value=quote(value))
        is_call = text in _SPELLINGS[CALL] | _SPELLINGS[ROB]
        raise InputError(sentences(cause, _("To call and rob, set the option bidding.") if is_call else ""))
    if 0 < amount <= view[STAKE]:
        raise IllegalMoveError(
            "bid_too_low",
            _("a bid of {amount} must be higher than {stake}, or a pass.", amount=amount, stake=view[STAKE]),
        )
    return amount_bid(amount) if amount else PASS_MOVE


def write_bid(shape: int) -> str:
    if shape == NO_SHAPE:
        return PASS_TEXT
    return str(rank_of(shape)) if length_of(shape) == AMOUNT else WORDS[length_of(shape)]


def doubles_said(rules: Rules, view: State) -> list[str]:
    """The turns of the doubling so far."""
    landlord, doubled = int(view[LANDLORD]), int(view[DOUBLED])
    if view[PHASE] == BIDDING or landlord == NOBODY:
        return []
    seats = [(landlord + step) % rules.seats for step in range(1, rules.seats + bool(doubled))]
    return [
        WORDS[REDOUBLE if seat == landlord else DOUBLE] if doubled >> seat & 1 else PASS_TEXT
        for seat in seats[: seats.index(view[TURN]) if view[PHASE] == DOUBLING else None]
    ]
