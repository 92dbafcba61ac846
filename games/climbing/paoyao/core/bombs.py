"""Paoyao's sixteen tiers of bombs."""

import numpy as np

from paiju.games.climbing.core.cards import BIG_JOKER, MOST_COPIES, SMALL_JOKER, at_least, card, count_of
from paiju.games.climbing.core.movegen import add_bomb, add_rank_bombs
from paiju.games.climbing.core.moves import BOMB, make_shape
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules, ace
from paiju.games.kernel import Move, MoveList
from paiju.games.runtime.jit import compiled

TIER_EXAMPLES = (
    "xxx",
    "BB",
    "xxxx",
    "BR",
    "44A",
    "xxxxx",
    "RR",
    "BBR",
    "xxxxxx",
    "444A",
    "BRR",
    "xxxxxxx",
    "xxxxxxxx",
    "BBRR",
    "4444A",
    "44444A",
)
"""From the lowest tier up, with x for any one rank. The top tier has the longer yaos too."""

FEWEST_ALIKE, FEWEST_JOKERS, FEWEST_FOURS = 3, 2, 2
_TOP_TIER = len(TIER_EXAMPLES) - 1
_OF_EACH_JOKER = range(3)


def _tier(example: str, otherwise: int = 0) -> int:
    return TIER_EXAMPLES.index(example) if example in TIER_EXAMPLES else otherwise


TIER_BY_COPIES = np.array([_tier("x" * copies) for copies in range(MOST_COPIES + 1)])
_TIER_BY_FOURS = np.array([_tier("4" * fours + "A", _TOP_TIER) for fours in range(MOST_COPIES + 1)])
_TIER_BY_JOKERS = np.array(
    [[_tier("B" * small + "R" * big) for big in _OF_EACH_JOKER] for small in _OF_EACH_JOKER]
)

BELOW_FOUR_ALIKE = make_shape(BOMB, _tier("xxxx"), 0) - 1
"""What a bomb must beat, to beat a double run."""


@compiled
def yao(rules: PaoyaoRules, fours: int) -> Move:
    return card(rules.four) * fours + card(ace(rules)), make_shape(
        BOMB, _TIER_BY_FOURS[fours], fours * rules.longer_yao
    )


@compiled
def joker_bomb(small: int, big: int) -> Move:
    return card(SMALL_JOKER) * small + card(BIG_JOKER) * big, make_shape(
        BOMB, _TIER_BY_JOKERS[small, big], SMALL_JOKER
    )


@compiled
def add_bombs(rules: PaoyaoRules, hand: int, to_beat: int, moves: MoveList, count: int) -> int:
    copies = FEWEST_ALIKE
    while copies <= MOST_COPIES and at_least(hand, copies):
        count = add_rank_bombs(hand, copies, TIER_BY_COPIES[copies], to_beat, moves, count)
        copies += 1
    if count_of(hand, SMALL_JOKER) + count_of(hand, BIG_JOKER) >= FEWEST_JOKERS:
        for small in range(count_of(hand, SMALL_JOKER) + 1):
            for big in range(max(FEWEST_JOKERS - small, 0), count_of(hand, BIG_JOKER) + 1):
                cards, shape = joker_bomb(small, big)
                count = add_bomb(cards, shape, to_beat, moves, count)
    for fours in range(FEWEST_FOURS, count_of(hand, rules.four) + 1 if count_of(hand, ace(rules)) else 0):
        cards, shape = yao(rules, fours)
        count = add_bomb(cards, shape, to_beat, moves, count)
    return count
