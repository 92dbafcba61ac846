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
    single_losers: int
    pair_losers: int
    bombs: int
    wilds: int
    shortfall: int
    """The losers for which it has no kicker's place, control, bomb or wild."""
    second_loser: int
    """The rank of its second lowest loser, which is the lowest that it must get rid of."""
    top_rank: int


@compiled
def outlook_of(groups: Groups, loose: int, plays: int, losers: int, bombs: int, wilds: int) -> Outlook:
    """`losers` is what the hand's other plays add to the losers among its singles and pairs, or take off."""
    (singles, pairs), low = uncontrolled(groups), groups.singles | groups.pairs
    return Outlook(
        plays,
        count_bits(groups.singles),
        count_bits(groups.pairs),
        bombs,
        wilds,
        min(max(singles + pairs + losers - bombs - wilds, 0), _FAR),
        lowest_rank(low & low - 1),
        highest_rank(loose),
    )


@compiled
def distance(outlook: Outlook) -> int:
    """Lower for the hand that is the likelier to go out first."""
    return 2 * outlook.shortfall + outlook.plays
