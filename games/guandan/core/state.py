"""The fields that Guandan adds to the state of a climbing game.

Cards take two words here. The shared fields HAND, LIVE and LAST_CARDS have the first of them, and WILD has
the slot of the wild cards.
"""

from itertools import accumulate

from paiju.games.climbing.core.cards import lowest_rank
from paiju.games.climbing.core.state import (
    BIDDING,
    DOUBLING,
    HAND,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    SHARED_SIZE,
    TURN,
    WILD,
)
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.shapes import cards_of, make_move, shape_of
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import compiled
from paiju.games.two_decks.cards import Cards

PAYING, RETURNING = BIDDING, DOUBLING
"""The two phases before the play."""

(
    HAND_DOUBLED,  # These six have one word for each seat.
    SHOWN,  # The cards that all have seen it get or show, and that it has not played since.
    SHOWN_DOUBLED,
    CEILING,  # The greatest strength that it can hold, beside those and the wild cards.
    PAID,  # The slot of the card that it paid.
    RETURNED,  # That of the card that it returned. The first of two is hidden until the second is chosen.
    LIVE_DOUBLED,
    LAST_DOUBLED,
    PAYERS,  # How many seats owe tribute.
    WINNER,  # The first seat of the deal before.
    LOSER,  # Its last seat.
    PAYER,  # The seat that pays the WINNER; until two tributes are compared, the one that does if they tie.
    RESISTED,  # A bit for each seat that showed a big joker.
    LEADER,  # The seat that led first, or NOBODY before the play.
    FIRST_OUT,  # A seat, or NOBODY.
    STATE_SIZE,
) = accumulate((SEATS,) * 6 + (1,) * 9, initial=SHARED_SIZE)


@compiled
def level_of(view: State) -> int:
    return lowest_rank(view[WILD])


@compiled
def cards_held(state: State, seat: int) -> Cards:
    return int(state[HAND + seat]), int(state[HAND_DOUBLED + seat])


@compiled
def own_cards(view: State) -> Cards:
    return cards_held(view, view[TURN])


@compiled
def put_held(state: State, seat: int, cards: Cards) -> None:
    state[HAND + seat], state[HAND_DOUBLED + seat] = cards


@compiled
def cards_shown(view: State, seat: int) -> Cards:
    return int(view[SHOWN + seat]), int(view[SHOWN_DOUBLED + seat])


@compiled
def put_shown(state: State, seat: int, cards: Cards) -> None:
    state[SHOWN + seat], state[SHOWN_DOUBLED + seat] = cards


@compiled
def live_cards(view: State) -> Cards:
    return int(view[LIVE]), int(view[LIVE_DOUBLED])


@compiled
def put_live(state: State, cards: Cards) -> None:
    state[LIVE], state[LIVE_DOUBLED] = cards


@compiled
def last_play(view: State) -> Move:
    """The play to beat, or a pass on a lead."""
    return make_move((int(view[LAST_CARDS]), int(view[LAST_DOUBLED])), int(view[LAST_SHAPE]))


@compiled
def put_last(state: State, move: Move) -> None:
    state[LAST_CARDS], state[LAST_DOUBLED] = cards_of(move)
    state[LAST_SHAPE] = shape_of(move)
