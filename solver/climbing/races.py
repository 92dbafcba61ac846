"""How a leader goes out by force, in Paoyao and in Dou Dizhu's variants. Its teammates only pass.

A *winner* is a play that no rival can answer in kind, and any other is a *loser*. Hands only shrink, so a
winner stays one. A *control* is above every answer of its kind, and a *high bomb* above every rival's bomb.

The leader keeps one loser for its last play. It leads each other loser with a control or a high bomb in
hand, and takes the lead back with that. Each bomb of a rival costs it one more high bomb. So no rival wins
a trick, and the leader goes out first unless a rival can go out on its answers to those losers.
"""

from typing import NamedTuple

from paiju.games.climbing.core.cards import ALL_RANKS, lowest_rank, size
from paiju.games.runtime.bits import count_bits, nth_bit
from paiju.games.runtime.jit import compiled
from paiju.solver.climbing.ranks import above_top, below_top

IMPOSSIBLE = -1


class Strength(NamedTuple):
    """What the hands of one side can play."""

    singles: int
    """The ranks that one of them can play as a single; and so on."""
    pairs: int
    triples: int
    top_bomb: int
    """A shape, or NO_SHAPE."""
    bombs: int
    """They cannot play more bombs than this."""


class Groups(NamedTuple):
    """A hand's singles and pairs, measured against the rivals."""

    singles: int
    """The ranks of the singles that are losers; and so on."""
    pairs: int
    single_controls: int
    """How many controls there are for singles; and so on."""
    pair_controls: int
    top_pairs: int
    """How many of the pairs can instead be two controls for singles."""


@compiled
def joined(one: Strength, other: Strength) -> Strength:
    return Strength(
        one.singles | other.singles,
        one.pairs | other.pairs,
        one.triples | other.triples,
        max(one.top_bomb, other.top_bomb),
        one.bombs + other.bombs,
    )


@compiled
def measure(singles: int, pairs: int, unbreakable: int, rivals: Strength) -> Groups:
    return Groups(
        below_top(singles, rivals.singles),
        below_top(pairs, rivals.pairs),
        count_bits(above_top(singles, rivals.singles)),
        count_bits(above_top(pairs, rivals.pairs)),
        count_bits(above_top(pairs & ~unbreakable, rivals.singles | rivals.pairs)),
    )


@compiled
def uncontrolled(groups: Groups) -> tuple[int, int]:
    """How many singles and how many pairs are losers without a control."""
    singles = max(count_bits(groups.singles) - groups.single_controls, 0)
    broken = min(groups.top_pairs, (singles + 1) >> 1)
    return max(singles - 2 * broken, 0), max(count_bits(groups.pairs) - groups.pair_controls + broken, 0)


@compiled
def lowest(ranks: int, count: int) -> int:
    """That many of the ranks, or all if there are fewer."""
    return ranks & (nth_bit(ranks, count) - 1)


@compiled
def losers_to_lead(groups: Groups, harmless: int, spare_bombs: int) -> int:
    """The cards of the losers that are led, if `harmless` others need not be; or IMPOSSIBLE."""
    losers = groups.singles | groups.pairs
    if count_bits(losers) <= harmless:
        return 0
    singles, pairs = uncontrolled(groups)
    if singles + pairs > harmless + spare_bombs:
        return IMPOSSIBLE
    # The lower a loser is, the more cards the rivals could shed on it.
    kept = lowest(groups.singles, min(singles, harmless))
    kept |= lowest(groups.pairs, min(pairs, harmless - count_bits(kept)))
    kept |= lowest(losers - kept, harmless - count_bits(kept))
    return (groups.singles & ~kept) + 2 * (groups.pairs & ~kept)


@compiled
def is_held_up(cards: int, wilds: int, led: int) -> bool:
    """Whether a rival cannot shed all these cards, which can be in no bomb, on the losers that are led."""
    if lowest_rank(cards) <= lowest_rank(led):
        return cards != 0
    return size(cards) > size(led) or count_bits(cards & ALL_RANKS) - wilds > count_bits(led & ALL_RANKS)
