"""The types of play. A move is (cards, shape), and a shape is a kind, a length and a lowest rank."""

from typing import NamedTuple

import numpy as np

from paiju.games.climbing.cards import JOKERS, SMALL_JOKER, run
from paiju.games.jit import compiled


class Kind(NamedTuple):
    """A body of `shortest` to `longest` ranks in a row, `width` cards of each, and its kickers."""

    name: str
    width: int = 0
    shortest: int = 1
    longest: int = 1
    kickers: int = 0
    """How many kickers go with each rank of the body."""
    kicker_width: int = 0


# The longest chains are those of at most 20 cards.
KINDS = (
    Kind("pass"),
    Kind("single", 1),
    Kind("pair", 2),
    Kind("triple", 3),
    Kind("triple_single", 3, kickers=1, kicker_width=1),
    Kind("triple_pair", 3, kickers=1, kicker_width=2),
    Kind("straight", 1, 5, 12),
    Kind("pair_chain", 2, 3, 10),
    Kind("plane", 3, 2, 6),
    Kind("plane_singles", 3, 2, 5, kickers=1, kicker_width=1),
    Kind("plane_pairs", 3, 2, 4, kickers=1, kicker_width=2),
    Kind("four_singles", 4, kickers=2, kicker_width=1),
    Kind("four_pairs", 4, kickers=2, kicker_width=2),
    Kind("shuttle", 4, 2, 5),
    Kind("shuttle_singles", 4, 2, 3, kickers=2, kicker_width=1),
    Kind("shuttle_pairs", 4, 2, 2, kickers=2, kicker_width=2),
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
    BOMB,
    ROCKET,
    BID,
) = range(len(KINDS))

# The columns of KINDS, for compiled code.
WIDTH, SHORTEST, LONGEST, KICKERS, KICKER_WIDTH = (
    np.array([getattr(kind, column) for kind in KINDS], np.int64) for column in Kind._fields[1:]
)

_PART_BITS = 4
_PART_MASK = (1 << _PART_BITS) - 1
SHAPE_BITS = 2 * _PART_BITS + BID.bit_length()


@compiled
def make_shape(kind: int, length: int, rank: int) -> int:
    return (kind << _PART_BITS | length) << _PART_BITS | rank


@compiled
def kind_of(shape: int) -> int:
    return shape >> (2 * _PART_BITS)


@compiled
def length_of(shape: int) -> int:
    return (shape >> _PART_BITS) & _PART_MASK


@compiled
def rank_of(shape: int) -> int:
    """The lowest rank of the body, or the amount of a bid."""
    return shape & _PART_MASK


@compiled
def body_of(shape: int) -> int:
    return run(rank_of(shape), length_of(shape)) * WIDTH[kind_of(shape)]  # type: ignore[no-any-return]


@compiled
def is_bomb(shape: int) -> bool:
    """Whether a play beats other types and doubles the payment."""
    return kind_of(shape) == BOMB or kind_of(shape) == ROCKET


NO_SHAPE = 0
PASS_MOVE = (0, NO_SHAPE)
ROCKET_MOVE = (JOKERS, make_shape(ROCKET, 2, SMALL_JOKER))
