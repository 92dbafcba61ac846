"""A quick split of a hand into chains and loose groups, with few plays in all."""

from paiju.games.bits import count_bits
from paiju.games.climbing.cards import (
    CHAIN_RANKS,
    at_least,
    exactly,
    lowest_rank,
    run,
    run_length,
    run_starts,
    shift_down,
)
from paiju.games.climbing.plays import PAIR_CHAIN, SHORTEST, STRAIGHT, WIDTH
from paiju.games.jit import compiled, recursive
from paiju.heuristics.climbing.hand import MIN_PAIR_CHAIN, MIN_STRAIGHT, without_bombs

# A play costs more than all the loose singles that break ties.
_PLAY_COST = 16


@compiled
def _loose_cost(cards: int) -> int:
    """Each triple takes a kicker, and triples in a row go together."""
    singles, triples = count_bits(exactly(cards, 1)), exactly(cards, 3)
    small = max(singles + count_bits(exactly(cards, 2)) - count_bits(triples), 0)
    planes = count_bits(triples & shift_down(triples & CHAIN_RANKS, 1))
    return (small + count_bits(triples) - planes) * _PLAY_COST + singles


@recursive
def _cheapest(cards: int, starts_from: int) -> tuple[int, int]:
    best = _loose_cost(cards), cards
    starts = run_starts(at_least(cards, 1), MIN_STRAIGHT) | run_starts(at_least(cards, 2), MIN_PAIR_CHAIN)
    starts &= starts_from
    if starts == 0:
        return best
    while starts:
        low = lowest_rank(starts)
        for kind in (STRAIGHT, PAIR_CHAIN):
            for length in range(SHORTEST[kind], run_length(at_least(cards, WIDTH[kind]), low) + 1):
                cost, loose = _cheapest(cards - run(low, length) * WIDTH[kind], starts)
                if cost + _PLAY_COST < best[0]:
                    best = cost + _PLAY_COST, loose
        starts &= starts - 1
    return best


@compiled
def split(hand: int) -> tuple[int, int]:
    """The plays that a hand needs beside its bombs, and the cards that are in no bomb and no chain."""
    cards = without_bombs(hand)
    cost, loose = _cheapest(cards, at_least(cards, 1))
    return cost // _PLAY_COST, loose
