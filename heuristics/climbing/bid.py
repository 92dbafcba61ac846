"""Bidding from hand strength."""

from paiju.games.climbing.cards import ACE, BIG_JOKER, SMALL_JOKER, TWO, count_of
from paiju.games.climbing.plays import PASS_MOVE
from paiju.games.climbing.referee import bid_move
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import STAKE
from paiju.games.jit import compiled
from paiju.games.kernel import Move, State
from paiju.heuristics.climbing import thresholds as t
from paiju.heuristics.climbing.hand import bombs_in, plays_needed
from paiju.heuristics.climbing.table import own_hand
from paiju.heuristics.parameters import Values


@compiled
def strength(rules: Rules, hand: int, values: Values) -> float:
    return float(
        values[t.W_BIG_JOKER] * count_of(hand, BIG_JOKER)
        + values[t.W_SMALL_JOKER] * count_of(hand, SMALL_JOKER)
        + values[t.W_TWO] * count_of(hand, TWO)
        + values[t.W_ACE] * count_of(hand, ACE)
        + values[t.W_BOMB] * bombs_in(hand)
        - values[t.W_PLAYS] * plays_needed(rules, hand)
    )


@compiled
def choose_bid(rules: Rules, view: State, values: Values) -> Move:
    score = strength(rules, own_hand(view), values)
    for amount, threshold in ((3, t.BID_3), (2, t.BID_2), (1, t.BID_1)):
        if amount > view[STAKE] and score >= values[threshold]:
            return bid_move(amount)
    return PASS_MOVE
