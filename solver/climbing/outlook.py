"""A rough count of how near a hand is to going out. Only move ordering uses it."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import highest_rank, lowest_rank
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled
from paiju.solver.climbing.races import Groups, uncontrolled

_FAR = 4


class Outlook(NamedTuple):
    plays: int
    """How many plays the hand needs beside its bombs."""
    chains: int
    single_losers: int
    pair_losers: int
    controls: int
    bombs: int
    wilds: int
    shortfall: int
    """The losers for which it has no kicker's place, control, bomb or wild."""
    is_near: int
    """Whether it has one such loser at the most."""
    second_loser: int
    """The rank of its second lowest loser, which is the lowest that it must get rid of."""
    top_rank: int


@compiled
def outlook_of(
    groups: Groups, loose: int, plays: int, chains: int, losers: int, bombs: int, wilds: int
) -> Outlook:
    """`losers` is what the hand's other plays add to the losers among its singles and pairs, or take off."""
    singles, pairs = uncontrolled(groups)
    shortfall = min(max(singles + pairs + losers - bombs - wilds, 0), _FAR)
    low = groups.singles | groups.pairs
    return Outlook(
        plays,
        chains,
        count_bits(groups.singles),
        count_bits(groups.pairs),
        groups.single_controls + groups.pair_controls + groups.top_pairs,
        bombs,
        wilds,
        shortfall,
        int(shortfall <= 1),
        lowest_rank(low & low - 1),
        highest_rank(loose),
    )


@compiled
def distance(outlook: Outlook) -> int:
    """Lower for the hand that is the likelier to go out first."""
    return 2 * outlook.shortfall + outlook.plays
