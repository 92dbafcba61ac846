"""A game of Dou Dizhu as one player kept it: the hand dealt, the bids, the bottom and every turn."""

from functools import partial

from paiju.games.climbing.core.cards import minus, size
from paiju.games.climbing.core.state import BIDDING, PHASE
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD, SHOWN
from paiju.games.climbing.doudizhu.text.auction import after_auction, shown_name
from paiju.games.climbing.doudizhu.text.positions import take_seat
from paiju.games.climbing.text.cards import check_deck, read_cards
from paiju.games.climbing.text.history import own_turns, replay_turns
from paiju.games.errors import InputError
from paiju.games.past import Trail
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_list


def read_own_game(rules: Rules, fields: Fields) -> tuple[Trail, list[int]]:
    hand = read_cards(rules, _("the hand"), fields.get("hand", ""))
    if size(hand) not in (rules.hand_size, rules.hand_size - rules.draws, rules.most_cards):
        raise InputError(
            _(
                "give the {due} cards that you were dealt as the hand, not {count}.",
                due=rules.hand_size,
                count=size(hand),
            )
        )
    trail: Trail = []
    if size(hand) == rules.most_cards and "seat" in fields and not fields.get("bids"):
        fields = {"landlord": fields["seat"], **fields}
    start = after_auction(rules, fields, hand, trail)
    if start[PHASE] == BIDDING:
        raise InputError(_("a review needs the turns of the game. Give them as the history, passes too."))
    if "seat" not in fields and size(hand) != rules.most_cards:
        raise InputError(_("a review needs your seat, as in --seat 1. Seat 0 bids first."))
    seat = seat_field(fields, "seat", int(start[LANDLORD]), rules.seats)
    both_hands = _landlords_hands if seat == start[LANDLORD] else _peasants_hands
    dealt, held = both_hands(rules, hand, int(start[SHOWN]))
    replay_turns(rules, start, read_list("history", fields.get("history", [])), 0, trail)
    return trail, own_turns(rules, trail, seat, dealt, held, partial(take_seat, rules))


def _landlords_hands(rules: Rules, hand: int, gained: int) -> tuple[int, int]:
    """The hand at the bids, or 0 if it is not known, and that at the first lead."""
    name, is_known = shown_name(rules), size(gained) == rules.most_cards - rules.hand_size
    if size(hand) == rules.most_cards:
        if minus(gained, hand):
            raise InputError(
                _(
                    "the landlord's {count} cards have the {extra} cards among them. Check both.",
                    count=rules.most_cards,
                    extra=name,
                )
            )
        return hand - gained if is_known else 0, hand
    if not is_known:
        raise InputError(
            _(
                "as the landlord you held the {extra} cards too. Give them all with --{flag}.",
                extra=name,
                flag=str(name),
            )
        )
    check_deck(rules, _("your hand and the {extra} cards", extra=name), hand, gained)
    return hand, hand + gained


def _peasants_hands(rules: Rules, hand: int, lost: int) -> tuple[int, int]:
    if size(hand) == rules.most_cards:
        raise InputError(_("only the landlord holds {count} cards. Check your seat.", count=rules.most_cards))
    if not rules.draws:
        return hand, hand
    if size(hand) < rules.hand_size:
        return hand + lost if size(lost) == 1 else 0, hand
    if size(lost) != 1 or minus(lost, hand):
        raise InputError(_("the landlord drew one card of your hand. Give it, as in --drawn 9."))
    return hand, hand - lost
