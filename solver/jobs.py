"""How several jobs share one question. Each searches the whole tree, and they share the table.

As in ABDADA, they all help with a position's first move, and each then puts off the moves that another is
searching. From time to time a job posts its path, and looks whether another has settled a position on it.
Proof-number search takes long steps, and so posts each one.
"""

from paiju.games.kernel import AnyRules, Move
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.runtime.rng import mix
from paiju.solver.hooks import OPEN
from paiju.solver.stack import DEPTH, JOB, PATH, SolverBuffers, stored_answer

NODES_BETWEEN_POSTS = 1500
HALT = 0
"""The column of the first job's path that tells all jobs to stop. It is the root's, which needs no post."""


@compiled
def has_company(work: SolverBuffers) -> bool:
    return len(work.paths) > 1


@compiled
def path_after(work: SolverBuffers, depth: int, move: Move) -> int:
    """A hash of the moves from the root."""
    return mix(mix(work.frames[depth, PATH] ^ move[0]) ^ move[1])


@compiled
def is_taken(work: SolverBuffers, depth: int, move: Move) -> bool:
    path = path_after(work, depth, move)
    for job in range(len(work.paths)):
        if job != work.progress[JOB] and work.paths[job, depth + 1] == path:
            return True
    return False


@compiled
def post(work: SolverBuffers, depth: int) -> None:
    work.paths[work.progress[JOB], depth] = work.frames[depth, PATH]


@subroutine
def catch_up(rules: AnyRules, work: SolverBuffers) -> int:
    """Post the path, and leave any position on it that is settled. Returns that one's answer, or OPEN."""
    for depth in range(work.progress[DEPTH] + 1):
        answer = stored_answer(rules, work, work.states[depth])
        if answer != OPEN:
            work.progress[DEPTH] = depth - 1
            return answer
        if depth:
            post(work, depth)
    return OPEN


@compiled
def is_halted(work: SolverBuffers) -> bool:
    return bool(work.paths[0, HALT])
