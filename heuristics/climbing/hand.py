"""Quick estimates of a hand in any climbing game: its chains, and which other groups can be beaten."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    CHAIN_RANKS,
    at_least,
    exactly,
    highest_rank,
    lowest_rank,
    minus,
    run,
    run_length,
    run_starts,
    shift_down,
    under,
    wilds_in,
)
from paiju.games.climbing.core.moves import PAIR_CHAIN, SHORTEST
from paiju.games.climbing.core.state import HAND, WILD
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine

MIN_PAIR_CHAIN = int(SHORTEST[PAIR_CHAIN])
_SHORTEST_RUN = 3


# A play costs more than all the loose singles that break ties.
_PLAY_COST = 16


@compiled
def straight_starts(ranks: int, shortest: int) -> int:
    """Like `run_starts` for a length of 3 to 6, but with no loop."""
    starts = run_starts(ranks, _SHORTEST_RUN)
    return starts & shift_down(starts, shortest - _SHORTEST_RUN)


@compiled
def chain_starts(cards: int, shortest: int) -> int:
    """The ranks at which a straight of at least that length starts, or a pair chain."""
    return straight_starts(at_least(cards, 1), shortest) | run_starts(at_least(cards, 2), MIN_PAIR_CHAIN)


@compiled
def beatable(hand: int, rivals: int, width: int) -> int:
    """The ranks held exactly `width` times that `rivals` can beat without a bomb."""
    return under(exactly(hand, width), highest_rank(at_least(rivals, width)))


@compiled
def _loose_cost(cards: int) -> int:
    """Each triple takes a kicker, and triples in a row go together."""
    singles, triples = count_bits(exactly(cards, 1)), exactly(cards, 3)
    small = max(singles + count_bits(exactly(cards, 2)) - count_bits(triples), 0)
    planes = count_bits(triples & shift_down(triples & CHAIN_RANKS, 1))
    return (small + count_bits(triples) - planes) * _PLAY_COST + singles


@subroutine
def _cheapest(cards: int, shortest: int, starts_from: int) -> tuple[int, int]:
    best = _loose_cost(cards), cards
    starts = chain_starts(cards, shortest) & starts_from
    if starts == 0:
        return best
    while starts:
        low = lowest_rank(starts)
        for width, least in ((1, shortest), (2, MIN_PAIR_CHAIN)):
            for length in range(least, run_length(at_least(cards, width), low) + 1):
                cost, loose = _cheapest(cards - run(low, length) * width, shortest, starts)
                if cost + _PLAY_COST < best[0]:
                    best = cost + _PLAY_COST, loose
        starts &= starts - 1
    return best


@compiled
def split_into_chains(cards: int, shortest_straight: int) -> tuple[int, int]:
    """The plays that cards without a bomb need, and those of the cards that are in no chain."""
    cost, loose = _cheapest(cards, shortest_straight, at_least(cards, 1))
    return cost // _PLAY_COST, loose


@compiled
def count_losers_and_winners(loose: int, rivals: int) -> tuple[int, int]:
    """How many loose groups can be beaten and find no triple to go with, and how many cannot be beaten."""
    small = count_bits(beatable(loose, rivals, 1) | beatable(loose, rivals, 2))
    weak_triples = count_bits(beatable(loose, rivals, 3))
    winners = count_bits(at_least(loose, 1)) - small - weak_triples
    return max(small - count_bits(exactly(loose, 3)), 0) + weak_triples, winners


@compiled
def rival_cards(rules: AnyRules, world: State, seat: int) -> int:
    """Of each rank, the most that any one rival of a seat holds. This needs all cards face up."""
    rivals = 0
    for other in range(rules.seats):
        if kernel.are_rivals(rules, world, seat, other):
            rivals += minus(world[HAND + other], rivals)
    return rivals


@compiled
def strength_spent(rules: AnyRules, view: State, move: Move) -> float:
    """By the highest card, of which a wild one counts as the highest of all."""
    height = 1.0 if wilds_in(move[0], view[WILD]) else highest_rank(move[0]) / BIG_JOKER
    return height * height
