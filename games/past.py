"""The turns that led to a position, as far as they are known."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.jit import entry_point
from paiju.games.kernel import MOVE_WORDS, AnyRules, Move, MoveList, State

Trail = list[tuple[State, Move]]
"""Each move with the state that it was made in."""


class Past(NamedTuple):
    """A `Trail` as compiled code reads it. Only what every seat saw may be taken from it."""

    states: NDArray[np.int64]
    moves: MoveList


NO_PAST = Past(np.empty((0, 0), np.int64), kernel.new_move_list(0))


def as_past(trail: Iterable[tuple[State, Move]]) -> Past:
    steps = list(trail)
    if not steps:
        return NO_PAST
    states, moves = zip(*steps, strict=True)
    return Past(np.array(states), np.array(moves, np.int64).reshape(-1, MOVE_WORDS))


def seen_by(rules: AnyRules, past: Past, seat: int) -> Past:
    if not len(past.moves):
        return past
    seen = Past(np.empty_like(past.states), np.empty_like(past.moves))
    _observe_all(rules, past.states, past.moves, seat, seen.states, seen.moves)
    return seen


@entry_point
def _observe_all(
    rules: AnyRules,
    states: NDArray[np.int64],
    moves: MoveList,
    seat: int,
    views: NDArray[np.int64],
    shown: MoveList,
) -> None:
    for turn in range(len(moves)):
        kernel.observe(rules, states[turn], seat, views[turn])
        kernel.add_move(shown, turn, kernel.as_shown(rules, views[turn], kernel.move_at(moves, turn)))
