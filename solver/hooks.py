"""What the solver asks of a game. A family implements these in `paiju.solver.<family>`.

A finished game has a whole-number value for side 0, who wins if it is at least WIN. The solver
asks only whether side 0 can force a value of at least some target.
"""

import numpy as np
from numpy.typing import NDArray

from paiju.games.game import Game
from paiju.games.jit import family_module, game_function
from paiju.games.kernel import AnyRules, Move, State

WIN = 1
NO, YES, OPEN = range(3)
TAG_BITS = 24
VALUE_BITS = 12
"""Values, with their sign, must fit in this many bits."""

Key = tuple[tuple[int, ...], int]
Numbers = NDArray[np.int64]


def key_words(game: Game) -> int:
    """How many words `position_key` returns."""
    return int(family_module("solver", type(game.rules)).KEY_WORDS)


@game_function
def cards_to_solve(rules: AnyRules, state: State) -> int:
    """The number of cards in play; or 0 where the solver does not apply, as before the sides are set."""
    raise NotImplementedError


@game_function
def value_range(rules: AnyRules, state: State) -> tuple[int, int]:
    """The lowest and the highest value that the game could still end with."""
    raise NotImplementedError


@game_function
def still_needed(rules: AnyRules, state: State, target: int) -> int:
    """The target with what is already banked taken off, so that transpositions share their bounds."""
    raise NotImplementedError


@game_function
def quick_answer(rules: AnyRules, state: State, needed: int) -> int:
    """YES or NO where that is certain without search, as it must be when the game is over; else OPEN."""
    raise NotImplementedError


@game_function
def position_key(rules: AnyRules, state: State, needed: int) -> Key:
    """Words that are not all zero, and a tag of TAG_BITS. Equal keys must mean equal futures."""
    raise NotImplementedError


@game_function
def promise(rules: AnyRules, state: State, move: Move) -> int:
    """Moves are tried in falling order of this. It changes the speed, never the result."""
    raise NotImplementedError


@game_function
def payoff_of_value(rules: AnyRules, state: State, value: int, seat: int) -> int:
    """What a seat gains if the game ends with that value: above zero exactly when its side wins."""
    raise NotImplementedError
