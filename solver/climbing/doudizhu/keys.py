"""One key for all positions of the classic games that differ only in the names of their ranks.

Play hangs on the order of the ranks, and on which of them can form a chain. Hands only shrink, so a
chain that no hand holds now will never be played. A key therefore drops the ranks that nobody holds,
and marks which neighbours are *linked*: next to each other in a chain that some hand holds.
"""

from paiju.games.climbing.core.cards import JOKERS, RANKS, at_least, card, run_starts, whole_ranks
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import (
    NO_SHAPE,
    PLANE,
    SHAPE_BITS,
    SHORTEST,
    SINGLE,
    STRAIGHT,
    is_bomb,
    kind_of,
    length_of,
    make_shape,
)
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, LIVE, TURN
from paiju.games.climbing.core.tricks import next_seat
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD, SPRINGS
from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, lowest_bit, squeeze
from paiju.games.runtime.jit import compiled, implements
from paiju.heuristics.climbing.hand import MIN_PAIR_CHAIN
from paiju.solver import hooks
from paiju.solver.hooks import WIN, Key

_SEAT_BITS = 2
_LINK_MARK = 8
"""Marks a linked rank in a key. With one deck, no count of a rank needs this bit."""
_MIN_STRAIGHT, _MIN_PLANE = int(SHORTEST[STRAIGHT]), int(SHORTEST[PLANE])


@compiled
def links_in(hand: int) -> int:
    """The ranks that are in a chain of the hand together with the next rank up."""
    links = 0
    for width, length in ((1, _MIN_STRAIGHT), (2, MIN_PAIR_CHAIN), (3, _MIN_PLANE)):
        starts = run_starts(at_least(hand, width), length)
        for step in range(length - 1):
            links |= starts * card(step)
    return links


@compiled
def _standing(rules: Rules, state: State, live: int) -> int:
    """The play to beat, known by the lowest rank at which a seat that has yet to pass can answer it."""
    shape, seat, starts = state[LAST_SHAPE], state[TURN], 0
    if shape == NO_SHAPE:
        return NO_SHAPE
    while seat != state[LAST_BY]:
        starts |= answer_starts(state[HAND + seat], shape)
        seat = next_seat(rules, seat)
    if starts:
        return make_shape(kind_of(shape), length_of(shape), count_bits(live & (lowest_bit(starts) - 1)))
    return make_shape(kind_of(shape) if is_bomb(shape) else SINGLE, 0, RANKS)


@implements(hooks.position_key, ClassicRules)
def position_key(rules: Rules, state: State, needed: int) -> Key:
    one, two, three = state[HAND], state[HAND + 1], state[HAND + 2]
    live, links = at_least(state[LIVE], 1), links_in(one) | links_in(two) | links_in(three)
    has_rocket = (one & JOKERS == JOKERS) | (two & JOKERS == JOKERS) | (three & JOKERS == JOKERS)
    # Springs change the size of a win, never the winner.
    tag = (state[SPRINGS] if needed != WIN else 0) << 1 | has_rocket
    for seat in (state[LANDLORD], state[TURN], state[LAST_BY] + 1):
        tag = tag << _SEAT_BITS | seat
    kept = whole_ranks(live)
    words = squeeze(one | links * _LINK_MARK, kept), squeeze(two, kept), squeeze(three, kept)
    return words, tag << SHAPE_BITS | _standing(rules, state, live)
