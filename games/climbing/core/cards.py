"""Cards as one integer, with four bits for the count of each rank.

Playing cards is a subtraction. A set of ranks is cards with one of each, so `ranks * 2` is their pairs.
No count may be above MOST_COPIES.
"""

from paiju.games.runtime.bits import WORD_BITS, count_bits, leading_zeros, scatter, trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.runtime.rng import Stream, below

RANK_LETTERS = "3456789TJQKA2BR"
RANKS = len(RANK_LETTERS)
ACE, TWO, SMALL_JOKER, BIG_JOKER = (RANK_LETTERS.index(letter) for letter in "A2BR")
COPIES = 4
MOST_COPIES = 2 * COPIES

_RANK_BITS = 4
_COUNT_MASK = (1 << _RANK_BITS) - 1
_CARRY_BIT = _RANK_BITS - 1

ALL_RANKS = sum(1 << (_RANK_BITS * rank) for rank in range(RANKS))
_CARRIES = ALL_RANKS << _CARRY_BIT


@compiled
def card(rank: int) -> int:
    return 1 << (_RANK_BITS * rank)


@compiled
def under(cards: int, rank: int) -> int:
    """Those of the cards that are lower than a rank."""
    return cards & (card(rank) - 1)


@compiled
def over(cards: int, rank: int) -> int:
    """Those of the cards that are higher than a rank."""
    return cards & -card(rank + 1)


@compiled
def run(low: int, length: int) -> int:
    """One card of each of `length` ranks from `low` up."""
    return under(ALL_RANKS, length) << (_RANK_BITS * low)


CHAIN_RANKS = run(0, ACE + 1)
JOKERS = card(SMALL_JOKER) + card(BIG_JOKER)
SUITED_RANKS = ALL_RANKS - JOKERS
DECK = SUITED_RANKS * COPIES + JOKERS


@compiled
def count_of(cards: int, rank: int) -> int:
    return (cards >> (_RANK_BITS * rank)) & _COUNT_MASK


@compiled
def size(cards: int) -> int:
    total = 0
    for bit in range(_RANK_BITS):
        total += count_bits(cards & (ALL_RANKS << bit)) << bit
    return total


@compiled
def at_least(cards: int, copies: int) -> int:
    """The ranks held that many times or more, for 1 to MOST_COPIES. The addition carries into a top bit."""
    return ((cards + ((1 << _CARRY_BIT) - copies) * ALL_RANKS) >> _CARRY_BIT) & ALL_RANKS


@compiled
def exactly(cards: int, copies: int) -> int:
    return at_least(cards, copies) - at_least(cards, copies + 1)


@compiled
def whole_ranks(ranks: int) -> int:
    """A mask for all the bits of these ranks."""
    return ranks * _COUNT_MASK


@compiled
def without_ranks(cards: int, ranks: int) -> int:
    return cards & ~whole_ranks(ranks)


@compiled
def minus(cards: int, taken: int) -> int:
    """What is left after taking away as much of `taken` as there is."""
    # Each count borrows from its own top bit. That bit is set already only where all eight are there.
    difference = (cards | _CARRIES) - (taken & ~_CARRIES)
    enough = ((cards | (difference & ~taken)) & _CARRIES) >> _CARRY_BIT
    return (difference ^ (~(cards ^ taken) & _CARRIES)) & whole_ranks(enough)


@compiled
def capped(cards: int, copies: int) -> int:
    """The cards, with no more than `copies` of any rank."""
    return cards - minus(cards, ALL_RANKS * min(copies, MOST_COPIES))


@compiled
def wilds_in(cards: int, wild: int) -> int:
    """The wild cards among these. `wild` is one card of the wild rank, or 0 if there is none."""
    return cards & whole_ranks(wild)


@compiled
def lowest_rank(cards: int) -> int:
    return trailing_zeros(cards) // _RANK_BITS


@compiled
def highest_rank(cards: int) -> int:
    """The highest rank among the cards, or 0 if there are none."""
    return (WORD_BITS - 1 - leading_zeros(cards | 1)) // _RANK_BITS


@compiled
def lowest_cards(cards: int, count: int) -> int:
    """The `count` lowest of the cards, or all if there are fewer."""
    left = cards
    while count and left:
        left -= card(lowest_rank(left))
        count -= 1
    return cards - left


@compiled
def shift_down(cards: int, steps: int) -> int:
    return cards >> (_RANK_BITS * steps)


@compiled
def run_starts(ranks: int, length: int) -> int:
    """The ranks at which a chain of that length starts. A chain ends at the ace."""
    starts, reached = ranks & CHAIN_RANKS, 1
    while reached < length:
        step = min(reached, length - reached)
        starts &= shift_down(starts, step)
        reached += step
    return starts


@compiled
def run_length(ranks: int, low: int) -> int:
    """How far a chain can go from `low`."""
    return lowest_rank(shift_down(ALL_RANKS - (ranks & CHAIN_RANKS), low))


@compiled
def next_choice(pool: int, chosen: int) -> int:
    """The next way to choose as many cards from the pool, starting from the lowest; 0 after the last."""
    spare = pool - chosen
    spare = over(spare, lowest_rank(chosen))
    if spare == 0:
        return 0
    raised = lowest_rank(spare)
    lower = under(chosen, raised)
    return chosen - lower + card(raised) + lowest_cards(pool, size(lower) - 1)


@subroutine
def draw(pool: int, count: int, stream: Stream) -> int:
    """That many random cards from the pool, with every physical card equally likely."""
    if at_least(pool, COPIES + 1) == 0:
        return _draw_from(pool, size(pool), count, stream)
    first = capped(pool, COPIES)
    drawn = _draw_from(first, size(pool), count, stream)
    return drawn + _draw_from(pool - first, size(pool - first), count - size(drawn), stream)


@compiled
def _draw_from(pool: int, cards: int, count: int, stream: Stream) -> int:
    """Draw `count` of `cards` cards by selection sampling, and return those that fall in the pool.

    The pool is the first part of those cards, and has at most COPIES of a rank.
    """
    picks, place = 0, 1
    for left in range(cards, cards - size(pool), -1):
        # Arithmetic, because a branch here would be mispredicted half of the time.
        taken = below(stream, left) < count
        picks |= place & -taken
        count, place = count - taken, 2 * place
    # A rank's field has room for one bit for each copy.
    copies = drawn = 0
    for copy in range(COPIES):
        copies |= at_least(pool, copy + 1) << copy
    picked = scatter(picks, copies)
    for copy in range(COPIES):
        drawn += picked >> copy & ALL_RANKS
    return drawn
