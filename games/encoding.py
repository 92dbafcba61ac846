"""A game as arrays of small integers, for learners. A family implements this in its `encoding.py`.

A family's columns are documented in `docs/environment.md`. Any change to them needs a new VERSION.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import compiled, game_function, optional_game_function

VERSION = 1

Row = NDArray[np.int8]

UNFINISHED = 1 << 62
"""Set in the second word of a part of a move that another part must follow."""
NOT_BEGUN = (0, 0)
_LARGEST = np.iinfo(np.int8).max


class Columns:
    """Hands out the columns of a row, and keeps their names."""

    def __init__(self, first: "Columns | None" = None) -> None:
        self.by_name: dict[str, slice] = dict(first.by_name) if first else {}
        self.width: int = first.width if first else 0

    def add(self, name: str, width: int = 1) -> int:
        """Returns the first of the new columns."""
        self.by_name[name] = slice(self.width, self.width + width)
        self.width += width
        return self.width - width


@dataclass(frozen=True)
class Encoding:
    """The columns that the functions below fill."""

    view: Columns
    move: Columns
    turn: Columns
    hidden: Columns
    recent_turns: int
    """How many turns an observation has."""
    summed: int = 0
    """A turn begins with this many counts of cards, which an observation also sums for each seat."""
    actions: Callable[[], MoveList] | None = None
    """Makes the list of all moves by their action numbers, if they are few enough to have such."""


@game_function
def encode_view(rules: AnyRules, view: State, seat: int, begun: Move, row: Row) -> None:
    """Write what a seat knows. Like the other functions here, this gets a row of zeros."""
    raise NotImplementedError


@game_function
def encode_move(rules: AnyRules, view: State, move: Move, row: Row) -> None:
    raise NotImplementedError


@game_function
def encode_turn(rules: AnyRules, state: State, move: Move, row: Row) -> None:
    """Write what every seat will have seen of a move that is about to be made, and no more."""
    raise NotImplementedError


@game_function
def encode_hidden(rules: AnyRules, state: State, seat: int, row: Row) -> None:
    """Write every hand, starting from this seat's."""
    raise NotImplementedError


@optional_game_function
def list_parts(rules: AnyRules, view: State, begun: Move, moves: MoveList) -> int:
    """Like `kernel.list_moves`. Where moves are too many, it lists the ways to go on from `begun`."""
    return kernel.list_moves(rules, view, moves)


@optional_game_function
def part_towards(rules: AnyRules, view: State, begun: Move, move: Move) -> Move:
    """One of that list which leads to a legal move, or is the move."""
    return move


@compiled
def is_unfinished(part: Move) -> bool:
    return part[1] & UNFINISHED != 0


@compiled
def without_mark(part: Move) -> Move:
    return part[0], part[1] & ~UNFINISHED


@compiled
def seat_at(seats: int, seat: int, place: int) -> int:
    """The seat that comes `place` seats after this one."""
    return seat + place - (seats if seat + place >= seats else 0)


@compiled
def seat_code(seats: int, seat: int, other: int) -> int:
    """0 for NOBODY, 1 for the seat itself, 2 for the one after it, and so on."""
    return 0 if other == NOBODY else 1 + other - seat + (seats if other < seat else 0)


@compiled
def clipped(number: int) -> int:
    return max(min(number, _LARGEST), -_LARGEST)
