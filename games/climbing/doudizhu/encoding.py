"""Dou Dizhu as arrays."""

from functools import partial

from paiju.games import encoding
from paiju.games.climbing import encoding as shared
from paiju.games.climbing.core.cards import RANKS
from paiju.games.climbing.core.state import MOST_SEATS
from paiju.games.climbing.doudizhu.actions import numbered_moves
from paiju.games.climbing.doudizhu.core import state as at
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules
from paiju.games.encoding import Columns, Encoding, Row, seat_at, seat_code
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import implements

_VIEW = Columns(shared.VIEW)
_SHOWN, _BIDS, _DOUBLED = (
    _VIEW.add("shown", RANKS),
    *(_VIEW.add(name, MOST_SEATS) for name in ("bids", "doubled")),
)
_LANDLORD, _FIRST_BIDDER, _STAKE, _BOMBS, _DEALS, _SPRING, _ANTI_SPRING = map(
    _VIEW.add, ("landlord", "first_bidder", "stake", "bombs", "deals", "spring", "anti_spring")
)

_HIDDEN = Columns(shared.HIDDEN)
_BOTTOM = _HIDDEN.add("bottom", RANKS)

shared.encode_moves_of(Rules)


def encoding_for(rules: Rules) -> Encoding:
    actions = partial(numbered_moves, rules) if isinstance(rules, ClassicRules) else None
    return Encoding(_VIEW, shared.MOVE, shared.MOVE, _HIDDEN, shared.RECENT_TURNS, RANKS, actions)


@implements(encoding.encode_view, Rules)
def encode_view(rules: Rules, view: State, seat: int, begun: Move, row: Row) -> None:
    shared.write_view(rules, view, seat, row)
    shared.write_cards(row, _SHOWN, view[at.SHOWN])
    for place in range(rules.seats):
        other = seat_at(rules.seats, seat, place)
        row[_BIDS + place], row[_DOUBLED + place] = view[at.BID + other], view[at.DOUBLED] >> other & 1
    row[_LANDLORD] = seat_code(rules.seats, seat, view[at.LANDLORD])
    row[_FIRST_BIDDER] = seat_code(rules.seats, seat, view[at.FIRST_BIDDER])
    row[_STAKE], row[_BOMBS], row[_DEALS] = view[at.STAKE], view[at.BOMBS], view[at.DEALS]
    row[_SPRING] = view[at.SPRINGS] & at.NO_PEASANT_PLAY != 0
    row[_ANTI_SPRING] = view[at.SPRINGS] & at.NO_SECOND_LANDLORD_PLAY != 0


@implements(encoding.encode_hidden, Rules)
def encode_hidden(rules: Rules, state: State, seat: int, row: Row) -> None:
    shared.write_hands(rules, state, seat, row)
    shared.write_cards(row, _BOTTOM, state[at.BOTTOM])
