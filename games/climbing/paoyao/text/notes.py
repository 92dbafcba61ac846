"""A deal of Paoyao as one player kept it: the hand dealt, the leader and every turn."""

from paiju.games.climbing.core.cards import size
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.text.positions import new_table, read_leader
from paiju.games.climbing.text.fields import give_hand, read_hand
from paiju.games.climbing.text.history import own_turns, replay_turns
from paiju.games.errors import InputError
from paiju.games.past import Trail
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_list


def read_own_game(rules: PaoyaoRules, fields: Fields) -> tuple[Trail, list[int]]:
    hand = read_hand(rules, fields)
    if size(hand) != rules.most_cards:
        raise InputError(
            _(
                "give the {due} cards that you were dealt as the hand, not {count}.",
                due=rules.most_cards,
                count=size(hand),
            )
        )
    if "seat" not in fields:
        raise InputError(
            _("a review needs your seat, as in --seat 1. Seat 0 leads, unless you give the leader.")
        )
    trail: Trail = []
    start = new_table(rules, read_leader(rules, fields))
    replay_turns(rules, start, read_list("history", fields.get("history", [])), 0, trail)
    return trail, own_turns(rules, trail, seat_field(fields, "seat", 0, rules.seats), hand, hand, give_hand)
