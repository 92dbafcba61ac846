"""The checked way from typed text to a legal move."""

import re

from paiju.games.errors import IllegalMoveError
from paiju.games.kernel import Move, State
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.referee import fault_of
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import (
    BURYING,
    DEALING,
    DECLARING,
    PHASE,
    PLAYING,
    SETTLED,
)
from paiju.games.shengji.text.cards import CardOrder
from paiju.games.shengji.text.refusals import explain_fault
from paiju.games.text.messages import _, listing, term
from paiju.games.text.values import tidy
from paiju.games.two_decks.cards import Cards
from paiju.games.two_decks.names import COPIES, Names, as_text, read_names, say

ACTIONS = {
    DEALING: ("declare", "pass"),
    DECLARING: ("declare", "pass"),
    BURYING: ("bury",),
    PLAYING: ("play",),
    SETTLED: (),
}
"""What each phase accepts. Cards alone are taken as the first."""


PASS = "pass"
_VERBS = {
    **dict.fromkeys((PASS, "p", "-", "过", "不亮", "不要", "不叫", "不反"), PASS),
    **dict.fromkeys(("declare", "亮主", "反主", "加固"), "declare"),
    **dict.fromkeys(("bury", "扣底"), "bury"),
    **dict.fromkeys(("play", "出牌"), "play"),
}
_VERB = re.compile("|".join(sorted(_VERBS, key=len, reverse=True)), re.IGNORECASE)
_THE_MOVE = _("the move")


def read_action(rules: Rules, view: State, given: object) -> Move:
    """Cards, with or without a verb before them; or a pass."""
    text, accepted = tidy(as_text(_THE_MOVE, given)), ACTIONS[int(view[PHASE])]
    found = _VERB.match(text)
    verb = _VERBS[found.group().lower()] if found else accepted[0]
    names = read_names(_THE_MOVE, text[found.end() :] if found else text)
    if verb == PASS and names:
        raise IllegalMoveError("bad_declaration", _("a pass shows no cards. Give one or the other."))
    if verb not in accepted:
        raise IllegalMoveError(
            "wrong_phase",
            _(
                "you cannot {verb} now; it is time to {accepted}.",
                verb=term(verb),
                accepted=listing(map(term, accepted), " or "),
            ),
        )
    if found and verb == "declare" and not names:
        raise IllegalMoveError("bad_declaration", _("a declaration shows cards. Name them, or pass."))
    return check_names(rules, view, names)


def check_names(rules: Rules, view: State, names: Names) -> Cards:
    """The cards, if the seat to act may use them."""
    cards = CardOrder.of(view).cards(names)
    for name, copies in names.most_common(1):
        if copies > COPIES:
            raise IllegalMoveError(
                "not_in_hand",
                _("no hand holds {card} {copies} times. Correct the cards.", card=say(name), copies=copies),
            )
    if (fault := fault_of(rules, view, cards)) != faults.LEGAL:
        raise IllegalMoveError(faults.CODES[fault], explain_fault(fault, view, cards))
    return cards
