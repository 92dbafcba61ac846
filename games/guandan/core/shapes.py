"""The types of play. A *shape* is a kind with a strength, or for a run with the place of its lowest rank.

A move is its cards, with its shape above the slots of the first word. The bombs are the last kinds, from
the weakest up, so that a bomb beats exactly the shapes that are lower numbers.
"""

from typing import NamedTuple

import numpy as np

from paiju.games.kernel import Move
from paiju.games.runtime.jit import compiled
from paiju.games.two_decks.cards import ALL_SLOTS, SLOTS, Cards, doubled, kinds


class Kind(NamedTuple):
    """`length` ranks in a row, with `width` cards of each, and perhaps a pair beside them."""

    name: str
    width: int
    length: int = 1
    kickers: int = 0


KINDS = (
    Kind("pass", 0),
    Kind("single", 1),
    Kind("pair", 2),
    Kind("trio", 3),
    Kind("full_house", 3, kickers=2),
    Kind("straight", 1, 5),
    Kind("tube", 2, 3),
    Kind("plate", 3, 2),
    Kind("bomb4", 4),
    Kind("bomb5", 5),
    Kind("straight_flush", 1, 5),
    *(Kind(f"bomb{cards}", cards) for cards in range(6, 11)),
    Kind("jokers", 2, 2),
    Kind("tribute", 1),
)
PASS, SINGLE, PAIR, TRIO, FULL_HOUSE, STRAIGHT, TUBE, PLATE, BOMB4, BOMB5, FLUSH, BOMB6 = range(12)
FOUR_JOKERS, TRIBUTE = range(len(KINDS) - 2, len(KINDS))
"""TRIBUTE is the kind of a card that is paid or returned."""

# The columns of KINDS, for compiled code.
_WIDTHS, _LENGTHS, _SIZES = np.array(
    [(kind.width, kind.length, kind.width * kind.length + kind.kickers) for kind in KINDS], np.int64
).T.copy()

_RANK_BITS = 4
SHAPE_BITS = _RANK_BITS + TRIBUTE.bit_length()


@compiled
def make_shape(kind: int, rank: int) -> int:
    return kind << _RANK_BITS | rank


@compiled
def kind_of(shape: int) -> int:
    return shape >> _RANK_BITS


@compiled
def rank_of(shape: int) -> int:
    """The strength, or the place at which a run starts."""
    return shape & ((1 << _RANK_BITS) - 1)


@compiled
def width_of(kind: int) -> int:
    return int(_WIDTHS[kind])


@compiled
def length_of(kind: int) -> int:
    return int(_LENGTHS[kind])


@compiled
def size_of(kind: int) -> int:
    return int(_SIZES[kind])


@compiled
def is_run(kind: int) -> bool:
    return STRAIGHT <= kind <= PLATE or kind == FLUSH


@compiled
def is_bomb(shape: int) -> bool:
    """Straight flushes and the four jokers count."""
    return BOMB4 <= kind_of(shape) <= FOUR_JOKERS


@compiled
def bomb_kind(cards: int) -> int:
    """That of a bomb of one rank."""
    return BOMB4 + cards - width_of(BOMB4) + int(cards > width_of(BOMB5))


@compiled
def beats(shape: int, other: int) -> bool:
    return shape > other and (is_bomb(shape) or kind_of(shape) == kind_of(other))


@compiled
def make_move(cards: Cards, shape: int) -> Move:
    return kinds(cards) | shape << SLOTS, doubled(cards)


@compiled
def cards_of(move: Move) -> Cards:
    return move[0] & ALL_SLOTS, move[1]


@compiled
def shape_of(move: Move) -> int:
    return move[0] >> SLOTS
