"""Plain alpha-beta on the referee alone: every legal move, no table and no bounds."""

import numpy as np

from paiju.games import kernel
from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import entry_point

_BEYOND, _MOVE_ROOM = 1 << 40, 1 << 12


@entry_point
def _best(rules, states, moves, frames, seat, by_points):
    """A frame has its next move, its count of moves, and the mover's alpha and beta."""
    own, depth, value, has_value = kernel.side(rules, states[0], seat), 0, 0, False
    frames[0, 0], frames[0, 1] = 0, kernel.list_moves(rules, states[0], moves[0])
    frames[0, 2], frames[0, 3] = -_BEYOND, _BEYOND
    while depth >= 0:
        state, frame = states[depth], frames[depth]
        is_own = kernel.side(rules, state, kernel.to_act(rules, state)) == own
        if has_value:
            frame[2] = max(frame[2], value) if is_own else frame[2]
            frame[3] = frame[3] if is_own else min(frame[3], value)
        if frame[0] == frame[1] or frame[2] >= frame[3]:
            value, has_value, depth = frame[2] if is_own else frame[3], True, depth - 1
            continue
        child = states[depth + 1]
        kernel.copy_state(state, child)
        kernel.apply(rules, child, kernel.move_at(moves[depth], frame[0]))
        frame[0] += 1
        has_value = kernel.to_act(rules, child) == NOBODY
        if has_value:
            value = kernel.points(rules, child) if by_points else kernel.payoff(rules, child, seat)
        else:
            depth += 1
            frames[depth, 0], frames[depth, 1] = 0, kernel.list_moves(rules, child, moves[depth])
            frames[depth, 2], frames[depth, 3] = frame[2], frame[3]
    return value


def plain_value(game, state, seat, by_points=False):
    """The seat's payoff when two sides play for it; or the game's points, of which the seat wants most."""
    states = np.empty((game.max_turns + 2, len(state)), np.int64)
    states[0] = state
    moves = np.empty((len(states), _MOVE_ROOM, kernel.MOVE_WORDS), np.int64)
    return _best(game.rules, states, moves, np.empty((len(states), 4), np.int64), seat, by_points)
