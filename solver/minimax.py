"""Null-window alpha-beta search on an explicit stack, so that it can stop after any node and go on later."""

from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import TwoD, compiled, subroutine
from paiju.solver import history, hooks
from paiju.solver.critic_ordering import CriticOrdering, add_advice
from paiju.solver.history import History, new_history
from paiju.solver.hooks import NO, OPEN, YES, Numbers
from paiju.solver.transposition import Table, can_hold, look_up, new_table, store

# A frame is one position on the path. It has tried moves[FIRST:NEXT], and not yet moves[NEXT:END].
FIRST, NEXT, END, NODES_BEFORE, SITUATION = _FRAME_FIELDS = range(5)
DEPTH, NODES, TARGET = _PROGRESS_FIELDS = range(3)

OUT_OF_ROOM = OPEN + 1
"""The answer when a hand has more moves than the stack holds."""
_UNSTARTED = -1
_MOST_KILLERS = 1 << 15
_WIDE, _FIRST_STEP = 1 << 32, 64


class SolverBuffers(NamedTuple):
    table: Table
    history: History
    states: TwoD[Numbers]
    frames: TwoD[Numbers]
    moves: MoveList
    priorities: Numbers
    progress: Numbers


def new_solver_buffers(game: Game, table_bytes: int, depth: int, move_room: int) -> SolverBuffers:
    table = new_table(hooks.key_words(game), table_bytes)
    return SolverBuffers(
        table=table,
        history=new_history(min(len(table), _MOST_KILLERS)),
        states=np.empty((depth + 1, game.state_size), np.int64),
        frames=np.empty((depth + 1, len(_FRAME_FIELDS)), np.int64),
        moves=kernel.new_move_list(move_room),
        priorities=np.empty(move_room, np.int64),
        progress=np.zeros(len(_PROGRESS_FIELDS), np.int64),
    )


@compiled
def set_target(work: SolverBuffers, state: State, target: int) -> None:
    """Set the question: can side 0 force at least `target` from this state?"""
    kernel.copy_state(state, work.states[0])
    work.progress[DEPTH] = _UNSTARTED
    work.progress[TARGET] = target


@subroutine
def search(rules: AnyRules, work: SolverBuffers, ordering: CriticOrdering | None, budget: int) -> int:
    """Work on the question for up to `budget` nodes. OPEN means that another call can go on with it."""
    target, depth, nodes = work.progress[TARGET], work.progress[DEPTH], work.progress[NODES]
    last_node = nodes + budget
    answer = OPEN
    while depth < 0 or nodes < last_node:
        child = work.states[depth + 1]
        if depth >= 0:
            kernel.copy_state(work.states[depth], child)
            kernel.apply(rules, child, _take_best_move(work, depth))
            nodes += 1 + hooks.skip_forced_turns(rules, child)
        answer = _known_answer(rules, work.table, child, target)
        if answer == OPEN:
            depth += 1
            if not _open_frame(rules, work, depth, nodes):
                answer = OUT_OF_ROOM
                break
            nodes += _ask_critic(rules, work, ordering, depth)
            continue
        while depth >= 0 and _settles(rules, work, depth, answer):
            state = work.states[depth]
            needed = hooks.still_needed(rules, state, target)
            if hooks.is_tabled(rules, state) and can_hold(needed):
                effort = nodes - work.frames[depth, NODES_BEFORE]
                store(work.table, hooks.position_key(rules, state, needed), needed, answer, effort)
            depth -= 1
        if depth < 0:
            break
        answer = OPEN
    work.progress[DEPTH], work.progress[NODES] = depth, nodes
    return answer


@compiled
def _known_answer(rules: AnyRules, table: Table, state: State, target: int) -> int:
    needed = hooks.still_needed(rules, state, target)
    answer = hooks.quick_answer(rules, state, needed)
    if answer == OPEN and hooks.is_tabled(rules, state) and can_hold(needed):
        return look_up(table, hooks.position_key(rules, state, needed), needed)
    return answer


@compiled
def _open_frame(rules: AnyRules, work: SolverBuffers, depth: int, nodes: int) -> bool:
    state = work.states[depth]
    first = work.frames[depth - 1, END] if depth else 0
    end = first + hooks.list_moves(rules, state, True, work.moves[first:])
    if end > len(work.moves) or depth + 1 >= len(work.states):
        return False
    situation = hooks.situation(rules, state) if end - first > 1 else 0
    if end - first > 1:
        hooks.rate_moves(rules, state, work.moves[first:end], work.priorities[first:end])
    for index in range(first, end if situation else first):
        move = kernel.move_at(work.moves, index)
        work.priorities[index] += history.bonus(work.history, situation, kernel.to_act(rules, state), move)
    frame = work.frames[depth]
    frame[FIRST], frame[NEXT], frame[END] = first, first, end
    frame[NODES_BEFORE], frame[SITUATION] = nodes, situation
    return True


@compiled
def _ask_critic(rules: AnyRules, work: SolverBuffers, ordering: CriticOrdering | None, depth: int) -> int:
    if ordering is None:
        return 0
    state, first, end = work.states[depth], work.frames[depth, FIRST], work.frames[depth, END]
    if not hooks.needs_critic(rules, state):
        return 0
    return add_advice(rules, ordering, state, work.moves[first:end], work.priorities[first:end])


@compiled
def _take_best_move(work: SolverBuffers, depth: int) -> Move:
    """One step of a selection sort: most frames end after a move or two, so a full sort would be wasted."""
    first = best = work.frames[depth, NEXT]
    for index in range(first + 1, work.frames[depth, END]):
        if work.priorities[index] > work.priorities[best]:
            best = index
    move = kernel.move_at(work.moves, best)
    kernel.add_move(work.moves, best, kernel.move_at(work.moves, first))
    kernel.add_move(work.moves, first, move)
    work.priorities[best] = work.priorities[first]
    work.frames[depth, NEXT] = first + 1
    return move


@compiled
def _settles(rules: AnyRules, work: SolverBuffers, depth: int, answer: int) -> bool:
    """Whether a child's answer is also its parent's: the mover wanted it, or has no other move."""
    state, frame = work.states[depth], work.frames[depth]
    seat = kernel.to_act(rules, state)
    is_wanted = answer == (YES if kernel.side(rules, state, seat) == 0 else NO)
    if is_wanted and frame[SITUATION]:
        history.note(work.history, frame[SITUATION], seat, work.moves[frame[FIRST] : frame[NEXT]])
    return bool(is_wanted or frame[NEXT] == frame[END])


@compiled
def next_target(low: int, high: int) -> int:
    """The question that narrows a range of values best. The verdict comes first, as the cheapest."""
    if low < hooks.WIN <= high:
        return hooks.WIN
    if high - low > _WIDE:
        # Such a range is only a safe bound, and the value is likely to be near the verdict.
        return min(2 * low + _FIRST_STEP, high) if low > 0 else max(2 * high - _FIRST_STEP, low + 1)
    return (low + high + 1) // 2
