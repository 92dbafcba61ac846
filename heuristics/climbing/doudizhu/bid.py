"""Bids, calls, robs and doubles from hand strength."""

from paiju.games.climbing.core.cards import ACE, BIG_JOKER, SMALL_JOKER, TWO, count_of, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.auction import (
    AMOUNT,
    CALL,
    DOUBLE,
    ROB,
    bid_move,
    word_due,
    word_move,
)
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.state import STAKE
from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine
from paiju.heuristics.climbing.doudizhu import parameters as t
from paiju.heuristics.climbing.doudizhu.hand import bombs_in, plays_needed
from paiju.heuristics.climbing.doudizhu.rivals import naturals
from paiju.heuristics.parameters import Values


@compiled
def strength(rules: Rules, hand: int, values: Values) -> float:
    return float(
        values[t.W_BIG_JOKER] * count_of(hand, BIG_JOKER)
        + values[t.W_SMALL_JOKER] * count_of(hand, SMALL_JOKER)
        + values[t.W_TWO] * count_of(hand, TWO)
        + values[t.W_ACE] * count_of(hand, ACE)
        + values[t.W_BOMB] * bombs_in(rules, hand)
        - values[t.W_PLAYS] * plays_needed(rules, hand)
    )


@compiled
def _needed_for(word: int, view: State, values: Values) -> float:
    if word == ROB:
        return float(values[t.ROB_FROM] + values[t.ROB_STEP] * trailing_zeros(view[STAKE]))
    return float(
        values[t.CALL_FROM if word == CALL else t.DOUBLE_FROM if word == DOUBLE else t.REDOUBLE_FROM]
    )


@subroutine
def choose_word(rules: Rules, view: State, values: Values) -> Move:
    hand, word = naturals(rules, view, own_hand(view)), word_due(rules, view)
    score = strength(rules, hand, values)
    if hand != own_hand(view):
        score += values[t.W_WILD] * size(own_hand(view) - hand)
    if word != AMOUNT:
        return word_move(word) if score >= _needed_for(word, view, values) else PASS_MOVE
    for amount, threshold in ((3, t.BID_3), (2, t.BID_2), (1, t.BID_1)):
        if amount > view[STAKE] and score >= values[threshold]:
            return bid_move(amount)
    return PASS_MOVE
