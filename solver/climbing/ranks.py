"""Sets of ranks, as the pruning of Paoyao and of Dou Dizhu's variants needs them."""

from paiju.games.climbing.core.cards import (
    CHAIN_RANKS,
    at_least,
    card,
    exactly,
    run,
    shift_down,
    whole_ranks,
)
from paiju.games.runtime.bits import count_bits, highest_bit, lowest_bit
from paiju.games.runtime.jit import compiled
from paiju.heuristics.climbing.hand import MIN_PAIR_CHAIN, straight_starts


@compiled
def below_top(ranks: int, others: int) -> int:
    """Those of the ranks that are lower than the highest of the others."""
    return ranks & (highest_bit(others | 1) - 1)


@compiled
def above_top(ranks: int, others: int) -> int:
    """Those of the ranks that are higher than all the others, and than the lowest rank."""
    return ranks & -(2 * highest_bit(others | 1))


@compiled
def spread(starts: int, length: int) -> int:
    """The ranks of the chains of that length with these starts. The sum of up to eight cannot carry."""
    return at_least(starts * run(0, length), 1)


@compiled
def linked_ranks(links: int) -> int:
    """A link is the lower of two neighbours in a chain."""
    return links | links * card(1)


@compiled
def has_lower(rank: int, spares: int, parting: int) -> bool:
    """Whether a spare rank is below this one, with none of `parting` above it and up to this one."""
    lower = highest_bit(spares & (rank - 1))
    return lower != 0 and lower >= highest_bit(parting & (2 * rank - 1))


@compiled
def take_chains(cards: int, usable: int, shortest: int) -> tuple[int, int]:
    """A quick guess at the chains to play: their number, and the cards left. Only move ordering uses it."""
    chains, ranks = 0, at_least(cards, 1) & usable & CHAIN_RANKS
    starts = straight_starts(ranks, shortest)
    while starts:
        stretch = _stretch_from(ranks, lowest_bit(starts))
        straight = _trimmed(stretch, exactly(cards, 1), shortest)
        if count_bits(straight & exactly(cards, 1)) > 1 + count_bits(straight & at_least(cards, 3)):
            chains, cards = chains + 1, cards - straight
        starts &= ~stretch
    pairs = exactly(cards, 2) & usable
    starts = straight_starts(pairs, MIN_PAIR_CHAIN)
    if starts:
        return chains + 1, cards - 2 * _stretch_from(pairs & CHAIN_RANKS, lowest_bit(starts))
    return chains, cards


@compiled
def _stretch_from(ranks: int, low: int) -> int:
    """The ranks in a row from `low` up, through which an addition carries."""
    return ranks & ~(whole_ranks(ranks) + low) & -low


@compiled
def _trimmed(straight: int, singles: int, shortest: int) -> int:
    """Without any ends that would break a group, as far as it stays long enough."""
    while count_bits(straight) > shortest:
        ends = straight & ~(straight * card(1) & shift_down(straight, 1)) & ~singles
        if ends == 0:
            break
        straight -= highest_bit(ends)
    return straight
