"""The path of a search, as a stack of frames. So a search can stop after any node, and go on later."""

from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, MoveList, State
from paiju.games.runtime import atomics
from paiju.games.runtime.jit import TwoD, compiled, optional_game_function
from paiju.solver import hooks
from paiju.solver.history import History, new_history
from paiju.solver.hooks import OPEN, Numbers
from paiju.solver.transposition import WAYS, Table, can_hold, look_up, look_up_at, new_table, place_of, store

# A frame is one position on the path. It has tried moves[FIRST:NEXT], and not yet moves[NEXT:END].
FIRST, NEXT, END, NODES_BEFORE, SITUATION, PATH, DECIDING = _FRAME_FIELDS = range(7)
DEPTH, NODES, TARGET, JOB, LAST_DECIDING = _PROGRESS_FIELDS = range(5)
UNSTARTED = -1
OUT_OF_ROOM = OPEN + 1
"""The answer when a hand has more moves than the stack holds."""

# A probe is a look-up that waits for its row to arrive from memory. The key's words come after these.
_MOVE, _PLACE, _TAG, _NEEDED, _WORDS = range(5)
_MOST_PROBES = 32
_MOST_KILLERS = 1 << 15


class SolverBuffers(NamedTuple):
    table: Table
    paths: TwoD[Numbers]
    """Where each job is. The jobs share it, as they share the table."""
    history: History
    states: TwoD[Numbers]
    frames: TwoD[Numbers]
    moves: MoveList
    priorities: Numbers
    probes: TwoD[Numbers]
    progress: Numbers


def new_solver_buffers(game: Game, table_bytes: int, depth: int, move_room: int) -> SolverBuffers:
    return buffers_around(new_table(hooks.key_words(game), table_bytes), game, depth, move_room)


def buffers_around(table: Table, game: Game, depth: int, move_room: int) -> SolverBuffers:
    return SolverBuffers(
        table=table,
        paths=np.zeros((1, depth + 1), np.int64),
        history=new_history(min(len(table), _MOST_KILLERS)),
        states=np.empty((depth + 1, game.state_size), np.int64),
        frames=np.zeros((depth + 1, len(_FRAME_FIELDS)), np.int64),
        moves=kernel.new_move_list(move_room),
        priorities=np.empty(move_room, np.int64),
        probes=np.empty((_MOST_PROBES, _WORDS + hooks.key_words(game)), np.int64),
        progress=np.zeros(len(_PROGRESS_FIELDS), np.int64),
    )


@compiled
def set_target(work: SolverBuffers, state: State, target: int) -> None:
    """Set the question: can side 0 force at least `target` from this state?"""
    kernel.copy_state(state, work.states[0])
    work.progress[DEPTH] = UNSTARTED
    work.progress[TARGET] = target


@optional_game_function
def stored_answer(rules: AnyRules, work: SolverBuffers, state: State) -> int:
    needed = hooks.still_needed(rules, state, work.progress[TARGET])
    if hooks.is_tabled(rules, state) and can_hold(needed):
        return look_up(work.table, hooks.position_key(rules, state, needed), needed)
    return OPEN


@compiled
def known_answer(rules: AnyRules, work: SolverBuffers, state: State) -> int:
    work.progress[LAST_DECIDING] = 0
    answer = hooks.quick_answer(rules, state, hooks.still_needed(rules, state, work.progress[TARGET]))
    return stored_answer(rules, work, state) if answer == OPEN else answer


@optional_game_function
def store_answer(rules: AnyRules, work: SolverBuffers, depth: int, answer: int) -> None:
    state = work.states[depth]
    needed = hooks.still_needed(rules, state, work.progress[TARGET])
    if hooks.is_tabled(rules, state) and can_hold(needed):
        effort = work.progress[NODES] - work.frames[depth, NODES_BEFORE]
        store(work.table, hooks.position_key(rules, state, needed), needed, answer, effort)


@optional_game_function
def take_in(rules: AnyRules, work: SolverBuffers, depth: int, answer: int) -> None:
    """The frame's move in hand has got this answer. `partitions` learns from it about the other moves."""


@optional_game_function
def bucket_shape(rules: AnyRules, key_words: int) -> tuple[int, int]:
    """How many of a key's words choose its place in the table, and how many rows that place has."""
    return key_words, WAYS


@compiled
def swap_moves(work: SolverBuffers, one: int, other: int) -> None:
    move = kernel.move_at(work.moves, one)
    kernel.add_move(work.moves, one, kernel.move_at(work.moves, other))
    kernel.add_move(work.moves, other, move)


@compiled
def open_frame(rules: AnyRules, work: SolverBuffers, depth: int) -> int:
    """List the moves to try. Returns OPEN, unless looking ahead gives the answer."""
    first, frame = work.frames[depth - 1, END] if depth else 0, work.frames[depth]
    end = first + hooks.list_moves(rules, work.states[depth], True, work.moves[first:])
    if end > len(work.moves) or depth + 1 >= len(work.states):
        return OUT_OF_ROOM
    frame[FIRST], frame[NEXT], frame[END] = first, first, end
    frame[NODES_BEFORE], frame[SITUATION], frame[DECIDING] = work.progress[NODES], 0, 0
    return _look_ahead(rules, work, depth) if hooks.looks_ahead(rules) else OPEN


@compiled
def _look_ahead(rules: AnyRules, work: SolverBuffers, depth: int) -> int:
    """Enhanced transposition cut-offs: stop at a move that is known to work, and drop those known to fail.

    A move counts in the nodes here, and not again when it is searched.
    """
    state, child, frame = work.states[depth], work.states[depth + 1], work.frames[depth]
    wanted, end, waiting = hooks.wanted_answer(rules, state), frame[END], 0
    frame[END] = frame[FIRST]
    for index in range(frame[FIRST], end):
        work.progress[NODES] += hooks.make_move(rules, state, kernel.move_at(work.moves, index), child)
        needed = hooks.still_needed(rules, child, work.progress[TARGET])
        answer = hooks.quick_answer(rules, child, needed)
        if answer == wanted:
            return wanted
        if answer == OPEN:
            _start_probe(rules, work, child, needed, index, waiting)
            waiting += 1
        if waiting == _MOST_PROBES or index == end - 1:
            if _finish_probes(work, depth, waiting, wanted):
                return wanted
            waiting = 0
    return OPEN if frame[END] > frame[FIRST] else hooks.opposite(wanted)


@compiled
def _start_probe(
    rules: AnyRules, work: SolverBuffers, child: State, needed: int, move: int, number: int
) -> None:
    key, probe = hooks.position_key(rules, child, needed), work.probes[number]
    probe[_MOVE], probe[_PLACE], probe[_TAG], probe[_NEEDED] = move, place_of(work.table, key), key[1], needed
    atomics.prefetch(work.table, probe[_PLACE], 0)
    for column in range(len(key[0])):
        probe[_WORDS + column] = key[0][column]


@compiled
def _finish_probes(work: SolverBuffers, depth: int, count: int, wanted: int) -> bool:
    """Whether one finds the wanted answer. The moves that stay open go back into the frame."""
    for number in range(count):
        probe = work.probes[number]
        answer = look_up_at(work.table, probe[_PLACE], (probe[_WORDS:], probe[_TAG]), probe[_NEEDED])
        if answer == wanted:
            return True
        if answer == OPEN:
            move = kernel.move_at(work.moves, probe[_MOVE])
            work.frames[depth, END] = kernel.add_move(work.moves, work.frames[depth, END], move)
    return False
