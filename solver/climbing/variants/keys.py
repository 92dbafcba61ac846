"""One key for all positions that differ only in the names of their ranks.

Play hangs on the order of the ranks, on which of them are wild or jokers, and on which can form a chain.
Hands only shrink, so a chain that no hand can make now will never be played. A key therefore drops the
ranks that nobody holds and that no wild can stand for, and marks the links of the chains that are left.
"""

from paiju.games.climbing.core.cards import (
    JOKERS,
    RANKS,
    SUITED_RANKS,
    at_least,
    over,
)
from paiju.games.climbing.core.moves import (
    NO_SHAPE,
    SHAPE_BITS,
    SINGLE,
    is_bomb,
    kind_of,
    length_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, LIVE, MOST_SEATS, TURN, WILD
from paiju.games.climbing.doudizhu.core.rules import Rules, has_rocket
from paiju.games.climbing.doudizhu.core.state import LANDLORD, SPRINGS
from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, lowest_bit, squeeze
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.answers import pending_answers
from paiju.solver.climbing.general import key_words_of
from paiju.solver.climbing.ranks import linked_ranks
from paiju.solver.climbing.variants.hands import TRIPLE_WIDTH, links_in, wild_count
from paiju.solver.hooks import WIN, Key

WORDS = MOST_SEATS + 1
_SEAT_BITS = 2


@compiled
def _standing(rules: Rules, state: State, kept: int) -> int:
    """The play to beat, known by the lowest rank at which a seat that has yet to pass may answer it."""
    shape = state[LAST_SHAPE]
    if shape == NO_SHAPE:
        return NO_SHAPE
    if is_bomb(shape):
        return make_shape(kind_of(shape), length_of(shape), count_bits(over(kept, rank_of(shape))))
    starts = pending_answers(rules, state, False)
    if starts == 0:
        return make_shape(SINGLE, 0, 0)
    return make_shape(kind_of(shape), length_of(shape), count_bits(kept & (lowest_bit(starts) - 1)))


@subroutine
def _key(rules: Rules, state: State, springs: int) -> tuple[tuple[int, int, int, int, int], int]:
    wild, kept, links, jokers = state[WILD], at_least(state[LIVE], 1), 0, 0
    for seat in range(rules.seats):
        hand = state[HAND + seat]
        links |= links_in(rules, hand, wild)
        kept |= SUITED_RANKS if wild_count(hand, wild) >= TRIPLE_WIDTH else 0
        # But for the rocket and for wilds, jokers are ranks like any other.
        jokers |= JOKERS if has_rocket(rules, hand) or wild_count(hand, wild) else 0
    kept |= linked_ranks(links)
    facts = springs
    for ranks in (links, wild, jokers):
        facts = facts << RANKS | squeeze(ranks, kept)
    tag = (state[LANDLORD] << _SEAT_BITS | state[TURN]) << _SEAT_BITS | state[LAST_BY] & (MOST_SEATS - 1)
    return key_words_of(state, kept, facts), tag << SHAPE_BITS | _standing(rules, state, kept)


@implements(hooks.position_key, Rules)
def position_key(rules: Rules, state: State, needed: int) -> Key:
    # Springs change the size of a win, never the winner.
    return _key(rules, state, state[SPRINGS] if needed != WIN else 0)
