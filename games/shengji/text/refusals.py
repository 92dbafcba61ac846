"""A sentence for each reason to refuse a move."""

from paiju.games.kernel import NOBODY, State
from paiju.games.shengji.core import faults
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
from paiju.games.text.messages import _, counted, term
from paiju.games.two_decks.cards import Cards, doubled, kinds, minus, size, within


def explain_fault(fault: int, view: State, cards: Cards) -> str:
    order, hand = CardOrder.of(view), own_hand(view)
    if fault == faults.NOT_IN_HAND:
        return _(
            "the hand lacks {missing}. Choose from {hand}.",
            missing=order.say(minus(cards, hand)),
            hand=order.say(hand),
        )
    if fault == faults.MIXED_LEAD:
        return _("a lead is from one side suit, or all trumps; level cards are trumps. Lead from one group.")
    if fault == faults.WRONG_COUNT:
        return _explain_count(view, size(cards))
    if fault >= faults.BAD_DECLARATION:
        return _explain_declaration(fault, view, cards)
    suited, group = within(hand, int(view[LED_GROUP])), term(order.group_name(int(view[LED_GROUP])))
    if fault == faults.MUST_FOLLOW_SUIT:
        return _(
            "{group} were led, so play from {held} before any other card.",
            group=group,
            held=order.say(suited),
        )
    held = order.say(within(suited, doubled(suited)))
    if fault == faults.MUST_PLAY_TRACTOR:
        return _(
            "a tractor was led and the hand holds one in {group}, so play it, from {held}.",
            group=group,
            held=held,
        )
    return _(
        "each pair led must be met with a pair of {group} while the hand has one, so play from {held}.",
        group=group,
        held=held,
    )


def _explain_count(view: State, given: int) -> str:
    if view[PHASE] == BURYING:
        return _("the banker buries {size} cards, not {count}.", size=KITTY_SIZE, count=given)
    if is_leading(view):
        return _("a lead needs at least one card.")
    return _(
        "the lead has {cards}, so play as many, not {count}.",
        cards=counted(size(led_cards(view)), "card"),
        count=given,
    )


def _explain_declaration(fault: int, view: State, cards: Cards) -> str:
    order, standing = CardOrder.of(view), cards_at(view, DECLARED)
    if not (kinds(cards) and strength_of(cards)):
        return _("declare with one level card, two identical level cards, or two identical jokers.")
    if fault == faults.DECLARATION_TOO_WEAK:
        return _(
            "{cards} is no stronger than {standing}. Show more, or pass.",
            cards=order.say(cards),
            standing=order.say(standing),
        )
    if view[DECLARER] == NOBODY:
        return _("under these rules the first declaration is one level card. Show one, or pass.")
    if view[DECLARER] == view[TURN]:
        return _(
            "your own {standing} stands, and you may only reinforce a single with its twin.",
            standing=order.say(standing),
        )
    return _(
        "under these rules seat {seat} may not override seat {declarer}, so it must pass.",
        seat=view[TURN],
        declarer=view[DECLARER],
    )
