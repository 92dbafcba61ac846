"""The table's key for a position between tricks.

Slots that nobody holds are squeezed out, so positions share an entry if they agree in all that can
matter: who holds what in which order, the points, the groups, the ties, and which pairs make tractors.
"""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, squeeze
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.cards import SLOTS, doubled, kinds
from paiju.games.shengji.core.order import (
    FIRST_LEVEL_SLOT,
    NO_TRUMP,
    POINT_UNIT,
    SUITS,
    fives,
    lane_slots,
    points_in,
    side_suits,
    ten_pointers,
    tied_slots,
    trump_suit,
)
from paiju.games.shengji.core.rules import SEATS, TEAMS
from paiju.games.shengji.core.state import BANKER, KITTY, LEVEL, TRUMP, TURN, hand_of
from paiju.solver.hooks import Key

WORDS = SEATS + 2
_SCORING_KINDS = 3 * SUITS
_TRUMP_ACE_SLOT = FIRST_LEVEL_SLOT - 1
"""From the trump ace up, neighbouring slots need not be neighbouring heights."""
_HIGH_TRUMP_BITS = SLOTS - _TRUMP_ACE_SLOT
_TAG_FIELD_BITS = 2


@compiled
def _seat_word(state: State, seat: int, held: int, paired: int) -> int:
    """A seat's cards as one word of the key, with the length of one side suit in its spare bits.

    A pair flips its slot in all four words, which two single copies could not do.
    """
    suit_length = count_bits(held & lane_slots(seat)) if seat < side_suits(state[TRUMP]) else 0
    return squeeze(kinds(hand_of(state, seat)) ^ paired, held) | suit_length << SLOTS


@compiled
def key_between_tricks(state: State) -> Key:
    held = paired = linked = 0
    high_trumps_matter = False
    for seat in range(SEATS):
        own_pairs = doubled(hand_of(state, seat))
        held, paired = held | kinds(hand_of(state, seat)), paired | own_pairs
        linked |= own_pairs & own_pairs << 1
        high_trumps_matter |= count_bits(own_pairs >> _TRUMP_ACE_SLOT) > 1
    high_trumps_matter |= count_bits(held & tied_slots(state[TRUMP])) > 1
    tag = points_in(state[LEVEL], hand_of(state, KITTY)) // POINT_UNIT
    tag = tag << _HIGH_TRUMP_BITS | (held >> _TRUMP_ACE_SLOT if high_trumps_matter else 0)
    for field in (state[TURN], state[BANKER] % TEAMS, 1 if trump_suit(state[TRUMP]) == NO_TRUMP else 0):
        tag = tag << _TAG_FIELD_BITS | field
    tens = held & ten_pointers(state[LEVEL])
    scoring = held & fives(state[LEVEL]) | tens
    words = (
        _seat_word(state, 0, held, paired),
        _seat_word(state, 1, held, paired),
        _seat_word(state, 2, held, paired),
        _seat_word(state, 3, held, paired),
        squeeze(scoring, held),
        squeeze(linked, paired) << _SCORING_KINDS | squeeze(tens, scoring),
    )
    return words, tag
