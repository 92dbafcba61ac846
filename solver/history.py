"""Move ordering by what has caused cut-offs lately: killer moves and the history heuristic.

The lines of a search differ in little, so a move that has worked tends to work again.
"""

from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.kernel import Move, MoveList
from paiju.games.runtime.jit import compiled
from paiju.games.runtime.rng import mix
from paiju.solver.hooks import Numbers

# On the scale of `hooks.move_priority`.
_KILLER_BONUS, _BEST_RECORD = 150, 200
_RECORD_SPAN = 8
"""About how many tries a record looks back on."""
_RECORDS = 1 << 12


class History(NamedTuple):
    killers: MoveList
    """By a hash of the situation, the move that worked there last."""
    records: Numbers
    """By a hash of a seat and a move, how it has done anywhere."""


def new_history(size: int) -> History:
    """`size` is a power of two."""
    return History(np.full((size, kernel.MOVE_WORDS), -1, np.int64), np.zeros(_RECORDS, np.int64))


@compiled
def _record_of(seat: int, move: Move) -> int:
    return mix(mix(seat) ^ move[0] ^ move[1]) & (_RECORDS - 1)


@compiled
def bonus(history: History, situation: int, seat: int, move: Move) -> int:
    is_killer = move == kernel.move_at(history.killers, mix(situation) & (len(history.killers) - 1))
    return int(is_killer * _KILLER_BONUS + history.records[_record_of(seat, move)])


@compiled
def note(history: History, situation: int, seat: int, tried: MoveList) -> None:
    """The last of these moves worked, and the others did not."""
    for index in range(len(tried)):
        record = _record_of(seat, kernel.move_at(tried, index))
        aim = _BEST_RECORD if index == len(tried) - 1 else -_BEST_RECORD
        history.records[record] += (aim - history.records[record]) // _RECORD_SPAN
    kernel.add_move(
        history.killers, mix(situation) & (len(history.killers) - 1), kernel.move_at(tried, len(tried) - 1)
    )
