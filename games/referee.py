"""The checked way from Python into a game's compiled kernel."""

from abc import ABC
from collections.abc import Sequence
from typing import Any

import numpy as np

from paiju.games import kernel
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.lazy import LazyList
from paiju.games.runtime.rng import Stream
from paiju.games.spec import GameSpec

_MOST_LISTED = 10_000
"""More moves than this are made only when asked for."""
_NO_ROOM = kernel.new_move_list(0)


class Referee:
    """The rules of a game with its options chosen. It works on states and moves, and knows no text."""

    rules: AnyRules
    seats: int
    state_size: int
    max_moves: int
    """The room that the game's compiled functions need in a list of moves."""
    max_turns: int
    """No game is longer than this."""
    fixed_sides: tuple[int, ...] | None
    """The side, 0 or 1, of each seat, if that is known before the deal."""

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        self.spec = spec
        self.options = options
        self.scoring = spec.scoring
        """As it is under these options."""

    def new_state(self) -> State:
        return np.zeros(self.state_size, np.int64)

    def to_act(self, view: State) -> int:
        return kernel.to_act(self.rules, view)

    def side(self, view: State, seat: int) -> int:
        return kernel.side(self.rules, view, seat)

    def move_count(self, view: State) -> int:
        return kernel.list_moves(self.rules, view, _NO_ROOM)

    def moves(self, view: State) -> Sequence[Move]:
        """Every legal move."""
        moves = kernel.new_move_list(self.max_moves)
        count = kernel.list_moves(self.rules, view, moves)
        if count <= len(moves):
            return kernel.as_moves(moves[:count])
        if count > _MOST_LISTED:
            return LazyList(count, lambda index: kernel.nth_move(self.rules, view, index, moves))
        moves = kernel.new_move_list(count)
        kernel.list_moves(self.rules, view, moves)
        return kernel.as_moves(moves)

    def after(self, state: State, move: Move) -> State:
        """A new state with a legal move made."""
        result = state.copy()
        kernel.apply(self.rules, result, move)
        return result

    def payoffs(self, state: State) -> list[int]:
        return [kernel.payoff(self.rules, state, seat) for seat in range(self.seats)]

    def observe(self, state: State, seat: int) -> State:
        view = self.new_state()
        kernel.observe(self.rules, state, seat, view)
        return view

    def sample(self, view: State, stream: Stream) -> State:
        world = self.new_state()
        kernel.sample(self.rules, view, stream, world)
        return world

    def worlds(self, view: State, limit: int) -> list[State] | None:
        """Every state that fits a view. None if there are more than `limit`, or the game never lists them."""
        return None


class Part(ABC):  # noqa: B024
    """One job of a `Game`, such as its notation."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.rules = referee.rules
