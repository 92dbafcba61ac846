"""A position as a key. The hands take one word each."""

from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TURN
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import SHAPE_BITS
from paiju.games.guandan.core.state import FIRST_OUT, HAND_DOUBLED, level_of
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import implements
from paiju.solver import hooks
from paiju.solver.hooks import Key

WORDS = SEATS
_SEAT_BITS = 2


@implements(hooks.position_key, GuandanRules)
def position_key(rules: GuandanRules, state: State, needed: int) -> Key:
    """A kind is in at most two hands. So three hands can stand for the fourth's holding it twice."""
    twice, tag = 0, level_of(state)
    for seat in range(SEATS):
        twice |= state[HAND_DOUBLED + seat]
    first = NOBODY if state[FIRST_OUT] == NOBODY else team_of(state[FIRST_OUT])
    for seat in (first, state[TURN], state[LAST_BY]):
        tag = tag << _SEAT_BITS | seat & (SEATS - 1)
    words = state[HAND] ^ twice, state[HAND + 1] ^ twice, state[HAND + 2] ^ twice, state[HAND + 3] ^ twice
    return words, tag << SHAPE_BITS | state[LAST_SHAPE]
