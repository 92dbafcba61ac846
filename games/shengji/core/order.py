"""The one ordering of the cards: their slots, groups, heights and points.

Slots run through four lanes of twelve ranks (all but the level rank), then the four level cards,
then the jokers. Suits are in the order C, D, H, S, except that the trump suit moves to the end. So
in any group a higher slot is never a weaker card, and every trump is above every side card.

A card's *height* is its slot, with the tied level cards counted as one. A `trump` is the trump suit or
NO_TRUMP, plus LEVELS_APART where level cards are in no tractor.
"""

import numpy as np

from paiju.games.runtime.bits import count_bits, highest_index, lowest_bit, trailing_zeros
from paiju.games.runtime.jit import compiled
from paiju.games.two_decks.cards import ALL_SLOTS, Cards, size, within
from paiju.games.two_decks.constants import LEVELS

SUITS = 4
NO_TRUMP = SUITS
LEVELS_APART = 2 * NO_TRUMP
LANE = len(LEVELS) - 1
FIRST_LANE = (1 << LANE) - 1
FIRST_LEVEL_SLOT = SUITS * LANE
LANE_CARDS = (1 << FIRST_LEVEL_SLOT) - 1
LEVEL_CARDS = ((1 << SUITS) - 1) << FIRST_LEVEL_SLOT
SMALL_JOKER = 1 << (FIRST_LEVEL_SLOT + SUITS)
BIG_JOKER = SMALL_JOKER << 1
JOKERS = SMALL_JOKER | BIG_JOKER
STEP_ZERO = sum(1 << lane * LANE for lane in range(SUITS))
"""The lowest slot of every lane."""
NO_HEIGHT = -1

POINT_UNIT = 5
_LAST_LANE = FIRST_LANE << (FIRST_LEVEL_SLOT - LANE)


@compiled
def rank_slots(level: int, rank: int) -> int:
    """The four cards of a rank, counted from the 2 as levels are."""
    return LEVEL_CARDS if rank == level else STEP_ZERO << (rank - (rank > level))


_FIVES, _TENS, _KINGS = (
    np.array([rank_slots(level, LEVELS.index(rank)) for level in range(len(LEVELS))]) for rank in "5TK"
)
_TEN_POINTERS = _TENS | _KINGS


@compiled
def fives(level: int) -> int:
    return int(_FIVES[level])


@compiled
def ten_pointers(level: int) -> int:
    return int(_TEN_POINTERS[level])


@compiled
def points_in(level: int, cards: Cards) -> int:
    return POINT_UNIT * (size(within(cards, fives(level))) + 2 * size(within(cards, ten_pointers(level))))


@compiled
def lane_slots(lane: int) -> int:
    return FIRST_LANE << lane * LANE


@compiled
def level_card(lane: int) -> int:
    return 1 << (FIRST_LEVEL_SLOT + lane)


@compiled
def trump_suit(trump: int) -> int:
    return trump & ~LEVELS_APART


@compiled
def trump_group(trump: int) -> int:
    return LEVEL_CARDS | JOKERS | (0 if trump_suit(trump) == NO_TRUMP else _LAST_LANE)


@compiled
def side_suits(trump: int) -> int:
    """How many side suits there are. They take the first lanes."""
    return SUITS if trump_suit(trump) == NO_TRUMP else SUITS - 1


@compiled
def group_number(trump: int, number: int) -> int:
    """The slots of a side suit, or of trump for the number `side_suits`."""
    return lane_slots(number) if number < side_suits(trump) else trump_group(trump)


@compiled
def group_of(trump: int, slots: int) -> int:
    """The slots of the group that the lowest of these is in."""
    return group_number(trump, trailing_zeros(slots) // LANE)


@compiled
def tied_slots(trump: int) -> int:
    """The level cards of the side suits."""
    return ((1 << side_suits(trump)) - 1) << FIRST_LEVEL_SLOT


@compiled
def heights_of(trump: int, slots: int) -> int:
    """A bit for the height of each of the slots."""
    tied = 1 << FIRST_LEVEL_SLOT if slots & tied_slots(trump) else 0
    higher = slots & ~(LANE_CARDS | tied_slots(trump))
    return slots & LANE_CARDS | tied | higher >> (side_suits(trump) - 1)


@compiled
def linked_heights(trump: int) -> int:
    """A bit for each height whose pair makes a tractor with one of the height below."""
    return ~heights_of(trump, LEVEL_CARDS | SMALL_JOKER) if trump & LEVELS_APART else -1


@compiled
def top_height(trump: int, slots: int) -> int:
    """The greatest height among the slots, or NO_HEIGHT if there are none."""
    return highest_index(heights_of(trump, slots))


@compiled
def bottom_height(trump: int, slots: int) -> int:
    return top_height(trump, lowest_bit(slots))


@compiled
def _lane_of(slot: int) -> int:
    return min(trailing_zeros(slot) // LANE, SUITS - 1)


@compiled
def step_of(trump: int, slot: int) -> int:
    """A card's height within its group, from 0."""
    return top_height(trump, slot) - _lane_of(slot) * LANE


@compiled
def suit_of(trump: int, slot: int) -> int:
    """The printed suit, or NO_TRUMP for a joker."""
    place = level_suit(slot) if slot & ~LANE_CARDS else _lane_of(slot)
    suit = trump_suit(trump)
    if suit == NO_TRUMP or place == NO_TRUMP:
        return place
    return suit if place == SUITS - 1 else place + (place >= suit)


@compiled
def above(trump: int, height: int) -> int:
    """The slots of all greater heights, in any group."""
    first = height + 1 if height < FIRST_LEVEL_SLOT else height + side_suits(trump)
    return ALL_SLOTS >> first << first


@compiled
def unbeaten(trump: int, group: int, rivals: int) -> int:
    """The slots of a group that none of these slots is above."""
    return group & above(trump, max(top_height(trump, rivals & group), 0) - 1)


@compiled
def between(trump: int, lowest: int, highest: int) -> int:
    """The slots of these two heights and those between."""
    return above(trump, lowest - 1) & ~above(trump, highest)


@compiled
def _suit_to_end(slots: int, suit: int, first: int, width: int) -> int:
    """Of four neighbouring fields of this width, move one to the last place."""
    field = (1 << width) - 1
    start, last = first + suit * width, first + (SUITS - 1) * width
    later = slots & ((1 << last) - (1 << start)) << width
    return slots & ~(later | field << start) | later >> width | (slots >> start & field) << last


@compiled
def arrange_slots(trump: int, slots: int) -> int:
    suit = trump_suit(trump)
    if suit == NO_TRUMP:
        return slots
    return _suit_to_end(_suit_to_end(slots, suit, 0, LANE), suit, FIRST_LEVEL_SLOT, 1)


@compiled
def arrange(trump: int, cards: Cards) -> Cards:
    """Move cards from their slots at no-trump to those under this trump."""
    return arrange_slots(trump, cards[0]), arrange_slots(trump, cards[1])


@compiled
def level_suit(slots: int) -> int:
    """The suit that a level card names before trump is set, or NO_TRUMP for a joker."""
    return min(count_bits((slots - 1) & LEVEL_CARDS), NO_TRUMP)
