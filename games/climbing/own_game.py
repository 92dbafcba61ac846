"""A game as one player kept it: the hand dealt, the bids, the bottom and every turn."""

from paiju.games.climbing.cards import minus, size
from paiju.games.climbing.fields import read_seat, take_seat
from paiju.games.climbing.history import replay_turns
from paiju.games.climbing.notation import check_one_deck, read_cards, write_cards
from paiju.games.climbing.positions import after_bidding, read_bottom
from paiju.games.climbing.rules import HAND_SIZE, LANDLORD_HAND_SIZE, Rules
from paiju.games.climbing.state import BIDDING, LANDLORD, PHASE, SHOWN, TURN
from paiju.games.errors import InputError
from paiju.games.game import Fields
from paiju.games.past import Trail
from paiju.games.values import read_list


def read_own_game(rules: Rules, fields: Fields) -> tuple[Trail, list[int]]:
    hand, bottom = read_cards("the hand", fields.get("hand", "")), read_bottom(fields)
    if size(hand) not in (HAND_SIZE, LANDLORD_HAND_SIZE):
        raise InputError(f"give the {HAND_SIZE} cards that you were dealt as the hand, not {size(hand)}.")
    trail: Trail = []
    if size(hand) == LANDLORD_HAND_SIZE and "seat" in fields and not fields.get("bids"):
        fields = {"landlord": fields["seat"], **fields}
    start = after_bidding(rules, fields, hand, trail)
    if start[PHASE] == BIDDING:
        raise InputError("a review needs the turns of the game. Give them as the history, passes too.")
    if "seat" not in fields and size(hand) == HAND_SIZE:
        raise InputError("a review needs your seat, as in --seat 1. Seat 0 bids first.")
    seat, start[SHOWN] = read_seat(rules, fields, "seat", int(start[LANDLORD])), bottom
    dealt, held = _both_hands(hand, bottom, seat == start[LANDLORD])
    bids = len(trail)
    replay_turns(rules, start, read_list("history", fields.get("history", [])), 0, trail)
    own = [turn for turn, (view, _) in enumerate(trail) if view[TURN] == seat and (dealt or turn >= bids)]
    if not own:
        raise InputError("the history has no turn of yours. Check your seat, and give the passes too.")
    check_one_deck(
        "your hand and the others' turns", held, *(move[0] for view, move in trail if view[TURN] != seat)
    )
    for turn in own:
        view, (cards, _) = trail[turn]
        take_seat(rules, view, dealt if turn < bids else held)
        if minus(cards, held):
            raise InputError(
                f"turn {turn - bids + 1} of the history is yours, but you held {write_cards(held)} and not "
                f"{write_cards(cards)}. Check your seat, and give the passes too."
            )
        held -= cards
    return trail, own


def _both_hands(hand: int, bottom: int, is_landlord: bool) -> tuple[int, int]:
    """The hand at the bids, or 0 if it is not known, and that at the first lead."""
    if size(hand) == HAND_SIZE:
        if is_landlord and not bottom:
            raise InputError("as the landlord you held the bottom too. Give it, as in --bottom 49R.")
        return hand, hand + bottom * is_landlord
    if not is_landlord or minus(bottom, hand):
        raise InputError(
            f"only the landlord holds {LANDLORD_HAND_SIZE} cards, the bottom among them. Check both."
        )
    return hand - bottom if bottom else 0, hand
