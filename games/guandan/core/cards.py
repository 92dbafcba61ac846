"""Guandan's cards, and its two orders of the ranks.

A rank has four slots in a row, one for each suit, and the two jokers come last. *Counts* are cards without
their suits, as the climbing games have them. They come in three orders: by *rank*, from the 2 up; by
*strength*, in which the level rank has moved above the ace; and by *place* in a run, with an ace at each end.
"""

from typing import NamedTuple

from paiju.games.climbing.core.cards import card, count_of, over, run, shift_down, under
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled
from paiju.games.two_decks.cards import Cards, doubled, kinds, size, within

RANK_LETTERS, SUIT_LETTERS = "23456789TJQKABR", "CDHS"
RANKS, SUITS = len(RANK_LETTERS), len(SUIT_LETTERS)
ACE, SMALL_JOKER, BIG_JOKER = map(RANK_LETTERS.index, "ABR")
HEARTS = SUIT_LETTERS.index("H")
LEVEL_STRENGTH = ACE
PLACES = ACE + 2
MOST_WILDS = 2

SUITED = run(0, SMALL_JOKER)
"""One card of each rank but the jokers; and also the slots of the first suit."""
JOKERS = card(SMALL_JOKER) + card(BIG_JOKER)
ALL_SUITS = (1 << SUITS) - 1
SUITED_SLOTS = SUITED * ALL_SUITS
SMALL_JOKER_SLOT, BIG_JOKER_SLOT = card(SMALL_JOKER), 2 * card(SMALL_JOKER)
JOKER_SLOTS = SMALL_JOKER_SLOT | BIG_JOKER_SLOT

_EVERY_OTHER, _EVERY_OTHER_TWO = SUITED * 0b0101, SUITED * 0b0011


class Hand(NamedTuple):
    """Cards with the wild ones set apart. The counts are those of the others, the naturals."""

    naturals: Cards
    wilds: int
    level: int
    by_strength: int
    by_place: int


@compiled
def first_slot(rank: int) -> int:
    """The number of a rank's lowest slot."""
    return min(SUITS * rank, SUITS * SMALL_JOKER + 1)


@compiled
def rank_slots(rank: int) -> int:
    return (ALL_SUITS if rank <= ACE else 1) << first_slot(rank)


@compiled
def slot_of(rank: int, suit: int) -> int:
    return 1 << (first_slot(rank) + suit)


@compiled
def rank_in(slot: int) -> int:
    return trailing_zeros(slot) // SUITS + int(slot == BIG_JOKER_SLOT)


@compiled
def wild_slot(level: int) -> int:
    return card(level) << HEARTS


@compiled
def wild_cards(level: int, count: int) -> Cards:
    return wild_slot(level) * int(count > 0), wild_slot(level) * int(count > 1)


@compiled
def _count_slots(slots: int) -> int:
    in_twos = (slots & SUITED_SLOTS) - (slots >> 1 & _EVERY_OTHER)
    suited = (in_twos & _EVERY_OTHER_TWO) + (in_twos >> 2 & _EVERY_OTHER_TWO)
    return suited + (slots & SMALL_JOKER_SLOT) + ((slots & BIG_JOKER_SLOT) << (SUITS - 1))


@compiled
def by_rank(cards: Cards) -> int:
    return _count_slots(kinds(cards)) + _count_slots(doubled(cards))


@compiled
def by_strength(counts: int, level: int) -> int:
    """Of counts by rank."""
    lowered = shift_down(over(under(counts, SMALL_JOKER), level), 1)
    return under(counts, level) + lowered + count_of(counts, level) * card(LEVEL_STRENGTH) + over(counts, ACE)


@compiled
def by_place(counts: int) -> int:
    """Of counts by rank."""
    return under(counts, SMALL_JOKER) * card(1) + count_of(counts, ACE)


@compiled
def from_places(counts: int) -> int:
    """The counts by rank of a run, which has the ace at one end at the most."""
    return shift_down(counts, 1) + count_of(counts, 0) * card(ACE)


@compiled
def strength_of(rank: int, level: int) -> int:
    return LEVEL_STRENGTH if rank == level else rank - int(level < rank <= ACE)


@compiled
def rank_of_strength(strength: int, level: int) -> int:
    return level if strength == LEVEL_STRENGTH else strength + int(level <= strength < LEVEL_STRENGTH)


@compiled
def rank_of_place(place: int) -> int:
    return place - 1 if place else ACE


@compiled
def slots_up_to(strength: int, level: int) -> int:
    """Those of the cards that are no stronger."""
    if strength >= LEVEL_STRENGTH:
        return (1 << first_slot(strength + 1)) - 1 | BIG_JOKER_SLOT * int(strength == BIG_JOKER)
    return (card(rank_of_strength(strength, level) + 1) - 1) & ~rank_slots(level)


@compiled
def as_hand(cards: Cards, level: int) -> Hand:
    naturals = within(cards, ~wild_slot(level))
    counts = by_rank(naturals)
    wilds = size(within(cards, wild_slot(level)))
    return Hand(naturals, wilds, level, by_strength(counts, level), by_place(counts))
