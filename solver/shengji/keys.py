"""The table's key for a position between tricks, in the parts that `partitions` asks for.

A hand's *shape* says, from its lowest card up, which are pairs, which score, and which pairs make tractors.
Its ranks are its slots with those that nobody holds squeezed out, towards the top of each group. The seats
are counted from the leader.
"""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, scatter, squeeze
from paiju.games.runtime.jit import compiled, implements
from paiju.games.shengji.core.order import (
    FIRST_LEVEL_SLOT,
    POINT_UNIT,
    SUITS,
    above,
    fives,
    heights_of,
    lane_slots,
    linked_heights,
    points_in,
    side_suits,
    ten_pointers,
    tied_slots,
    trump_group,
)
from paiju.games.shengji.core.rules import Rules, seat_after
from paiju.games.shengji.core.state import KITTY, LEVEL, TRUMP, TURN, hand_of, side_of
from paiju.games.two_decks.cards import SLOTS, doubled, kinds
from paiju.solver import partitions
from paiju.solver.hooks import Key
from paiju.solver.shengji.moves import in_all_hands

MOST_CARDS = 15
"""A shape takes 20 bits, two for each card, and one for each of the 12 kinds that can score."""
_LENGTH_BITS, _TIE_BITS = 4, 3
_TOP_TRUMPS = 3
"""They nearly always decide something. With them in the tag, fewer entries compete for one place."""


@implements(partitions.ranks_in_play, Rules)
def ranks_in_play(rules: Rules, state: State) -> int:
    return in_all_hands(state)


@compiled
def _at_the_top(trump: int, held: int) -> int:
    """As many of each group's highest slots as are held in it."""
    trumps = trump_group(trump)
    places = trumps & ~(trumps >> count_bits(held & trumps))
    for lane in range(side_suits(trump)):
        places |= lane_slots(lane) & ~(lane_slots(lane) >> count_bits(held & lane_slots(lane)))
    return places


@compiled
def _append(word: int, bits: int, among: int) -> int:
    return word << count_bits(among) | squeeze(bits, among)


@compiled
def _shape(state: State, seat: int) -> int:
    """Each field's width follows from the fields in the lower bits, so no two shapes share a word."""
    trump, held, paired = state[TRUMP], kinds(hand_of(state, seat)), doubled(hand_of(state, seat))
    tens = ten_pointers(state[LEVEL])
    scoring, heights = held & (fives(state[LEVEL]) | tens), heights_of(trump, paired)
    word = _append(squeeze(heights << 1 & linked_heights(trump), heights), _tied_pairs(trump, paired), paired)
    word = _append(_append(_append(word, tens, scoring), scoring, held), paired, held)
    for lane in range(SUITS):
        word = word << _LENGTH_BITS | count_bits(held & lane_slots(lane) & ~trump_group(trump))
    return word << _LENGTH_BITS | count_bits(held & trump_group(trump))


@compiled
def _tied_pairs(trump: int, paired: int) -> int:
    """The pairs that are no higher than another pair in a lower slot."""
    tied = paired & tied_slots(trump)
    return tied & (tied - 1)


@compiled
def _ties(trump: int, held: int) -> int:
    """Where the level cards of equal height lie among the trumps, if there are several."""
    tied = count_bits(held & tied_slots(trump))
    return tied << _TIE_BITS | count_bits(held & above(trump, FIRST_LEVEL_SLOT)) if tied > 1 else 0


@compiled
def _ranks(state: State, steps: int, held: int, places: int) -> int:
    return scatter(squeeze(kinds(hand_of(state, seat_after(state[TURN], steps))), held), places)


@compiled
def key_between_tricks(state: State) -> Key:
    trump, leader, held = state[TRUMP], state[TURN], in_all_hands(state)
    places = _at_the_top(trump, held)
    ranks = (
        _ranks(state, 0, held, places),
        _ranks(state, 1, held, places),
        _ranks(state, 2, held, places),
        _ranks(state, 3, held, places),
    )
    shapes = (
        _shape(state, leader),
        _shape(state, seat_after(leader, 1)),
        _shape(state, seat_after(leader, 2)),
        _shape(state, seat_after(leader, 3)),
    )
    # These fill all of the tag's bits.
    tag = points_in(state[LEVEL], hand_of(state, KITTY)) // POINT_UNIT << 1 | side_of(state, leader)
    tag = tag << 2 * _TIE_BITS | _ties(trump, held)
    for word in ranks:
        tag = tag << _TOP_TRUMPS | word >> SLOTS - _TOP_TRUMPS
    return shapes + ranks + (places,), tag
