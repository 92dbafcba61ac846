"""The parts that the classic features and the general features have in common."""

from paiju.games.climbing.core.cards import at_least, count_of, lowest_rank, over
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled
from paiju.heuristics.learned.features import Feature, FeatureVector, mark_some, pair_up

FEW, SEVERAL, MANY = 3, 6, 10
"""The sizes of features that hold a count. A count too large for its feature takes the last value."""
_LOOSE_WIDTHS = 3
LOOSE_VALUES = 1 + _LOOSE_WIDTHS * MANY


def share_values(copies: int) -> int:
    """The ways for two holders to have some of a rank."""
    return (copies + 1) * (copies + 2) // 2


@compiled
def mark_shares(vector: FeatureVector, feature: Feature, copies: int, one: int, two: int, ranks: int) -> None:
    """For each of the ranks, mark how many of its `copies` cards two holders have."""
    while ranks:
        rank = lowest_rank(ranks)
        held = count_of(one, rank)
        fewer = held * (2 * copies + 3 - held) // 2
        mark_some(vector, feature, rank, fewer + count_of(two, rank))
        ranks &= ranks - 1


@compiled
def mark_loose(vector: FeatureVector, feature: Feature, loose: int, rivals: int, ranks: int) -> None:
    """Mark each loose group's width, and how many of the rivals' ranks beat it."""
    while ranks:
        rank = lowest_rank(ranks)
        width = count_of(loose, rank)
        beaten_by = count_bits(over(at_least(rivals, max(width, 1)), rank))
        mark_some(vector, feature, rank, 1 + pair_up(width - 1, beaten_by, MANY) if width else 0)
        ranks &= ranks - 1


@compiled
def answers_to(cards: int, shape: int) -> int:
    """How many higher bodies of the same kind the cards hold."""
    return count_bits(answer_starts(cards, shape))


@compiled
def compare_size(count: int, needed: int) -> int:
    """0, 1 or 2, as a hand has fewer cards than a play, as many, or more."""
    return int(count >= needed) + int(count > needed)
