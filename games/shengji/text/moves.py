"""The checked way from a typed action to a move, with a code and a sentence for each refusal."""

import re

from paiju.games.errors import IllegalMoveError
from paiju.games.kernel import Move, State
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.cards import Cards, doubled, kinds, minus, size, within
from paiju.games.shengji.core.declaring import strength_of
from paiju.games.shengji.core.referee import ACTIONS, fault_of, is_leading
from paiju.games.shengji.core.rules import KITTY_SIZE, Rules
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
from paiju.games.shengji.text.notation import COPIES, Layout, Names, as_text, read_names
from paiju.games.text.values import tidy

PASS = "pass"
_VERBS = {
    **dict.fromkeys((PASS, "p", "-", "过", "不亮", "不要"), PASS),
    **dict.fromkeys(("declare", "亮主", "反主", "加固"), "declare"),
    **dict.fromkeys(("bury", "扣底"), "bury"),
    **dict.fromkeys(("play", "出牌"), "play"),
}
_VERB = re.compile("|".join(sorted(_VERBS, key=len, reverse=True)), re.IGNORECASE)


def read_action(rules: Rules, view: State, given: object) -> Move:
    """Cards, with or without a verb before them; or a pass."""
    text, accepted = tidy(as_text("the move", given)), ACTIONS[int(view[PHASE])]
    found = _VERB.match(text)
    verb = _VERBS[found.group().lower()] if found else accepted[0]
    names = read_names("the move", text[found.end() :] if found else text)
    if verb == PASS and names:
        raise IllegalMoveError("bad_declaration", "a pass shows no cards. Give one or the other.")
    if verb not in accepted:
        raise IllegalMoveError(
            "wrong_phase", f"you cannot {verb} now; it is time to {' or '.join(accepted)}."
        )
    if found and verb == "declare" and not names:
        raise IllegalMoveError("bad_declaration", "a declaration shows cards. Name them, or pass.")
    return check_names(rules, view, names)


def check_names(rules: Rules, view: State, names: Names) -> Cards:
    """The cards, if the seat to act may use them."""
    cards = Layout.of(view).cards(names)
    for name, copies in names.most_common(1):
        if copies > COPIES:
            raise IllegalMoveError("not_in_hand", f"no hand holds {name} {copies} times. Correct the cards.")
    if (fault := fault_of(rules, view, cards)) != faults.LEGAL:
        raise IllegalMoveError(faults.CODES[fault], _explain(fault, view, cards))
    return cards


def _explain(fault: int, view: State, cards: Cards) -> str:
    layout, hand = Layout.of(view), own_hand(view)
    if fault == faults.NOT_IN_HAND:
        return f"the hand lacks {layout.write(minus(cards, hand))}. Choose from {layout.write(hand)}."
    if fault == faults.MIXED_LEAD:
        return "a lead is from one side suit, or all trumps; level cards are trumps. Lead from one group."
    if fault == faults.WRONG_COUNT:
        return _explain_count(view, size(cards))
    if fault >= faults.BAD_DECLARATION:
        return _explain_declaration(fault, view, cards)
    suited, group = within(hand, int(view[LED_GROUP])), layout.group_name(int(view[LED_GROUP]))
    if fault == faults.MUST_FOLLOW_SUIT:
        return f"{group} were led, so play from {layout.write(suited)} before any other card."
    held = layout.write(within(suited, doubled(suited)))
    if fault == faults.MUST_PLAY_TRACTOR:
        return f"a tractor was led and the hand holds one in {group}, so play it, from {held}."
    return f"each pair led must be met with a pair of {group} while the hand has one, so play from {held}."


def _explain_count(view: State, given: int) -> str:
    if view[PHASE] == BURYING:
        return f"the banker buries {KITTY_SIZE} cards, not {given}."
    if is_leading(view):
        return "a lead needs at least one card."
    return f"the lead has {size(led_cards(view))} cards, so play as many, not {given}."


def _explain_declaration(fault: int, view: State, cards: Cards) -> str:
    layout, standing = Layout.of(view), cards_at(view, DECLARED)
    if not (kinds(cards) and strength_of(cards)):
        return "declare with one level card, two identical level cards, or two identical jokers."
    if fault == faults.DECLARATION_TOO_WEAK:
        return f"{layout.write(cards)} is no stronger than {layout.write(standing)}. Show more, or pass."
    if view[DECLARER] == view[TURN]:
        return f"your own {layout.write(standing)} stands, and you may only reinforce a single with its twin."
    return f"under these rules seat {view[TURN]} may not override seat {view[DECLARER]}, so it must pass."
