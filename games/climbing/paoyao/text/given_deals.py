"""A deal of Paoyao whose cards are given, not shuffled."""

from typing import Any

from paiju.games.climbing.core.state import HAND, TURN
from paiju.games.climbing.paoyao.core.constants import SEATS
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.core.state import FIRST_LEADER
from paiju.games.climbing.text.cards import write_cards
from paiju.games.climbing.text.fields import check_dealt, read_dealt_hands, read_hands
from paiju.games.kernel import State
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields


def read_deal(rules: PaoyaoRules, fields: Fields) -> dict[str, Any]:
    hands = read_dealt_hands(rules, fields)
    check_dealt(rules, hands, rules.most_cards)
    leader = {"leader": seat_field(fields, "leader", 0, rules.seats)} if "leader" in fields else {}
    return {"hands": [write_cards(rules, hand) for hand in hands], **leader}


def stack(rules: PaoyaoRules, state: State, cards: Fields) -> None:
    state[HAND : HAND + SEATS] = read_hands(rules, cards["hands"])
    state[TURN] = state[FIRST_LEADER] = cards.get("leader", state[FIRST_LEADER])
