"""A deal of Guandan whose cards are given, not shuffled."""

from collections.abc import Sequence
from typing import Any

from paiju.games.climbing.core.state import TEAMS, TURN
from paiju.games.guandan.core.constants import HAND_SIZE, NONE, SEATS
from paiju.games.guandan.core.dealing import Tribute, set_table
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.guandan.core.state import LEADER, LOSER, PAYER, PAYERS, WINNER, level_of, put_held
from paiju.games.guandan.core.tribute import can_resist, owes_tribute, resist
from paiju.games.guandan.text.cards import check_together, read_cards, write_cards
from paiju.games.guandan.text.positions import read_opening
from paiju.games.guandan.text.tribute import write_order
from paiju.games.kernel import NOBODY, State
from paiju.games.past import Trail
from paiju.games.reader import NotedDeal
from paiju.games.text.hands import check_hand_sizes, read_dealt
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import size
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import read_level


def read_deal(fields: Fields) -> dict[str, Any]:
    hands = read_dealt(read_items("hands", fields.get("hands", [])), SEATS, read_cards)
    check_hand_sizes(map(size, hands), HAND_SIZE)
    check_together(_("the hands"), *hands)
    level = {"level": LEVELS[read_level(fields["level"])]} if "level" in fields else {}
    leader = {"leader": seat_field(fields, "leader", 0, SEATS)} if "leader" in fields else {}
    return {"hands": list(map(write_cards, hands)), **level, **leader}


def stack(rules: GuandanRules, state: State, cards: Fields) -> None:
    """The seed's lots stay. A leader counts without tribute, and as the lot between two tributes."""
    level = read_level(cards["level"]) if "level" in cards else level_of(state)
    tribute, payer = Tribute(*(int(state[field]) for field in (PAYERS, WINNER, LOSER))), state[PAYER]
    set_table(state, level, tribute, cards.get("leader", state[LEADER]))
    is_lot = (
        rules.draws_equal_tribute
        and tribute.payers == TEAMS
        and owes_tribute(state, cards.get("leader", NOBODY))
    )
    state[PAYER] = cards["leader"] if is_lot else payer
    for seat, hand in enumerate(cards["hands"]):
        put_held(state, seat, read_cards(_("a hand"), hand))
    if can_resist(state):
        resist(state)


def deal_of_notes(rules: GuandanRules, fields: Fields, hands: Sequence[str]) -> NotedDeal:
    trail: Trail = []
    opening = read_opening(rules, fields, True, trail)
    cards = {"hands": hands, "level": LEVELS[level_of(opening)], "leader": int(opening[LEADER])}
    turns = [(int(view[TURN]), write_cards(cards_of(move))) for view, move in trail]
    return NotedDeal({"tribute": write_order(opening) or NONE}, cards, turns)
