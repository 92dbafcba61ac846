"""What the solver asks of a game. A family implements these in `paiju.solver.<family>`.

A finished game has a whole-number value for side 0, who wins if it is at least WIN. The solver
asks only whether side 0 can force a value of at least some target.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game, Position
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.runtime.compiler.routines import family_module
from paiju.games.runtime.jit import compiled, game_function, optional_game_function

WIN = 1
NO, YES, OPEN = range(3)
TAG_BITS = 24
VALUE_BITS = 12
"""Questions about values that do not fit in this many bits, with their sign, bypass the table."""

Key = tuple[tuple[int, ...], int]
Numbers = NDArray[np.int64]


def key_words(game: Game) -> int:
    """How many words `position_key` returns. A family has them as `KEY_WORDS`, by the class of the rules."""
    return int(family_module("solver", type(game.rules)).KEY_WORDS[type(game.rules)])


@optional_game_function
def take_sides(rules: AnyRules, state: State) -> None:
    """A game with more than two sides makes the seat to act side 0 here, and all others side 1."""


def with_two_sides(position: Position) -> Position:
    state = position.state.copy()
    take_sides(position.game.rules, state)
    return replace(position, state=state)


@game_function
def cards_to_solve(rules: AnyRules, state: State) -> int:
    """The number of cards in play; or 0 where the solver does not apply, as before the sides are set."""
    raise NotImplementedError


@game_function
def value_range(rules: AnyRules, state: State) -> tuple[int, int]:
    """The lowest and the highest value that the game could still end with."""
    raise NotImplementedError


@optional_game_function
def likely_target(rules: AnyRules, state: State, low: int, high: int) -> int:
    """The target to ask for next about a value in that range; or `low`, to leave that to the solver."""
    return low


@game_function
def still_needed(rules: AnyRules, state: State, target: int) -> int:
    """The target with what is already banked taken off, so that transpositions share their bounds."""
    raise NotImplementedError


@game_function
def quick_answer(rules: AnyRules, state: State, needed: int) -> int:
    """YES or NO where that is certain without search, as it must be when the game is over; else OPEN."""
    raise NotImplementedError


@optional_game_function
def list_moves(rules: AnyRules, state: State, merged: bool, moves: MoveList) -> int:
    """Like `kernel.list_moves`, less any move that is just a worse way to make a listed one.

    If `merged`, one may stand for all that are proved no better. A count past a full list need not be exact.
    """
    return kernel.list_moves(rules, state, moves)


@optional_game_function
def skip_forced_turns(rules: AnyRules, state: State) -> int:
    """Play on through turns that have only one legal move, and return their number. Each is a node."""
    return 0


@optional_game_function
def is_tabled(rules: AnyRules, state: State) -> bool:
    """Whether such a state has a key and is kept in the table."""
    return True


@game_function
def position_key(rules: AnyRules, state: State, needed: int) -> Key:
    """Words that are not all zero, and a tag of TAG_BITS. Equal keys must mean equal futures."""
    raise NotImplementedError


@game_function
def move_priority(rules: AnyRules, state: State, move: Move) -> int:
    """Moves are tried in falling order of this. It changes the speed, never the result."""
    raise NotImplementedError


@compiled
def rate_one_by_one(rules: AnyRules, state: State, moves: MoveList, priorities: Numbers) -> None:
    for index in range(len(moves)):
        priorities[index] = move_priority(rules, state, kernel.move_at(moves, index))


@optional_game_function
def rate_moves(rules: AnyRules, state: State, moves: MoveList, priorities: Numbers) -> None:
    """The `move_priority` of each move, for a game in which they share much of the work."""
    rate_one_by_one(rules, state, moves, priorities)


@optional_game_function
def situation(rules: AnyRules, state: State) -> int:
    """A word shared by states in which the same move tends to work; or 0, to order by priority alone."""
    return 0


@game_function
def payoff_of_value(rules: AnyRules, state: State, value: int, seat: int) -> int:
    """What a seat gains if the game ends with that value."""
    raise NotImplementedError


@optional_game_function
def points_of_value(rules: AnyRules, value: int) -> int:
    """`kernel.points` of a game that ends with that value."""
    return 0


@optional_game_function
def looks_ahead(rules: AnyRules) -> bool:
    """Whether to look up the outcome of every move before searching any.

    It pays where moves are cheap. Every state must then be tabled, with a value that fits and a whole key.
    """
    return False


@optional_game_function
def extra_nodes(rules: AnyRules, state: State) -> int:
    """What a position is charged beyond its move, where some take far longer to open than others."""
    return 0


@compiled
def make_move(rules: AnyRules, state: State, move: Move, child: State) -> int:
    """Returns the nodes that it took."""
    kernel.copy_state(state, child)
    kernel.apply(rules, child, move)
    return 1 + skip_forced_turns(rules, child) + extra_nodes(rules, child)


@compiled
def wanted_answer(rules: AnyRules, state: State) -> int:
    """The answer that the seat to act plays for."""
    return YES if kernel.side(rules, state, kernel.to_act(rules, state)) == 0 else NO


@compiled
def opposite(answer: int) -> int:
    return YES + NO - answer
