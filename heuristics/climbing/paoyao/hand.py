"""Quick estimates of a Paoyao hand: its bombs, and the plays that the rest needs."""

from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    MOST_COPIES,
    SMALL_JOKER,
    at_least,
    count_of,
    highest_rank,
    lowest_rank,
    run,
    run_length,
    whole_ranks,
    without_ranks,
)
from paiju.games.climbing.core.moves import BOMB, NO_SHAPE, PASS_MOVE, length_of, make_shape
from paiju.games.climbing.paoyao.core.bombs import (
    FEWEST_ALIKE,
    FEWEST_FOURS,
    FEWEST_JOKERS,
    TIER_BY_COPIES,
    joker_bomb,
    yao,
)
from paiju.games.climbing.paoyao.core.rules import SHORTEST_RUN, PaoyaoRules, ace
from paiju.games.kernel import Move
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing import hooks
from paiju.heuristics.climbing.hand import split_into_chains
from paiju.heuristics.climbing.hooks import HandSummary


@compiled
def _joker_bomb(cards: int) -> Move:
    small, big = count_of(cards, SMALL_JOKER), count_of(cards, BIG_JOKER)
    return joker_bomb(small, big) if small + big >= FEWEST_JOKERS else PASS_MOVE


@compiled
def _yao(rules: PaoyaoRules, cards: int) -> Move:
    fours = count_of(cards, rules.four)
    return yao(rules, fours) if fours >= FEWEST_FOURS and count_of(cards, ace(rules)) else PASS_MOVE


@subroutine
def sort_hand(rules: PaoyaoRules, hand: int) -> HandSummary:
    """All jokers make one bomb, and so do all 4s with an ace."""
    bombs = power = 0
    for cards, shape in (_joker_bomb(hand), _yao(rules, hand)):
        if cards:
            hand, bombs, power = hand - cards, bombs + 1, power + 1 + length_of(shape)
    alike = at_least(hand, FEWEST_ALIKE)
    free, bombs = without_ranks(hand, alike), bombs + count_bits(alike)
    while alike:
        power += 1 + TIER_BY_COPIES[count_of(hand, lowest_rank(alike))]
        alike &= alike - 1
    plays, loose = _split(rules, free)
    return HandSummary(plays, loose, bombs, power)


@compiled
def _split(rules: PaoyaoRules, cards: int) -> tuple[int, int]:
    """Each stretch of ranks is split on its own, which is much quicker than all together."""
    loose, ranks = without_ranks(cards, rules.run_ranks), at_least(cards, 1) & rules.run_ranks
    plays = count_bits(at_least(loose, 1))
    while ranks:
        stretch = run(lowest_rank(ranks), run_length(ranks, lowest_rank(ranks)))
        needed, left = split_into_chains(cards & whole_ranks(stretch), SHORTEST_RUN)
        plays, loose, ranks = plays + needed, loose + left, ranks - stretch
    return plays, loose


@implements(hooks.summarise_hand, PaoyaoRules)
def summary_of(rules: PaoyaoRules, hand: int, wild: int) -> HandSummary:
    return sort_hand(rules, hand)


@implements(hooks.top_bomb, PaoyaoRules)
def top_bomb(rules: PaoyaoRules, cards: int, wild: int) -> int:
    top, copies = NO_SHAPE, FEWEST_ALIKE
    while copies <= MOST_COPIES and at_least(cards, copies):
        top = make_shape(BOMB, TIER_BY_COPIES[copies], highest_rank(at_least(cards, copies)))
        copies += 1
    return max(top, _joker_bomb(cards)[1], _yao(rules, cards)[1])
