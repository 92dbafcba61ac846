"""How many tiles a suit lacks for each number of sets, with and without the pair: ten lanes of one word.

The costs come from dynamic programming over a suit's ranks, on all lanes at once (SIMD within a register).
These functions work on numpy arrays of words too, which is how the tables are built.
"""

from paiju.games.mahjong.basics.tiles import HAND_SETS, PAIR_SIZE, SET_SIZE
from paiju.games.runtime.jit import compiled, subroutine

Costs = int
Row = tuple[Costs, Costs, Costs]
Frontier = tuple[Row, Row, Row]
"""The state of the dynamic program part-way through a suit.

It is indexed by the number of chows begun at the last rank, and then by those begun at the rank before.
"""

LANE_BITS, WITH_PAIR = 6, HAND_SETS + 1
LANES = 2 * WITH_PAIR
OUT_OF_REACH = 15
ONES = sum(1 << LANE_BITS * lane for lane in range(LANES))
NEVER = OUT_OF_REACH * ONES
NOTHING_YET = NEVER - OUT_OF_REACH
ANY_NUMBER = 99

_GUARD_BIT = LANE_BITS - 1
_GUARDS, _LANE_MASK = ONES << _GUARD_BIT, (1 << LANE_BITS) - 1
_MOST_ALIKE = 2
"""Three equal chows are three pungs, and a third pung of one kind would have no held tile in it."""
_FROM_LANE = tuple(
    sum(
        _LANE_MASK << LANE_BITS * lane
        for lane in range(first, LANES)
        if lane % WITH_PAIR >= first % WITH_PAIR
    )
    for first in range(LANES)
)


@compiled
def lane_for(sets: int, pairs: int) -> int:
    return sets + pairs * WITH_PAIR


@compiled
def cost_in(costs: Costs, lane: int) -> int:
    return costs >> LANE_BITS * lane & _LANE_MASK


@compiled
def lanes_up_to(costs: Costs, most: int) -> int:
    """A word with one bit set in each lane whose cost is at most `most`."""
    return ~((costs | _GUARDS) - (most + 1) * ONES) & _GUARDS


@compiled
def cheaper(costs: Costs, others: Costs) -> Costs:
    dearer = ((costs | _GUARDS) - others) & _GUARDS
    return costs ^ (costs ^ others) & dearer - (dearer >> _GUARD_BIT)


@compiled
def extended(costs: Costs, lane: int, cost: int) -> Costs:
    """The costs after adding the sets and the pair that `lane` stands for, which take `cost` more tiles."""
    kept = _FROM_LANE[lane]
    return (costs << LANE_BITS * lane & kept | NEVER & ~kept) + cost * ONES


@compiled
def new_frontier(costs: Costs) -> Frontier:
    return (costs, NEVER, NEVER), (NEVER, NEVER, NEVER), (NEVER, NEVER, NEVER)


@compiled
def finished(frontier: Frontier) -> Costs:
    return frontier[0][0]


@compiled
def advance(frontier: Frontier, held: int, room: int, has_chows: bool) -> Frontier:
    """The frontier after one more rank, of which the hand holds `held` copies and may use `room`."""
    for_chows = room if has_chows else -1
    return (
        _row(frontier, 0, held, room),
        _row(frontier, 1, held, for_chows),
        _row(frontier, 2, held, for_chows),
    )


@subroutine
def _row(frontier: Frontier, begun: int, held: int, room: int) -> Row:
    return (
        _cell(frontier[0], begun, begun, held, room),
        _cell(frontier[1], begun, begun + 1, held, room),
        _cell(frontier[2], begun, begun + 2, held, room),
    )


@subroutine
def _cell(row: Row, begun: int, going_on: int, held: int, room: int) -> Costs:
    best = NEVER
    for ending in range(_MOST_ALIKE + 1):
        for pungs in range(_MOST_ALIKE + 1):
            for pairs in range(2):
                used = going_on + ending + pungs * SET_SIZE + pairs * PAIR_SIZE
                if used <= room:
                    lane = lane_for(begun + pungs, pairs)
                    best = cheaper(best, extended(row[ending], lane, max(used - held, 0)))
    return best
