"""The turns that led to a position, as far as they are known."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import MOVE_WORDS, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import TwoD, compiled, entry_point

Trail = list[tuple[State, Move]]
"""Each move with the state that it was made in."""


class Past(NamedTuple):
    """A `Trail` as compiled code reads it. Only what every seat saw may be taken from it."""

    states: TwoD[NDArray[np.int64]]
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
    count = _observe_from_python(rules, past.states, past.moves, seat, seen.states, seen.moves)
    return Past(seen.states[:count], seen.moves[:count])


@compiled
def observe_turns(
    rules: AnyRules,
    states: TwoD[NDArray[np.int64]],
    moves: MoveList,
    seat: int,
    views: TwoD[NDArray[np.int64]],
    shown: MoveList,
) -> int:
    """Write the turns as a seat saw them, and return how many it knows of."""
    count = 0
    for turn in range(len(moves)):
        if kernel.to_act(rules, states[turn]) == seat or not kernel.is_secret_turn(rules, states[turn]):
            kernel.observe(rules, states[turn], seat, views[count])
            move = kernel.as_shown(rules, views[count], kernel.move_at(moves, turn))
            count = kernel.add_move(shown, count, move)
    return count


_observe_from_python = entry_point(observe_turns)
