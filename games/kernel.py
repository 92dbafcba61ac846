"""The compiled interface that every game implements, and that all search and tournament code calls.

A rule set is a `NamedTuple` of integers, whose class selects the game. A state is a flat integer
array. A view has the layout of a state, with all that a seat cannot know set to zero. A move is two
words that only its game can read. Nothing here checks its input: `Game` and its parts do that.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.runtime.jit import TwoD, compiled, game_function, optional_game_function
from paiju.games.runtime.rng import Stream, below

AnyRules = Any
State = NDArray[np.int64]
Move = tuple[int, int]
MoveList = TwoD[NDArray[np.int64]]
"""A caller's buffer with one move to a row."""
Worlds = TwoD[NDArray[np.int64]]
"""A state to a row."""

NOBODY = -1
MOVE_WORDS = 2
MOST_SEATS = 8


@game_function
def deal(rules: AnyRules, state: State, stream: Stream) -> None:
    """Fill `state` with a new game."""
    raise NotImplementedError


@game_function
def to_act(rules: AnyRules, view: State) -> int:
    """The seat whose turn it is, or NOBODY once the game is over."""
    raise NotImplementedError


@game_function
def list_moves(rules: AnyRules, view: State, moves: MoveList) -> int:
    """Write the legal moves of the seat to act, as many as fit, and return how many there are."""
    raise NotImplementedError


@optional_game_function
def nth_move(rules: AnyRules, view: State, index: int, scratch: MoveList) -> Move:
    """One move of that list. A game whose lists can outgrow `scratch` has its own way to this."""
    list_moves(rules, view, scratch)
    return move_at(scratch, index)


@optional_game_function
def random_move(rules: AnyRules, view: State, stream: Stream, scratch: MoveList) -> Move:
    """Any move of that list, uniformly. A game may have a quicker way to this."""
    return random_listed(rules, view, stream, scratch)


@compiled
def random_listed(rules: AnyRules, view: State, stream: Stream, scratch: MoveList) -> Move:
    index = below(stream, list_moves(rules, view, scratch))
    return move_at(scratch, index) if index < len(scratch) else nth_move(rules, view, index, scratch)


@game_function
def apply(rules: AnyRules, state: State, move: Move) -> None:
    """Make a legal move."""
    raise NotImplementedError


@game_function
def side(rules: AnyRules, view: State, seat: int) -> int:
    """The number of the side that a seat is on, or NOBODY without sides, as in a void game."""
    raise NotImplementedError


@game_function
def payoff(rules: AnyRules, state: State, seat: int) -> int:
    """What a seat gains from a finished game."""
    raise NotImplementedError


@game_function
def has_won(rules: AnyRules, state: State, seat: int) -> bool:
    """Whether a seat's side won a finished game. Side payments can make that differ from gaining."""
    raise NotImplementedError


@optional_game_function
def points(rules: AnyRules, state: State) -> int:
    """The count that decided a finished game, in a game whose `GameSpec` names one."""
    return 0


@optional_game_function
def incidents(rules: AnyRules, state: State, seat: int) -> int:
    """A bit for each of the `GameSpec`'s incidents that a seat had in a finished game."""
    return 0


@optional_game_function
def shuffle_wall(rules: AnyRules, state: State, stream: Stream) -> None:
    """Put in a new order all that is yet to be drawn and that nobody has seen."""


@optional_game_function
def sets_stake(rules: AnyRules, view: State) -> bool:
    """Whether this decision is about the stake, so that only the score can judge it."""
    return False


@game_function
def observe(rules: AnyRules, state: State, seat: int, view: State) -> None:
    """Write what a seat knows into `view`."""
    raise NotImplementedError


@game_function
def sample(rules: AnyRules, view: State, stream: Stream, world: State) -> None:
    """Write into `world` a random state that fits a view."""
    raise NotImplementedError


@optional_game_function
def is_secret_turn(rules: AnyRules, state: State) -> bool:
    """Whether the other seats do not even learn that this turn was taken."""
    return False


@optional_game_function
def as_shown(rules: AnyRules, view: State, move: Move) -> Move:
    """What the other seats see of a move."""
    return move


@optional_game_function
def rewind(rules: AnyRules, world: State, earlier: State) -> bool:
    """Take a world back by one turn, to these public facts. False if the hands then are unknown."""
    return False


def seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat)


def new_move_list(capacity: int) -> MoveList:
    return np.empty((capacity, MOVE_WORDS), np.int64)


def as_moves(moves: MoveList) -> list[Move]:
    return [(first, second) for first, second in moves.tolist()]


@compiled
def move_at(moves: MoveList, index: int) -> Move:
    return moves[index, 0], moves[index, 1]


@compiled
def add_move(moves: MoveList, count: int, move: Move) -> int:
    """Append a move and return the new count. A full buffer keeps counting, and is not overrun.

    So a count that starts at -n puts move n of a list of any length into the first row.
    """
    row = np.uint64(count)
    if row < np.uint64(len(moves)):
        moves[row, 0], moves[row, 1] = move
    return count + 1


@optional_game_function
def are_rivals(rules: AnyRules, view: State, seat: int, other: int) -> bool:
    """Until there are sides, every seat plays for itself."""
    own = side(rules, view, seat)
    return other != seat and (own == NOBODY or side(rules, view, other) != own)


@compiled
def copy_state(source: State, target: State) -> None:
    for field in range(len(source)):
        target[field] = source[field]


@compiled
def include_move(moves: MoveList, count: int, move: Move) -> int:
    """Like `add_move`, unless the move is there already."""
    for index in range(min(count, len(moves))):
        if move_at(moves, index) == move:
            return count
    return add_move(moves, count, move)
