"""A deal of Guandan as one player kept it: the hand dealt, the tribute and every turn."""

from paiju.games.climbing.core.state import PHASE, PLAYING, TURN
from paiju.games.errors import InputError
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.guandan.core.state import PAID, PAYING, RETURNED, RETURNING, WINNER
from paiju.games.guandan.core.tribute import payer_of, receiver_of
from paiju.games.guandan.text.cards import cards_said
from paiju.games.guandan.text.history import Replay, read_turns
from paiju.games.guandan.text.positions import give_hand, read_hand, read_opening
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import Cards, kinds, minus, plus, singles, size


def _exchanged(opening: State, seat: int, dealt: Cards) -> tuple[Cards, Cards]:
    """A seat's hand when the returns are chosen, and at the first lead."""
    paid, returned = (singles(int(opening[field + seat])) for field in (PAID, RETURNED))
    got = singles(int(opening[PAID + payer_of(opening, seat)]) if kinds(returned) else 0)
    got_back = singles(int(opening[RETURNED + receiver_of(opening, seat)]) if kinds(paid) else 0)
    between = plus(minus(dealt, paid), got)
    if lacking := kinds(minus(paid, dealt)) | kinds(minus(returned, between)):
        raise InputError(
            _(
                "you gave {card} in the tribute, but did not hold it. Give the cards that you were dealt.",
                card=cards_said(singles(lacking)),
            )
        )
    return between, plus(minus(between, returned), got_back)


def read_own_game(rules: GuandanRules, fields: Fields) -> tuple[Trail, list[int]]:
    dealt = read_hand(rules, fields)
    if size(dealt) != HAND_SIZE:
        raise InputError(
            _(
                "give the {due} cards that you were dealt as the hand, not {count}.",
                due=HAND_SIZE,
                count=size(dealt),
            )
        )
    if "seat" not in fields:
        raise InputError(
            _("a review needs your seat, as in --seat 1. Seat 0 leads, unless you give the leader.")
        )
    trail: Trail = []
    seat, opening = seat_field(fields, "seat", 0, SEATS), read_opening(rules, fields, True, trail)
    between, held = _exchanged(opening, seat, dealt)
    trail += Replay(rules, opening, read_turns(fields)).with_hand(held, seat, is_first_hand=True)[1]
    own = [turn for turn, (view, _move) in enumerate(trail) if view[TURN] == seat]
    if not own:
        raise InputError(_("the history has no turn of yours. Check your seat, and give the passes too."))
    for view, move in (trail[turn] for turn in own):
        if view[PHASE] == RETURNING:
            view[RETURNED + view[WINNER]] = 0
        give_hand(view, {PAYING: dealt, RETURNING: between}.get(int(view[PHASE]), held))
        held = minus(held, cards_of(move)) if view[PHASE] == PLAYING else held
    return trail, own
