"""The table's key for a position between tricks."""

from paiju.games.jit import compiled
from paiju.games.kernel import State
from paiju.games.shengji.cards import doubled, kinds
from paiju.games.shengji.order import NO_TRUMP, POINT_UNIT, points_in
from paiju.games.shengji.rules import SEATS, TEAMS
from paiju.games.shengji.state import BANKER, KITTY, LEVEL, TRUMP, TURN, hand_of
from paiju.solver.hooks import Key

WORDS = SEATS
_TAG_FIELD_BITS = 4


@compiled
def key_between_tricks(state: State) -> Key:
    """A word for each seat's kinds. A pair flips its slot in all four, which no two copies could do."""
    flipped = 0
    for seat in range(SEATS):
        flipped |= doubled(hand_of(state, seat))
    tag = points_in(state[LEVEL], hand_of(state, KITTY)) // POINT_UNIT
    for field in (state[LEVEL], state[TURN], state[BANKER] % TEAMS, 1 if state[TRUMP] == NO_TRUMP else 0):
        tag = tag << _TAG_FIELD_BITS | field
    words = (
        kinds(hand_of(state, 0)) ^ flipped,
        kinds(hand_of(state, 1)) ^ flipped,
        kinds(hand_of(state, 2)) ^ flipped,
        kinds(hand_of(state, 3)) ^ flipped,
    )
    return words, tag
