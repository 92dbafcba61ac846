"""Positions side by side, with all that their observations need, and the compiled code that writes those."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import encoding, kernel
from paiju.games.encoding import NOT_BEGUN, Columns, Row, is_unfinished, seat_at, seat_code, without_mark
from paiju.games.game import Game
from paiju.games.kernel import MOVE_WORDS, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point, subroutine
from paiju.heuristics.learned import features

Numbers = NDArray[np.int64]
Rows = TwoD[Row]

_SEAT, _DETAILS = range(2)
"""The columns of a turn: its seat plus 1, and from there on the game's own."""


class Positions(NamedTuple):
    """Each array has an entry for each position."""

    states: TwoD[Numbers]
    begun: MoveList
    """The part of a move that has been chosen so far."""
    turns: Rows
    """A ring of the recent turns, written twice in a row, so that they can be read in one piece."""
    newest: Numbers
    """The column of the ring at which the last turn starts. The earlier ones follow it."""
    sums: ThreeD[Row]
    memories: TwoD[Numbers]
    """The evaluator's. They have no words if nothing needs them."""
    turn_width: int


def new_positions(game: Game, count: int, remembers: bool) -> Positions:
    width = _DETAILS + game.encoding.turn.width
    return Positions(
        np.zeros((count, game.state_size), np.int64),
        np.zeros((count, MOVE_WORDS), np.int64),
        np.zeros((count, 2 * game.encoding.recent_turns * width), np.int8),
        np.zeros(count, np.int64),
        np.zeros((count, game.seats, game.encoding.summed), np.int8),
        np.zeros((count, features.MEMORY_WORDS * remembers), np.int64),
        width,
    )


def observation_columns(game: Game) -> Columns:
    columns = Columns(game.encoding.view)
    if game.encoding.summed:
        columns.add("played", game.seats * game.encoding.summed)
    columns.add("turns", game.encoding.recent_turns * (_DETAILS + game.encoding.turn.width))
    return columns


@compiled
def _fill(row: Row, value: int) -> None:
    for column in range(len(row)):
        row[column] = value


@compiled
def _copy(source: Row, target: Row) -> None:
    for column in range(len(source)):
        target[column] = source[column]


@compiled
def forget(positions: Positions, index: int) -> None:
    """Clear all but the state, for a new game."""
    _fill(positions.turns[index], 0)
    for seat in range(positions.sums.shape[1]):
        _fill(positions.sums[index, seat], 0)
    for word in range(positions.memories.shape[1]):
        positions.memories[index, word] = 0
    kernel.add_move(positions.begun, index, NOT_BEGUN)


@compiled
def copy_position(positions: Positions, source: int, target: int) -> None:
    kernel.copy_state(positions.states[source], positions.states[target])
    kernel.copy_state(positions.memories[source], positions.memories[target])
    kernel.add_move(positions.begun, target, kernel.move_at(positions.begun, source))
    _copy(positions.turns[source], positions.turns[target])
    positions.newest[target] = positions.newest[source]
    for seat in range(positions.sums.shape[1]):
        _copy(positions.sums[source, seat], positions.sums[target, seat])


@subroutine
def take(rules: AnyRules, positions: Positions, index: int, part: Move) -> bool:
    """Make a move, or note a part of one. Returns whether a move was made."""
    if is_unfinished(part):
        kernel.add_move(positions.begun, index, without_mark(part))
        return False
    state = positions.states[index]
    if not kernel.is_secret_turn(rules, state):
        _note_turn(rules, positions, index, part)
    if positions.memories.shape[1]:
        features.remember(rules, state, part, positions.memories[index])
    kernel.add_move(positions.begun, index, NOT_BEGUN)
    kernel.apply(rules, state, part)
    return True


@compiled
def _note_turn(rules: AnyRules, positions: Positions, index: int, move: Move) -> None:
    ring, state, width = positions.turns[index], positions.states[index], positions.turn_width
    seat, half = kernel.to_act(rules, state), len(ring) // 2
    start = positions.newest[index] = (positions.newest[index] if positions.newest[index] else half) - width
    turn, sums = ring[start : start + width], positions.sums[index, seat]
    _fill(turn, 0)
    turn[_SEAT] = seat + 1
    encoding.encode_turn(rules, state, move, turn[_DETAILS:])
    _copy(turn, ring[half + start :])
    for column in range(len(sums)):
        sums[column] += turn[_DETAILS + column]


@subroutine
def _observe(rules: AnyRules, positions: Positions, index: int, seat: int, view: State, row: Row) -> None:
    """Write a seat's view, and from it its observation."""
    state, seats = positions.states[index], positions.sums.shape[1]
    kernel.observe(rules, state, seat, view)
    begun = kernel.move_at(positions.begun, index) if seat == kernel.to_act(rules, state) else NOT_BEGUN
    encoding.encode_view(rules, view, seat, begun, row)
    half, summed = positions.turns.shape[1] // 2, positions.sums.shape[2]
    turns, sums = row[len(row) - half :], row[len(row) - half - seats * summed :]
    for place in range(seats):
        _copy(positions.sums[index, seat_at(seats, seat, place)], sums[place * summed :])
    _copy(positions.turns[index, positions.newest[index] : positions.newest[index] + half], turns)
    column = _SEAT
    while column < half:
        turns[column] = seat_code(seats, seat, turns[column] - 1)
        column += positions.turn_width


@entry_point
def observe_one(rules: AnyRules, positions: Positions, index: int, seat: int, view: State, row: Row) -> None:
    _observe(rules, positions, index, seat, view, row)


class Shown(NamedTuple):
    """What `show` writes. The arrays of int8 must be zeros."""

    seats: Numbers
    observations: Rows
    hidden: Rows
    """Without columns, unless the hidden cards are wanted."""
    counts: Numbers
    moves: MoveList
    rows: Rows
    """The features of the `moves`."""


@entry_point
def show(rules: AnyRules, positions: Positions, indices: Numbers, view: State, shown: Shown) -> int:
    """Returns the number of moves. If they do not fit, it must be called again with more room."""
    total = 0
    for place in range(len(indices)):
        index = indices[place]
        seat = shown.seats[place] = kernel.to_act(rules, positions.states[index])
        _observe(rules, positions, index, seat, view, shown.observations[place])
        if shown.hidden.shape[1]:
            encoding.encode_hidden(rules, positions.states[index], seat, shown.hidden[place])
        count = encoding.list_parts(rules, view, kernel.move_at(positions.begun, index), shown.moves[total:])
        for row in range(total, min(total + count, len(shown.moves))):
            encoding.encode_move(rules, view, kernel.move_at(shown.moves, row), shown.rows[row])
        shown.counts[place], total = count, total + count
    return total
