"""Multisets of cards from two decks, as two words with a bit for each kind of card.

The first word has the kinds held, and the second those held twice. A kind's bit is its *slot*,
and each game says which card that is.
"""

from paiju.games.runtime.bits import count_bits, nth_bit
from paiju.games.runtime.jit import compiled
from paiju.games.runtime.rng import Stream, below

Cards = tuple[int, int]

SLOTS = 54
ALL_SLOTS = (1 << SLOTS) - 1
NO_CARDS = (0, 0)
DECK = (ALL_SLOTS, ALL_SLOTS)
CARD_WORDS = len(DECK)


@compiled
def singles(slots: int) -> Cards:
    return slots, 0


@compiled
def pairs(slots: int) -> Cards:
    return slots, slots


@compiled
def kinds(cards: Cards) -> int:
    return cards[0]


@compiled
def doubled(cards: Cards) -> int:
    return cards[1]


@compiled
def unpaired(cards: Cards) -> int:
    return cards[0] & ~cards[1]


@compiled
def size(cards: Cards) -> int:
    return count_bits(cards[0]) + count_bits(cards[1])


@compiled
def plus(cards: Cards, more: Cards) -> Cards:
    return cards[0] | more[0], cards[1] | more[1] | (cards[0] & more[0])


@compiled
def minus(cards: Cards, taken: Cards) -> Cards:
    """What is left. Taking a card that is not there does nothing."""
    return (cards[0] & ~taken[0]) | (cards[1] & ~taken[1]), cards[1] & ~taken[0]


@compiled
def union(cards: Cards, others: Cards) -> Cards:
    """The least that contains both."""
    return cards[0] | others[0], cards[1] | others[1]


@compiled
def contains(cards: Cards, part: Cards) -> bool:
    return (part[0] & ~cards[0]) | (part[1] & ~cards[1]) == 0


@compiled
def within(cards: Cards, slots: int) -> Cards:
    return cards[0] & slots, cards[1] & slots


@compiled
def random_card(cards: Cards, stream: Stream) -> int:
    """The slot, as a bit, of one of the cards. Each copy is as likely as any other."""
    first_copies = count_bits(cards[0])
    index = below(stream, size(cards))
    is_first = index < first_copies
    return nth_bit(cards[0] if is_first else cards[1], index if is_first else index - first_copies)
