"""A quick split of a hand into chains and loose groups, with few plays in all."""

from paiju.games.climbing.core.cards import (
    CHAIN_RANKS,
    at_least,
    exactly,
    lowest_rank,
    run,
    run_length,
    shift_down,
)
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, recursive
from paiju.heuristics.climbing.doudizhu.hand import MIN_PAIR_CHAIN, chain_starts, without_bombs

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
def split(rules: Rules, hand: int) -> tuple[int, int]:
    """The same for a hand of Dou Dizhu, beside its bombs."""
    return split_into_chains(without_bombs(rules, hand), rules.shortest_straight)
