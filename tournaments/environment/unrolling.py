"""Every position of games whose moves are known."""

from typing import NamedTuple

import numpy as np

from paiju.games import encoding, kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, MoveList
from paiju.games.runtime.jit import TwoD, entry_point
from paiju.tournaments.environment.positions import (
    Numbers,
    Positions,
    copy_position,
    forget,
    new_positions,
    take,
)
from paiju.tournaments.environment.stepping import Logs


class Steps(NamedTuple):
    """For each position: its game, its turn there, and the move or the part that was chosen."""

    games: Numbers
    turns: Numbers
    made: MoveList


def unrolled(
    game: Game, starts: TwoD[Numbers], logs: Logs, remembers: bool
) -> tuple[Positions, Steps, Numbers]:
    """The position before each step and then the very last, the steps, and the games' last states."""
    room, ends = int(logs.lengths.sum()), np.empty_like(starts)
    while True:
        positions = new_positions(game, room + 1, remembers)
        steps = Steps(np.empty(room, np.int64), np.empty(room, np.int64), kernel.new_move_list(room))
        count = _unroll(game.rules, starts, logs, positions, steps, ends)
        if count <= room:
            return positions, Steps(*(column[:count] for column in steps)), ends
        room = count


@entry_point
def _unroll(
    rules: AnyRules,
    starts: TwoD[Numbers],
    logs: Logs,
    positions: Positions,
    steps: Steps,
    ends: TwoD[Numbers],
) -> int:
    """Each game is played in the last of the positions. Returns the number of steps, even past the room."""
    count, now = 0, len(positions.states) - 1
    for number in range(len(starts)):
        kernel.copy_state(starts[number], positions.states[now])
        forget(positions, now)
        turn = 0
        while turn < logs.lengths[number]:
            begun, move = kernel.move_at(positions.begun, now), kernel.move_at(logs.moves[number], turn)
            part = encoding.part_towards(rules, positions.states[now], begun, move)
            if count < now:
                copy_position(positions, now, count)
                steps.games[count], steps.turns[count] = number, turn
            count = kernel.add_move(steps.made, count, part)
            turn += take(rules, positions, now, part)
        kernel.copy_state(positions.states[now], ends[number])
    return count


def one_log(moves: MoveList, deal: int = 0) -> Logs:
    return Logs(np.array([deal]), np.ascontiguousarray(moves)[np.newaxis], np.array([len(moves)]))
