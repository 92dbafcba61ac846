"""Puts one question at a time to the compiled searches: within a limit, on one job or several."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from paiju.games.game import Game
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.limit import Limit
from paiju.solver import hooks, jobs, minimax, proof_cost, proof_numbers, stack, transposition
from paiju.solver.hooks import NO, OPEN, WIN, YES
from paiju.solver.proof_cost import Model
from paiju.solver.stack import DEPTH, JOB, NODES, TARGET, UNSTARTED, SolverBuffers
from paiju.solver.transposition import Table

MOVE_ROOM = 1 << 18
# Clearing a large table takes longer than most puzzles do, so the part in use grows with the work.
_FIRST_ROWS, _GROWTH, _NODES_PER_ROW = 1 << 14, 4, 4
_VERDICTS = {YES: True, NO: False}
_NODES_ALONE = 50_000
"""A question gets more jobs only after these, since most are over sooner than a thread starts."""


@entry_point
def _depth_first(rules: AnyRules, work: SolverBuffers, budget: int) -> int:
    last_node, answer = work.progress[NODES] + budget, OPEN
    while True:
        stride = jobs.NODES_BETWEEN_POSTS if jobs.has_company(work) else budget
        answer = minimax.go_on(rules, work, answer, min(work.progress[NODES] + stride, last_node))
        if answer != OPEN or work.progress[NODES] >= last_node or jobs.is_halted(work):
            return answer
        answer = jobs.catch_up(rules, work)


@entry_point
def _known_answer(rules: AnyRules, work: SolverBuffers, state: State, target: int) -> int:
    stack.set_target(work, state, target)
    hooks.skip_forced_turns(rules, work.states[0])
    return stack.known_answer(rules, work, work.states[0])


class _Job:
    """One thread's buffers."""

    def __init__(self, game: Game, model: Model | None, work: SolverBuffers) -> None:
        self._rules, self.work, self._is_guided = game.rules, work, False
        self._guide = model and proof_numbers.new_proof_numbers(game, model, work)

    def share(self, table: Table, paths: Table) -> None:
        self.work = self.work._replace(table=table, paths=paths)
        self._guide = self._guide and self._guide._replace(small=self._guide.small._replace(table=table))

    def ask(self, state: State, target: int) -> None:
        self.work.states[0], self.work.progress[DEPTH], self.work.progress[TARGET] = state, UNSTARTED, target
        self._is_guided = self._guide is not None and proof_cost.is_large(self._rules, state)

    def run(self, budget: int) -> tuple[int, int]:
        """The answer so far, and the nodes spent."""
        before = int(self.work.progress[NODES])
        if self._guide and self._is_guided:
            answer = proof_numbers.search(self._rules, self.work, self._guide, budget)
        else:
            answer = _depth_first(self._rules, self.work, budget)
        return answer, int(self.work.progress[NODES]) - before

    def run_and_halt(self, budget: int) -> tuple[int, int]:
        """The first job to stop halts the others, so that none stands idle."""
        result = self.run(budget)
        self.work.paths[0, jobs.HALT] = True
        return result


class Searcher:
    def __init__(self, game: Game, start: State, table_bytes: int, guided: bool, job_count: int) -> None:
        model = proof_cost.model_of(game) if guided else None
        self._game, self._model = game, model if model and proof_cost.is_large(game.rules, start) else None
        self._job_count, self._nodes = job_count, 0
        self._room = transposition.new_table(hooks.key_words(game), table_bytes)
        self._jobs = [self._new_job(0)]
        self._table, self._own_path = self._room[:_FIRST_ROWS], self._jobs[0].work.paths
        self._jobs[0].share(self._table, self._own_path)
        # Compile now, so that the clock measures solving.
        self.recalls(start, WIN)
        self._jobs[0].ask(start, WIN)
        self._jobs[0].run(0)

    def _new_job(self, number: int) -> _Job:
        work = stack.buffers_around(self._room, self._game, self._game.max_turns, MOVE_ROOM)
        work.progress[JOB] = number
        return _Job(self._game, self._model, work)

    def is_guided(self, state: State) -> bool:
        return self._model is not None and proof_cost.is_large(self._game.rules, state)

    def recalls(self, state: State, target: int) -> bool | None:
        """Like `reaches`, if that is known without a search."""
        return _VERDICTS.get(_known_answer(self._game.rules, self._jobs[0].work, state, target))

    def reaches(self, state: State, target: int, limit: Limit) -> bool | None:
        """Whether side 0 can force a value of at least `target`."""
        first, spent = self._jobs[0], 0
        first.ask(state, target)
        while True:
            budget = 0 if limit.reached else int(min(limit.next_slice(), self._nodes_to_grow))
            answer, nodes = first.run(budget)
            answer, spent = self._book(answer, nodes, limit), spent + nodes
            if answer == OPEN and self._job_count > 1 and spent >= _NODES_ALONE:
                answer = self._run_together(state, target, limit)
            if answer != OPEN or limit.reached:
                return _VERDICTS.get(answer)

    @property
    def _nodes_to_grow(self) -> float:
        rows = len(self._table)
        return rows * _NODES_PER_ROW - self._nodes if rows < len(self._room) else math.inf

    def _book(self, answer: int, nodes: int, limit: Limit) -> int:
        """A search may overrun by one step. If that passes the limit, the step and its answer are void."""
        left = max(limit.nodes - limit.spent, 0)
        limit.spend(int(min(nodes, left)))
        self._nodes += nodes
        while self._nodes_to_grow <= 0:
            rows, self._table = len(self._table), self._room[: _GROWTH * len(self._table)]
            shape = stack.bucket_shape(self._game.rules, hooks.key_words(self._game))
            transposition.spread_out(self._table, rows, *shape)
            for job in self._jobs:
                job.share(self._table, job.work.paths)
        return answer if nodes <= left else OPEN

    def _run_together(self, state: State, target: int, limit: Limit) -> int:
        self._jobs += map(self._new_job, range(len(self._jobs), self._job_count))
        first, *others = self._jobs
        # Each job starts again from the root, to note its path. What was proved is in the table.
        paths = np.zeros((self._job_count, self._own_path.shape[1]), np.int64)
        for job in self._jobs:
            job.share(self._table, paths)
            job.ask(state, target)
        answer = OPEN
        with ThreadPoolExecutor(len(others)) as threads:
            while answer == OPEN and not limit.reached:
                paths[0, jobs.HALT] = False
                budget = int(min(limit.next_slice(), (limit.nodes - limit.spent) / self._job_count + 1))
                running = [threads.submit(job.run_and_halt, budget) for job in others]
                answers, nodes = zip(
                    first.run_and_halt(budget), *(each.result() for each in running), strict=True
                )
                answer = self._book(next((each for each in answers if each != OPEN), OPEN), sum(nodes), limit)
        first.share(self._table, self._own_path)
        return answer
