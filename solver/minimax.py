"""Null-window alpha-beta search, depth first."""

from paiju.games import kernel
from paiju.games.kernel import AnyRules, Move
from paiju.games.runtime.jit import compiled, subroutine
from paiju.solver import history, hooks, jobs, stack
from paiju.solver.hooks import OPEN
from paiju.solver.stack import DEPTH, END, FIRST, NEXT, NODES, OUT_OF_ROOM, PATH, SITUATION, SolverBuffers

_PUT_OFF = -(1 << 62)
"""The priority of a move that another job is searching."""
_WIDE, _FIRST_STEP = 1 << 32, 64
"""A range of values wider than the first is not halved, but searched from zero in steps that double."""


@compiled
def search(rules: AnyRules, work: SolverBuffers, budget: int) -> int:
    """Work on the question for about `budget` nodes. OPEN means that another call can go on with it."""
    return go_on(rules, work, OPEN, work.progress[NODES] + budget)


@subroutine
def go_on(rules: AnyRules, work: SolverBuffers, answer: int, last_node: int) -> int:
    """`answer` is that of the move in hand, if it is known."""
    depth = work.progress[DEPTH]
    while True:
        while answer != OPEN and depth >= 0 and _settles(rules, work, depth, answer):
            stack.store_answer(rules, work, depth, answer)
            depth -= 1
        if answer != OPEN and depth < 0:
            break
        if depth >= 0 and work.progress[NODES] >= last_node:
            answer = OPEN
            break
        answer = _enter_child(rules, work, depth)
        if answer == OPEN:
            answer = stack.open_frame(rules, work, depth + 1)
            if answer == OPEN:
                depth += 1
                _order_moves(rules, work, depth)
            elif answer == OUT_OF_ROOM:
                break
            else:
                stack.store_answer(rules, work, depth + 1, answer)
    work.progress[DEPTH] = depth
    return answer


@compiled
def _enter_child(rules: AnyRules, work: SolverBuffers, depth: int) -> int:
    """Make the next move, or start at the root. Returns the answer there, if it is known."""
    child = work.states[depth + 1]
    if depth < 0:
        hooks.skip_forced_turns(rules, child)
    else:
        is_first = work.frames[depth, NEXT] == work.frames[depth, FIRST]
        nodes = hooks.make_move(rules, work.states[depth], _take_best_move(work, depth), child)
        if hooks.looks_ahead(rules):
            # Only the search of the earlier moves can have settled it since.
            return OPEN if is_first else stack.stored_answer(rules, work, child)
        work.progress[NODES] += nodes
    return stack.known_answer(rules, work, child)


@compiled
def _order_moves(rules: AnyRules, work: SolverBuffers, depth: int) -> None:
    state, first, end = work.states[depth], work.frames[depth, FIRST], work.frames[depth, END]
    if end - first > 1:
        hooks.rate_moves(rules, state, work.moves[first:end], work.priorities[first:end])
        situation = work.frames[depth, SITUATION] = hooks.situation(rules, state)
        for index in range(first, end if situation else first):
            move = kernel.move_at(work.moves, index)
            work.priorities[index] += history.bonus(
                work.history, situation, kernel.to_act(rules, state), move
            )


@compiled
def _best_left(work: SolverBuffers, depth: int) -> int:
    best = work.frames[depth, NEXT]
    for index in range(best + 1, work.frames[depth, END]):
        if work.priorities[index] > work.priorities[best]:
            best = index
    return int(best)


@compiled
def _take_best_move(work: SolverBuffers, depth: int) -> Move:
    """One step of a selection sort: most frames end after a move or two, so a full sort would be wasted."""
    best = _best_for_job(work, depth) if jobs.has_company(work) else _best_left(work, depth)
    place = work.frames[depth, NEXT]
    stack.swap_moves(work, place, best)
    work.priorities[best], work.frames[depth, NEXT] = work.priorities[place], place + 1
    return kernel.move_at(work.moves, place)


@compiled
def _best_for_job(work: SolverBuffers, depth: int) -> int:
    while True:
        best = _best_left(work, depth)
        move, is_first = (
            kernel.move_at(work.moves, best),
            work.frames[depth, NEXT] == work.frames[depth, FIRST],
        )
        if is_first or work.priorities[best] == _PUT_OFF or not jobs.is_taken(work, depth, move):
            work.frames[depth + 1, PATH] = jobs.path_after(work, depth, move)
            return best
        work.priorities[best] = _PUT_OFF


@compiled
def _settles(rules: AnyRules, work: SolverBuffers, depth: int, answer: int) -> bool:
    """Whether a child's answer is also its parent's: the mover wanted it, or has no other move."""
    state, frame = work.states[depth], work.frames[depth]
    is_wanted = answer == hooks.wanted_answer(rules, state)
    stack.take_in(rules, work, depth, answer)
    if is_wanted and frame[SITUATION]:
        tried = work.moves[frame[FIRST] : frame[NEXT]]
        history.note(work.history, frame[SITUATION], kernel.to_act(rules, state), tried)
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
