"""Declaring: name the suit that the hand is longest in, once that is long enough for the cards dealt."""

from paiju.games.kernel import NOBODY, Move, MoveList, State, move_at
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.dealing import list_declarations
from paiju.games.shengji.core.order import LANE, NO_TRUMP, lane_slots, level_suit
from paiju.games.shengji.core.rules import Rules, same_team
from paiju.games.shengji.core.state import DECLARED, DECLARER, TURN, cards_at, own_hand
from paiju.games.two_decks.cards import NO_CARDS, SLOTS, Cards, kinds, size, within
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji import parameters


@compiled
def _edge(view: State, values: Values, cards: Cards) -> float:
    """How much longer than average the hand is in the suit that these cards name."""
    suit, hand = level_suit(kinds(cards)), own_hand(view)
    if suit == NO_TRUMP:
        return float(values[parameters.NO_TRUMP_EDGE])
    return size(within(hand, lane_slots(suit))) - size(hand) * LANE / SLOTS


@compiled
def _edge_needed(view: State, values: Values, cards: Cards) -> float:
    standing = cards_at(view, DECLARED)
    if view[DECLARER] == NOBODY:
        return float(
            values[parameters.DECLARE_EDGE] - values[parameters.DECLARE_HASTE] * size(own_hand(view))
        )
    if kinds(cards) == kinds(standing):
        return float(values[parameters.REINFORCE_EDGE])
    margin = (
        parameters.OVERRIDE_PARTNER if same_team(view[TURN], view[DECLARER]) else parameters.OVERRIDE_RIVAL
    )
    return _edge(view, values, standing) + float(values[margin])


@subroutine
def choose_declaration(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    """The best declaration, or a pass. A pair comes after its single in the list, and so wins a tie."""
    best, best_surplus = NO_CARDS, 0.0
    for index in range(1, list_declarations(rules, view, scratch)):
        cards = move_at(scratch, index)
        surplus = _edge(view, values, cards) - _edge_needed(view, values, cards)
        if surplus >= best_surplus:
            best, best_surplus = cards, surplus
    return best
