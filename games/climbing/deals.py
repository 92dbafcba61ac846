"""A deal whose cards are given, not shuffled."""

from typing import Any

from paiju.games.climbing.cards import DECK, minus, size
from paiju.games.climbing.notation import check_one_deck, read_cards, write_cards
from paiju.games.climbing.rules import BOTTOM_SIZE, HAND_SIZE, LANDLORD_HAND_SIZE, NO_BIDDING, SEATS, Rules
from paiju.games.climbing.state import BOTTOM, FIRST_BIDDER, HAND, SHOWN, TURN
from paiju.games.errors import InputError
from paiju.games.game import Fields
from paiju.games.kernel import State
from paiju.games.values import read_int, read_list


def read_deal(fields: Fields) -> dict[str, Any]:
    typed = read_list("hands", fields.get("hands", []))
    if len(typed) != SEATS:
        raise InputError(f"a deal has {SEATS} hands, not {len(typed)}. Give one for each seat.")
    hands = [read_cards(f"the hand of seat {seat}", hand) for seat, hand in enumerate(typed)]
    bottom = read_cards("the bottom", fields.get("bottom", ""))
    if size(hands[0]) == LANDLORD_HAND_SIZE:
        if size(bottom) != BOTTOM_SIZE or minus(bottom, hands[0]):
            raise InputError(f"seat 0 has {LANDLORD_HAND_SIZE} cards, so give three of them as the bottom.")
        hands[0] -= bottom
    for seat, hand in enumerate(hands):
        if size(hand) != HAND_SIZE:
            raise InputError(f"the hand of seat {seat} has {size(hand)} cards, not {HAND_SIZE}. Correct it.")
    check_one_deck("the hands", *hands)
    left = DECK - sum(hands)
    if bottom not in (0, left):
        raise InputError(f"the hands leave {write_cards(left)} for the bottom, not {write_cards(bottom)}.")
    deal: dict[str, Any] = {"hands": list(map(write_cards, hands)), "bottom": write_cards(left)}
    if "first_bidder" in fields:
        deal["first_bidder"] = read_int("first_bidder", fields["first_bidder"], 0, SEATS - 1)
    return deal


def stack(rules: Rules, state: State, cards: Fields) -> None:
    state[HAND : HAND + SEATS] = [read_cards("a hand", hand) for hand in cards["hands"]]
    bottom = read_cards("the bottom", cards["bottom"])
    if rules.bidding == NO_BIDDING:
        state[HAND] += bottom
        state[SHOWN] = bottom
    else:
        state[BOTTOM] = bottom
        state[TURN] = state[FIRST_BIDDER] = cards.get("first_bidder", state[FIRST_BIDDER])
