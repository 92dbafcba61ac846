"""Bids, calls, robs and doubles from hand strength."""

from paiju.games.climbing.core.cards import ACE, BIG_JOKER, SMALL_JOKER, TWO, count_of, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.auction import (
    AMOUNT,
    CALL,
    DOUBLE,
    ROB,
    amount_bid,
    bid_type_due,
    worded_bid,
)
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.state import STAKE
from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine
from paiju.heuristics.climbing.doudizhu import parameters as p
from paiju.heuristics.climbing.doudizhu.hand import bombs_in, plays_needed
from paiju.heuristics.climbing.doudizhu.rivals import naturals
from paiju.heuristics.parameters import Values


@compiled
def strength(rules: Rules, hand: int, values: Values) -> float:
    return float(
        values[p.W_BIG_JOKER] * count_of(hand, BIG_JOKER)
        + values[p.W_SMALL_JOKER] * count_of(hand, SMALL_JOKER)
        + values[p.W_TWO] * count_of(hand, TWO)
        + values[p.W_ACE] * count_of(hand, ACE)
        + values[p.W_BOMB] * bombs_in(rules, hand)
        - values[p.W_PLAYS] * plays_needed(rules, hand)
    )


@compiled
def _needed_for(bid_type: int, view: State, values: Values) -> float:
    if bid_type == ROB:
        return float(values[p.ROB_FROM] + values[p.ROB_STEP] * trailing_zeros(view[STAKE]))
    return float(
        values[p.CALL_FROM if bid_type == CALL else p.DOUBLE_FROM if bid_type == DOUBLE else p.REDOUBLE_FROM]
    )


@subroutine
def choose_bid(rules: Rules, view: State, values: Values) -> Move:
    hand, bid_type = naturals(rules, view, own_hand(view)), bid_type_due(rules, view)
    score = strength(rules, hand, values)
    if hand != own_hand(view):
        score += values[p.W_WILD] * size(own_hand(view) - hand)
    if bid_type != AMOUNT:
        return worded_bid(bid_type) if score >= _needed_for(bid_type, view, values) else PASS_MOVE
    for amount, threshold in ((3, p.BID_3), (2, p.BID_2), (1, p.BID_1)):
        if amount > view[STAKE] and score >= values[threshold]:
            return amount_bid(amount)
    return PASS_MOVE
