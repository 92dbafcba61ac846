"""A sentence for each reason to refuse a move."""

from paiju.games.kernel import NOBODY, State
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.cards import Cards, doubled, kinds, minus, size, within
from paiju.games.shengji.core.dealing import strength_of
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import KITTY_SIZE
from paiju.games.shengji.core.state import (
    BURYING,
    DECLARED,
    DECLARER,
    LED_GROUP,
    PHASE,
    TURN,
    cards_at,
    led_cards,
    own_hand,
)
from paiju.games.shengji.text.cards import CardOrder
from paiju.games.text.plurals import counted


def explain_fault(fault: int, view: State, cards: Cards) -> str:
    order, hand = CardOrder.of(view), own_hand(view)
    if fault == faults.NOT_IN_HAND:
        return f"the hand lacks {order.write(minus(cards, hand))}. Choose from {order.write(hand)}."
    if fault == faults.MIXED_LEAD:
        return "a lead is from one side suit, or all trumps; level cards are trumps. Lead from one group."
    if fault == faults.WRONG_COUNT:
        return _explain_count(view, size(cards))
    if fault >= faults.BAD_DECLARATION:
        return _explain_declaration(fault, view, cards)
    suited, group = within(hand, int(view[LED_GROUP])), order.group_name(int(view[LED_GROUP]))
    if fault == faults.MUST_FOLLOW_SUIT:
        return f"{group} were led, so play from {order.write(suited)} before any other card."
    held = order.write(within(suited, doubled(suited)))
    if fault == faults.MUST_PLAY_TRACTOR:
        return f"a tractor was led and the hand holds one in {group}, so play it, from {held}."
    return f"each pair led must be met with a pair of {group} while the hand has one, so play from {held}."


def _explain_count(view: State, given: int) -> str:
    if view[PHASE] == BURYING:
        return f"the banker buries {KITTY_SIZE} cards, not {given}."
    if is_leading(view):
        return "a lead needs at least one card."
    return f"the lead has {counted(size(led_cards(view)), 'card')}, so play as many, not {given}."


def _explain_declaration(fault: int, view: State, cards: Cards) -> str:
    order, standing = CardOrder.of(view), cards_at(view, DECLARED)
    if not (kinds(cards) and strength_of(cards)):
        return "declare with one level card, two identical level cards, or two identical jokers."
    if fault == faults.DECLARATION_TOO_WEAK:
        return f"{order.write(cards)} is no stronger than {order.write(standing)}. Show more, or pass."
    if view[DECLARER] == NOBODY:
        return "under these rules the first declaration is one level card. Show one, or pass."
    if view[DECLARER] == view[TURN]:
        return f"your own {order.write(standing)} stands, and you may only reinforce a single with its twin."
    return f"under these rules seat {view[TURN]} may not override seat {view[DECLARER]}, so it must pass."
