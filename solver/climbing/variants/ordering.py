"""What to try first: a weighted sum of facts about the move, and about the hand that it leaves.

Of the peasants, the one nearest to going out is the *runner*, and the others are its *helpers*.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    ALL_RANKS,
    COPIES,
    at_least,
    exactly,
    without_ranks,
)
from paiju.games.climbing.core.moves import (
    NO_SHAPE,
    STRAIGHT,
    TRIPLE_PAIR,
    TRIPLE_SINGLE,
)
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules, allows, has_rocket
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.facts import Pass, Play, Table, pass_facts, play_facts
from paiju.solver.climbing.outlook import Outlook, distance, outlook_of
from paiju.solver.climbing.races import Strength, measure
from paiju.solver.climbing.ranks import below_top, take_chains
from paiju.solver.climbing.variants import fitted
from paiju.solver.climbing.variants.hands import (
    TRIPLE_WIDTH,
    group_ranks,
    strength_of,
    strength_of_others,
    wild_count,
)
from paiju.solver.hooks import Numbers
from paiju.solver.weights import GOING_OUT, by_role, weighed

_LANDLORD, _RUNNER, _HELPER = 0, 2, 5
"""The first role of each. It leads; in the next it follows a rival, and in the one after that a teammate."""
_FAR = 1 << 10


_OUTLOOK, _PLAY, _PASS = (
    by_role(Outlook, **fitted.OUTLOOK),
    by_role(Play, **fitted.PLAY),
    by_role(Pass, **fitted.PASS),
)


@compiled
def _outlook(rules: Rules, hand: int, wild: int, rivals: Strength) -> Outlook:
    rocket, fours = has_rocket(rules, hand), at_least(hand, COPIES)
    bombs = count_bits(fours) + rocket + (group_ranks(hand, wild, COPIES) != fours)
    free = without_ranks(hand - rocket * rules.rocket, fours | wild)
    chains, loose = take_chains(free, ALL_RANKS * allows(rules, STRAIGHT), rules.shortest_straight)
    singles, pairs, triples = exactly(loose, 1), exactly(loose, 2), exactly(loose, TRIPLE_WIDTH)
    small = singles * allows(rules, TRIPLE_SINGLE) | pairs * allows(rules, TRIPLE_PAIR)
    kickers = min(count_bits(triples), count_bits(small))
    plays = chains + count_bits(at_least(loose, 1)) - kickers
    losers = count_bits(below_top(triples, rivals.triples)) - kickers
    return outlook_of(measure(singles, pairs, 0, rivals), loose, plays, losers, bombs, wild_count(hand, wild))


@compiled
def _look_around(rules: Rules, state: State) -> Table:
    seat, landlord, wild = state[TURN], state[LANDLORD], state[WILD]
    landlords, peasants = (
        strength_of(rules, state[HAND + landlord], wild),
        strength_of_others(rules, state, landlord),
    )
    own = rival = best = _FAR
    nearest = seat
    for other in range(rules.seats):
        far = distance(
            _outlook(rules, state[HAND + other], wild, peasants if other == landlord else landlords)
        )
        if other == seat:
            own = far
        elif other == landlord:
            rival = far
        elif far < best:
            nearest, best = other, far
    follows = 0 if state[LAST_SHAPE] == NO_SHAPE else 1 if landlord in (seat, state[LAST_BY]) else 2
    if seat == landlord:
        return Table(_LANDLORD + follows, peasants, nearest, best, seat, own, 0)
    role = (_RUNNER if own <= best else _HELPER) + follows
    return Table(
        role,
        landlords,
        landlord,
        rival,
        nearest,
        best if nearest != seat else own,
        state[HAND + nearest] * (nearest != seat),
    )


@compiled
def _priority(rules: Rules, state: State, table: Table, move: Move) -> int:
    rest = own_hand(state) - move[0]
    if rest == 0:
        return GOING_OUT
    outlook = _outlook(rules, rest, state[WILD], table.rivals)
    merit = weighed(outlook, _OUTLOOK, table.role)
    if move[1] == NO_SHAPE:
        return merit + weighed(pass_facts(rules, state, table), _PASS, table.role)
    return merit + weighed(play_facts(state, table, move, outlook), _PLAY, table.role)


@implements(hooks.rate_moves, Rules)
@subroutine
def rate_moves(rules: Rules, state: State, moves: MoveList, priorities: Numbers) -> None:
    table = _look_around(rules, state)
    for index in range(len(moves)):
        priorities[index] = _priority(rules, state, table, kernel.move_at(moves, index))


@implements(hooks.move_priority, Rules)
def move_priority(rules: Rules, state: State, move: Move) -> int:
    return _priority(rules, state, _look_around(rules, state), move)


implements(hooks.rate_moves, ClassicRules)(hooks.rate_one_by_one)
