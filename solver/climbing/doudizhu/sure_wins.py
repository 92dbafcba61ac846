"""Leaders of the classic games who go out by force, if no rival has a bomb and any teammate passes.

A *winner* is a play that no rival can beat, and any other is a *loser*. Hands only shrink, so a winner
stays one. A loser is harmless as the last play, or as a kicker. It is also harmless beside a *control*,
which beats any answer to it and so takes the lead back, if no rival can go out by such answers.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    COPIES,
    at_least,
    exactly,
    highest_rank,
    lowest_rank,
    minus,
    over,
    run,
    run_length,
    run_starts,
    size,
)
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import (
    NO_SHAPE,
    PAIR_CHAIN,
    SHORTEST,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    TRIPLE_SINGLE,
    WIDTH,
    make_shape,
)
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_SHAPE, TURN
from paiju.games.climbing.core.tricks import next_seat
from paiju.games.climbing.doudizhu.core.rules import Rules, allows
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine
from paiju.heuristics.climbing.doudizhu.hand import bombs_in
from paiju.heuristics.climbing.hand import beatable, chain_starts, rival_cards


@compiled
def sure_leader(rules: Rules, state: State) -> int:
    """The seat that leads now, or next unless a rival bombs; NOBODY if a rival can still answer."""
    shape, seat, leader = state[LAST_SHAPE], state[TURN], state[LAST_BY]
    while shape != NO_SHAPE and seat != leader:
        if kernel.are_rivals(rules, state, seat, leader) and answer_starts(state[HAND + seat], shape):
            return NOBODY
        seat = next_seat(rules, seat)
    return int(seat)


@compiled
def strongest(one: int, other: int) -> int:
    """Of each rank, the most that either hand holds."""
    return one + minus(other, one)


@compiled
def leader_goes_out(rules: Rules, state: State, leader: int) -> bool:
    rivals = rival_cards(rules, state, leader)
    if bombs_in(rules, rivals):
        return False
    fewest = size(rivals)
    for seat in range(rules.seats):
        fewest = min(fewest, state[COUNT + seat]) if kernel.are_rivals(rules, state, seat, leader) else fewest
    return goes_out(rules, state[HAND + leader], rivals, fewest)


@compiled
def goes_out(rules: Rules, hand: int, rivals: int, fewest: int) -> bool:
    """Whether a hand on lead goes out by force, with one chain or none and the rest rank by rank."""
    if _runs_out(rules, hand, rivals, fewest, 0):
        return True
    return chain_starts(hand, rules.shortest_straight) != 0 and _goes_out_by_chain(
        rules, hand, rivals, fewest
    )


@subroutine
def _goes_out_by_chain(rules: Rules, hand: int, rivals: int, fewest: int) -> bool:
    for kind in (STRAIGHT, PAIR_CHAIN):
        ranks = at_least(hand, WIDTH[kind])
        starts = run_starts(ranks, SHORTEST[kind]) if allows(rules, kind) else 0
        while starts:
            low = lowest_rank(starts)
            for length in range(SHORTEST[kind], run_length(ranks, low) + 1):
                is_loser = answer_starts(rivals, make_shape(kind, length, low)) != 0
                if _runs_out(rules, hand - run(low, length) * WIDTH[kind], rivals, fewest, int(is_loser)):
                    return True
            starts &= starts - 1
    return False


@compiled
def _controls(hand: int, rivals: int, held: int, width: int) -> int:
    """How many ranks, held exactly `held` times, are above all that rivals hold `width` times."""
    return count_bits(over(exactly(hand, held), highest_rank(at_least(rivals, width))))


@compiled
def _runs_out(rules: Rules, hand: int, rivals: int, fewest: int, other_losers: int) -> bool:
    """Whether a hand goes out by force, rank by rank. `fewest` is the size of the smallest rival hand."""
    triples = count_bits(exactly(hand, 3))
    last = 1 - other_losers - count_bits(beatable(hand, rivals, 3))
    if last < 0 or (triples and not allows(rules, TRIPLE)):
        return False
    harmless = last + triples * (allows(rules, TRIPLE_SINGLE) and allows(rules, TRIPLE_PAIR))
    singles, pairs = count_bits(beatable(hand, rivals, 1)), count_bits(beatable(hand, rivals, 2))
    if singles + pairs <= harmless:
        return True
    if singles + 2 * pairs - harmless >= fewest:
        return False
    # A pair above every rival card is one control for pairs, or two for singles.
    top_pairs, singles = _controls(hand, rivals, 2, 1), max(singles - _controls(hand, rivals, 1, 1), 0)
    broken = min(top_pairs, (singles + 1) // 2)
    singles, pairs = max(singles - 2 * broken, 0), max(pairs - _controls(hand, rivals, 2, 2) + broken, 0)
    return singles + pairs <= harmless + count_bits(at_least(hand, COPIES))
