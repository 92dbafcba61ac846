"""Quick estimates of a Dou Dizhu hand: its straights, its groups, and how many of those can be beaten."""

from paiju.games.climbing.core.cards import (
    CHAIN_RANKS,
    COPIES,
    JOKERS,
    MOST_COPIES,
    RANKS,
    SUITED_RANKS,
    at_least,
    count_of,
    exactly,
    highest_rank,
    lowest_rank,
    run,
    run_length,
    shift_down,
    size,
    wilds_in,
    without_ranks,
)
from paiju.games.climbing.core.moves import (
    ALL_WILD,
    BOMB,
    NO_SHAPE,
    ROCKET,
    SOFT,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    TRIPLE_SINGLE,
    hard_bomb,
    make_shape,
    rocket_shape,
)
from paiju.games.climbing.doudizhu.core.rules import Rules, allows, has_rocket
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing import hooks
from paiju.heuristics.climbing.hand import (
    MIN_PAIR_CHAIN,
    beatable,
    chain_starts,
    split_into_chains,
    straight_starts,
)
from paiju.heuristics.climbing.hooks import HandSummary

# The most cards that a play has for each such part of its body.
_WITH_A_TRIPLE, _MORE_WITH_A_FOUR, _WITH_THE_ROCKET = 5, 3, 4
_CARD_WORTH = RANKS * RANKS * COPIES
"""More than any sum of ranks, so that one card fewer outweighs it."""


_ROCKET_POWER = 6


@compiled
def bombs_in(rules: Rules, cards: int) -> int:
    return count_bits(at_least(cards, COPIES)) + has_rocket(rules, cards)


@compiled
def without_bombs(rules: Rules, hand: int) -> int:
    return without_ranks(hand, at_least(hand, COPIES)) - (rules.rocket if has_rocket(rules, hand) else 0)


@subroutine
def _search_straights(hand: int, shortest: int, starts_from: int) -> tuple[int, int, int]:
    """The worth and the cards of the best straights that start at these ranks, and the first one's shape."""
    best = 0, 0, NO_SHAPE
    ranks = at_least(hand, 1)
    starts = straight_starts(ranks, shortest) & starts_from
    if starts == 0:
        return best
    while starts:
        low = lowest_rank(starts)
        for length in range(run_length(ranks, low), shortest - 1, -1):
            straight = run(low, length)
            worth, cards, _ = _search_straights(hand - straight, shortest, starts)
            rank_sum = length * (2 * low + length - 1) // 2
            worth += length * _CARD_WORTH - rank_sum
            if worth > best[0]:
                best = worth, cards + straight, make_shape(STRAIGHT, length, low)
        starts &= starts - 1
    return best


@compiled
def _chain_ranks(rules: Rules) -> int:
    return CHAIN_RANKS if allows(rules, STRAIGHT) else 0


@compiled
def best_straights(rules: Rules, hand: int) -> tuple[int, int]:
    """The straights that leave the fewest cards, and on a tie the highest. No bomb is broken for them.

    Returns all their cards, and the shape of the lowest one (NO_SHAPE if there is none).
    """
    free = without_bombs(rules, hand)
    starts = straight_starts(at_least(free, 1), rules.shortest_straight) & _chain_ranks(rules)
    if starts == 0:
        return 0, NO_SHAPE
    _, cards, first = _search_straights(free, rules.shortest_straight, starts)
    return cards, first


@compiled
def _unchained_groups(hand: int) -> int:
    """One group for each rank, with a plane as one."""
    triples = exactly(hand, 3) & CHAIN_RANKS
    return count_bits(at_least(hand, 1)) - count_bits(triples & shift_down(triples, 1))


@subroutine
def _search_groups(hand: int, shortest: int, starts_from: int) -> int:
    fewest, starts = _unchained_groups(hand), chain_starts(hand, shortest) & starts_from
    if starts == 0:
        return fewest
    while starts:
        low = lowest_rank(starts)
        for width, least in ((1, shortest), (2, MIN_PAIR_CHAIN)):
            for length in range(least, run_length(at_least(hand, width), low) + 1):
                fewest = min(fewest, 1 + _search_groups(hand - run(low, length) * width, shortest, starts))
        starts &= starts - 1
    return fewest


@compiled
def groups(rules: Rules, hand: int) -> int:
    """The fewest groups that a hand falls into, with each kicker as a group of its own."""
    free = without_bombs(rules, hand)
    # Most hands have no chain, and then need no call.
    starts = chain_starts(free, rules.shortest_straight) & _chain_ranks(rules)
    others = _search_groups(free, rules.shortest_straight, starts) if starts else _unchained_groups(free)
    return bombs_in(rules, hand) + others


@compiled
def plays_needed(rules: Rules, hand: int) -> int:
    """About how many plays empty a hand: its groups, less a kicker for each triple."""
    count = groups(rules, hand)
    triples = count_bits(exactly(hand, 3))
    return max(count - triples, min(count, triples))


@compiled
def losers(rules: Rules, hand: int, rivals: int) -> int:
    """How many of a hand's plays `rivals` can beat without a bomb, if it is played rank by rank."""
    singles, pairs = count_bits(beatable(hand, rivals, 1)), count_bits(beatable(hand, rivals, 2))
    triples = count_bits(exactly(hand, 3))
    if not allows(rules, TRIPLE):
        return singles + pairs + 2 * triples
    kickers = singles * allows(rules, TRIPLE_SINGLE) + pairs * allows(rules, TRIPLE_PAIR)
    return singles + pairs + count_bits(beatable(hand, rivals, 3)) - min(triples, kickers)


@compiled
def could_be_one_play(hand: int) -> bool:
    """A cheap test that every play passes: bodies enough for its kickers, or ranks alike in a row."""
    carried = _WITH_A_TRIPLE * count_bits(at_least(hand, 3)) + _MORE_WITH_A_FOUR * count_bits(
        at_least(hand, COPIES)
    )
    if size(hand) <= carried or (hand & JOKERS == JOKERS and size(hand) <= _WITH_THE_ROCKET):
        return True
    low = lowest_rank(hand)
    return hand == run(low, count_bits(at_least(hand, 1))) * count_of(hand, low)


@compiled
def split(rules: Rules, hand: int) -> tuple[int, int]:
    """The plays that a hand needs beside its bombs, and its cards that are in no bomb and no chain."""
    return split_into_chains(without_bombs(rules, hand), rules.shortest_straight)


@implements(hooks.summarise_hand, Rules)
def summary_of(rules: Rules, hand: int, wild: int) -> HandSummary:
    cards = hand - wilds_in(hand, wild)
    plays, loose = split(rules, cards)
    power = _ROCKET_POWER * has_rocket(rules, cards)
    for copies in range(COPIES, MOST_COPIES + 1):
        power += count_bits(at_least(cards, copies))
    return HandSummary(plays, loose, bombs_in(rules, cards), power)


@implements(hooks.top_bomb, Rules)
def top_bomb(rules: Rules, cards: int, wild: int) -> int:
    wilds = size(wilds_in(cards, wild))
    if has_rocket(rules, cards):
        return rocket_shape(ROCKET)
    if wilds == COPIES:
        return make_shape(BOMB, ALL_WILD, lowest_rank(wild))
    for copies in range(MOST_COPIES, COPIES - 1, -1):
        if at_least(cards, copies):
            return hard_bomb(copies, highest_rank(at_least(cards, copies)))[1]
    soft = at_least(cards, COPIES - wilds) & (SUITED_RANKS - wild)
    return make_shape(BOMB, SOFT, highest_rank(soft)) if soft else NO_SHAPE
