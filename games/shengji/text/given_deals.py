"""A deal whose hands are given. The seed still decides in what order each seat gets its cards."""

from itertools import chain
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.shengji.core import dealing
from paiju.games.shengji.core.order import NO_TRUMP
from paiju.games.shengji.core.rules import HAND_SIZE, SEATS, Rules
from paiju.games.shengji.core.state import HANDS, KITTY, STREAM, TO_COME, of_seat, put
from paiju.games.shengji.text.cards import CardOrder
from paiju.games.text.hands import check_hand_sizes, read_dealt
from paiju.games.text.messages import _
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import DECK
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import Names, check_two_decks, read_level, read_names, say

_ANY_ORDER = CardOrder(0, NO_TRUMP)
_TWO_DECKS = Names(_ANY_ORDER.names(DECK))
_HAND, _HANDS, _KITTY = _("a hand"), _("the hands"), _("the kitty")


def read_deal(fields: Fields) -> dict[str, Any]:
    hands = read_dealt(read_items("hands", fields.get("hands", [])), SEATS, read_names)
    check_hand_sizes((hand.total() for hand in hands), HAND_SIZE)
    check_two_decks(_HANDS, hands)
    left = _TWO_DECKS - Names(chain.from_iterable(hand.elements() for hand in hands))
    kitty = _ANY_ORDER.write_names(left)
    if "kitty" in fields and read_names(_KITTY, fields["kitty"]) != left:
        raise InputError(
            _("the hands leave {cards} for the kitty. Correct it, or leave it out.", cards=say(kitty))
        )
    level = {"level": LEVELS[read_level(fields["level"])]} if "level" in fields else {}
    return {"hands": list(map(_ANY_ORDER.write_names, hands)), "kitty": kitty, **level}


def stack(rules: Rules, state: State, cards: Fields) -> None:
    stream = state[STREAM]
    dealing.set_table(state, read_level(cards.get("level", LEVELS[rules.level])), rules.banker)
    state[STREAM] = stream
    put(state, of_seat(HANDS, KITTY), DECK)
    for seat, hand in enumerate(cards["hands"]):
        put(state, of_seat(TO_COME, seat), CardOrder.of(state).read(_HAND, hand))
    dealing.deal_on_from_python(rules, state)
