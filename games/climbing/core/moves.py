"""The types of play. A move is (cards, shape), and a shape is a kind, a length and a lowest rank.

A bomb has its tier in place of the length, so it beats exactly the shapes that are lower numbers.
"""

from typing import NamedTuple

import numpy as np

from paiju.games.climbing.core.cards import ACE, COPIES, SMALL_JOKER, card, run
from paiju.games.kernel import Move
from paiju.games.runtime.jit import compiled

LONGEST_CHAIN = ACE + 1


class Kind(NamedTuple):
    """A body of `shortest` to `longest` ranks in a row, `width` cards of each, and its kickers."""

    name: str
    width: int = 0
    shortest: int = 1
    longest: int = 1
    kickers: int = 0
    """How many kickers go with each rank of the body, or with the rocket."""
    kicker_width: int = 0


KINDS = (
    Kind("pass"),
    Kind("single", 1),
    Kind("pair", 2),
    Kind("triple", 3),
    Kind("triple_single", 3, kickers=1, kicker_width=1),
    Kind("triple_pair", 3, kickers=1, kicker_width=2),
    Kind("straight", 1, 5, LONGEST_CHAIN),
    Kind("pair_chain", 2, 3, LONGEST_CHAIN),
    Kind("plane", 3, 2, LONGEST_CHAIN),
    Kind("plane_singles", 3, 2, LONGEST_CHAIN, kickers=1, kicker_width=1),
    Kind("plane_pairs", 3, 2, LONGEST_CHAIN, kickers=1, kicker_width=2),
    Kind("four_singles", 4, kickers=2, kicker_width=1),
    Kind("four_pairs", 4, kickers=2, kicker_width=2),
    Kind("shuttle", 4, 2, LONGEST_CHAIN),
    Kind("shuttle_singles", 4, 2, LONGEST_CHAIN, kickers=2, kicker_width=1),
    Kind("shuttle_pairs", 4, 2, LONGEST_CHAIN, kickers=2, kicker_width=2),
    Kind("four_single", 4, kickers=1, kicker_width=1),
    Kind("four_pair", 4, kickers=1, kicker_width=2),
    Kind("rocket_single", 1, 2, 2, kickers=1, kicker_width=1),
    Kind("rocket_singles", 1, 2, 2, kickers=2, kicker_width=1),
    Kind("rocket_pair", 1, 2, 2, kickers=1, kicker_width=2),
    Kind("bomb", 4),
    Kind("rocket", 1, 2, 2),
    Kind("bid"),
)
(
    PASS,
    SINGLE,
    PAIR,
    TRIPLE,
    TRIPLE_SINGLE,
    TRIPLE_PAIR,
    STRAIGHT,
    PAIR_CHAIN,
    PLANE,
    PLANE_SINGLES,
    PLANE_PAIRS,
    FOUR_SINGLES,
    FOUR_PAIRS,
    SHUTTLE,
    SHUTTLE_SINGLES,
    SHUTTLE_PAIRS,
    FOUR_SINGLE,
    FOUR_PAIR,
    ROCKET_SINGLE,
    ROCKET_SINGLES,
    ROCKET_PAIR,
    BOMB,
    ROCKET,
    BID,
) = range(len(KINDS))

# The columns of KINDS, for compiled code.
WIDTH, SHORTEST, LONGEST, KICKERS, KICKER_WIDTH = (
    np.array([getattr(kind, column) for kind in KINDS], np.int64) for column in Kind._fields[1:]
)

SOFT, HARD, ALL_WILD = range(3)
"""The tiers of Dou Dizhu's bombs. With two decks, each card past the fourth is a tier above HARD."""

_PART_BITS = 4
_PART_MASK = (1 << _PART_BITS) - 1
SHAPE_BITS = 2 * _PART_BITS + BID.bit_length()
TIERS = 1 << _PART_BITS


@compiled
def make_shape(kind: int, length: int, rank: int) -> int:
    return (kind << _PART_BITS | length) << _PART_BITS | rank


@compiled
def kind_of(shape: int) -> int:
    return shape >> (2 * _PART_BITS)


@compiled
def length_of(shape: int) -> int:
    """How many ranks the body of a play spans; for a bomb, its tier."""
    return (shape >> _PART_BITS) & _PART_MASK


@compiled
def rank_of(shape: int) -> int:
    """The lowest rank of the body, or the amount of a bid."""
    return shape & _PART_MASK


@compiled
def body_of(shape: int) -> int:
    """What a play stands for without its kickers. Of bombs, this knows only those of classic Dou Dizhu."""
    return run(rank_of(shape), length_of(shape)) * WIDTH[kind_of(shape)]  # type: ignore[no-any-return]


@compiled
def kicker_count(shape: int) -> int:
    kind = kind_of(shape)
    return KICKERS[kind] * (length_of(shape) if kind < ROCKET_SINGLE else 1)  # type: ignore[no-any-return]


@compiled
def is_bomb(shape: int) -> bool:
    """Whether a play beats other types."""
    return kind_of(shape) == BOMB or kind_of(shape) == ROCKET


@compiled
def bare_move(kind: int, length: int, rank: int) -> Move:
    shape = make_shape(kind, length, rank)
    return body_of(shape), shape


@compiled
def hard_bomb(copies: int, rank: int) -> Move:
    return card(rank) * copies, make_shape(BOMB, HARD + copies - COPIES, rank)


@compiled
def rocket_shape(kind: int) -> int:
    return make_shape(kind, 2, SMALL_JOKER)


NO_SHAPE = 0
PASS_MOVE = (0, NO_SHAPE)
