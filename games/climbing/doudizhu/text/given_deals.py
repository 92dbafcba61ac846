"""A deal of Dou Dizhu whose cards are given, not shuffled."""

from typing import Any

from paiju.games.climbing.core.cards import minus, size
from paiju.games.climbing.core.state import HAND, TURN, WILD
from paiju.games.climbing.doudizhu.core.dealing import make_landlord_from_python, set_table
from paiju.games.climbing.doudizhu.core.rules import NO_BIDDING, Rules
from paiju.games.climbing.doudizhu.core.state import BOTTOM, FIRST_BIDDER, STREAM
from paiju.games.climbing.doudizhu.text.auction import read_wild
from paiju.games.climbing.text.cards import cards_said, read_cards, write_cards
from paiju.games.climbing.text.fields import check_dealt, read_dealt_hands, read_hands
from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields

_THE_BOTTOM = _("the bottom")


def read_deal(rules: Rules, fields: Fields) -> dict[str, Any]:
    hands, bottom = (
        read_dealt_hands(rules, fields),
        read_cards(rules, _THE_BOTTOM, fields.get("bottom", "")),
    )
    if rules.bottom_size and size(hands[0]) == rules.most_cards:
        if size(bottom) != rules.bottom_size or minus(bottom, hands[0]):
            raise InputError(
                _(
                    "seat 0 has {count} cards, so give {due} of them as the bottom.",
                    count=rules.most_cards,
                    due=rules.bottom_size,
                )
            )
        hands[0] -= bottom
    check_dealt(rules, hands, rules.hand_size)
    deal: dict[str, Any] = {"hands": [write_cards(rules, hand) for hand in hands]}
    if rules.bottom_size:
        deal["bottom"] = write_cards(rules, _bottom_among(rules, rules.deck - sum(hands), bottom))
    if "first_bidder" in fields:
        deal["first_bidder"] = seat_field(fields, "first_bidder", 0, rules.seats)
    if "wild" in fields:
        deal["wild"] = write_cards(rules, read_wild(rules, fields))
    return deal


def _bottom_among(rules: Rules, left: int, bottom: int) -> int:
    if not bottom and size(left) == rules.bottom_size:
        return left
    if size(bottom) != rules.bottom_size or minus(bottom, left):
        raise InputError(
            _(
                "the hands leave {left} for the bottom, not {bottom}. Give {due} of those.",
                left=cards_said(rules, left),
                bottom=cards_said(rules, bottom) or _("nothing"),
                due=rules.bottom_size,
            )
        )
    return bottom


def stack(rules: Rules, state: State, cards: Fields) -> None:
    first, wild = cards.get("first_bidder", state[FIRST_BIDDER]), state[WILD]
    # Without bidding the seed's stream is spent, but the hand that it dealt serves as well.
    stream = state[STREAM] or state[HAND]
    set_table(rules, state)
    state[HAND : HAND + rules.seats] = read_hands(rules, cards["hands"])
    state[BOTTOM] = read_cards(rules, _THE_BOTTOM, cards.get("bottom", ""))
    state[WILD] = read_wild(rules, cards) if "wild" in cards else wild
    state[TURN], state[FIRST_BIDDER], state[STREAM] = first, first, stream
    if rules.bidding == NO_BIDDING:
        make_landlord_from_python(rules, state, 0, 1)
