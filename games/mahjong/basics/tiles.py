"""Tiles as two words, with a count of three bits for each kind; and sets of kinds as one word."""

from paiju.games.runtime.bits import count_bits, nth_bit, scatter, squeeze, trailing_zeros
from paiju.games.runtime.jit import compiled
from paiju.games.runtime.rng import Stream, below

Tiles = tuple[int, int]
Kinds = int
"""Bit k stands for kind k."""

RANKS, COPIES = 9, 4
CHARACTERS, DOTS, BAMBOO, HONOUR_SUIT = range(4)
NUMBER_SUITS = HONOUR_SUIT
EAST, SOUTH, WEST, NORTH, WHITE, GREEN, RED, KINDS = range(NUMBER_SUITS * RANKS, NUMBER_SUITS * RANKS + 8)
FLOWER = KINDS
"""Flowers are all alike, and are in no `Tiles`."""
NO_TILE = -1
NOTHING = (0, 0)

PAIR_SIZE, SET_SIZE, HAND_SETS = 2, 3, 4
FULL_HAND = HAND_SETS * SET_SIZE + PAIR_SIZE

COUNT_BITS = 3
SUIT_BITS = RANKS * COUNT_BITS
_COUNT_MASK, _SUIT_MASK = (1 << COUNT_BITS) - 1, (1 << SUIT_BITS) - 1
_PER_WORD = 2 * RANKS
_ONES = sum(1 << COUNT_BITS * place for place in range(_PER_WORD))


def of_ranks(*ranks: int) -> Kinds:
    """These ranks, from 1, in each of the number suits."""
    return sum(1 << suit * RANKS + rank - 1 for suit in range(NUMBER_SUITS) for rank in ranks)


EVERY_KIND = (1 << KINDS) - 1
NUMBERS = (1 << EAST) - 1
HONOURS = EVERY_KIND - NUMBERS
DRAGONS = 1 << WHITE | 1 << GREEN | 1 << RED
WINDS = HONOURS - DRAGONS
TERMINALS = of_ranks(1, RANKS)
ORPHANS = TERMINALS | HONOURS
CHOW_STARTS = of_ranks(*range(1, RANKS - 1))
RUN = 0b111
"""The kinds of a chow, once this is shifted left by its lowest kind."""


@compiled
def has(kinds: Kinds, kind: int) -> bool:
    return kinds >> kind & 1 == 1


@compiled
def suit_kinds(suit: int) -> Kinds:
    return ((1 << RANKS) - 1) << suit * RANKS & EVERY_KIND


@compiled
def is_one_suit(kinds: Kinds) -> bool:
    """Whether the set of kinds is not empty, and lies within one number suit."""
    return kinds & NUMBERS != 0 and kinds & ~suit_kinds(trailing_zeros(kinds) // RANKS) == 0


@compiled
def copies(kind: int, count: int) -> Tiles:
    if kind < _PER_WORD:
        return count << COUNT_BITS * kind, 0
    return 0, count << COUNT_BITS * (kind - _PER_WORD)


@compiled
def count_of(tiles: Tiles, kind: int) -> int:
    if kind < _PER_WORD:
        return tiles[0] >> COUNT_BITS * kind & _COUNT_MASK
    return tiles[1] >> COUNT_BITS * (kind - _PER_WORD) & _COUNT_MASK


@compiled
def plus(tiles: Tiles, others: Tiles) -> Tiles:
    return tiles[0] + others[0], tiles[1] + others[1]


@compiled
def minus(tiles: Tiles, others: Tiles) -> Tiles:
    return tiles[0] - others[0], tiles[1] - others[1]


@compiled
def with_tile(tiles: Tiles, kind: int) -> Tiles:
    return plus(tiles, copies(kind, 1))


@compiled
def without_tile(tiles: Tiles, kind: int) -> Tiles:
    return minus(tiles, copies(kind, 1))


@compiled
def size(tiles: Tiles) -> int:
    total = 0
    for bit in range(COUNT_BITS):
        total += (count_bits(tiles[0] & _ONES << bit) + count_bits(tiles[1] & _ONES << bit)) << bit
    return total


@compiled
def at_least(tiles: Tiles, count: int) -> Kinds:
    """The kinds with at least `count` copies, for a count of 1 to 4. No kind may have over `count` + 3."""
    lift, fours = (COPIES - count) * _ONES, COPIES * _ONES
    return squeeze(tiles[0] + lift, fours) | squeeze(tiles[1] + lift, fours) << _PER_WORD


@compiled
def kinds_in(tiles: Tiles) -> Kinds:
    return at_least(tiles, 1)


@compiled
def each(kinds: Kinds, count: int) -> Tiles:
    """`count` copies of each of these kinds."""
    return scatter(kinds, _ONES) * count, scatter(kinds >> _PER_WORD, _ONES) * count


@compiled
def only(tiles: Tiles, kinds: Kinds) -> Tiles:
    kept = each(kinds, _COUNT_MASK)
    return tiles[0] & kept[0], tiles[1] & kept[1]


@compiled
def beyond(tiles: Tiles, others: Tiles) -> Tiles:
    """For each kind, the copies that `tiles` has beyond `others`. `others` may have at most three more."""
    return _excess(tiles[0], others[0]), _excess(tiles[1], others[1])


@compiled
def _excess(counts: int, others: int) -> int:
    # Lifted by three, a count has its top bit set exactly where it is in excess.
    lifted = counts + (COPIES - 1) * _ONES - others
    is_over = lifted >> COUNT_BITS - 1 & _ONES
    return (lifted & is_over * (COPIES - 1)) + is_over


@compiled
def suit_word(tiles: Tiles, suit: int) -> int:
    """The counts of one suit, the lowest rank first."""
    return (tiles[0] if suit < BAMBOO else tiles[1]) >> (suit & 1) * SUIT_BITS & _SUIT_MASK


@compiled
def random_tile(tiles: Tiles, stream: Stream) -> int:
    """The kind of a tile drawn uniformly from these. There must be at least one."""
    index, kinds = below(stream, size(tiles)), 0
    for count in range(1, COPIES + 1):
        kinds = at_least(tiles, count)
        if index < count_bits(kinds):
            break
        index -= count_bits(kinds)
    return trailing_zeros(nth_bit(kinds, index))
