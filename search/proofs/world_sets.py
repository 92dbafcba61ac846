"""The compiled steps of a search over sets of worlds."""

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import AnyRules, Move, State, Worlds
from paiju.games.runtime.jit import compiled, entry_point
from paiju.solver import hooks, minimax, stack
from paiju.solver.hooks import NO, YES
from paiju.solver.stack import SolverBuffers

Numbers = NDArray[np.int64]


@entry_point
def advance(rules: AnyRules, worlds: Worlds, move: Move, seat: int, views: Worlds, groups: Numbers) -> int:
    """Make a move in each world. Those that then look alike to the seat get the same one of the `groups`.

    Returns how many groups there are.
    """
    count = 0
    for index in range(len(worlds)):
        kernel.apply(rules, worlds[index], move)
        kernel.observe(rules, worlds[index], seat, views[count])
        group = 0
        while not _are_equal(views[group], views[count]):
            group += 1
        groups[index], count = group, max(count, group + 1)
    return count


@compiled
def _are_equal(one: State, two: State) -> bool:
    differences = 0
    for field in range(len(one)):
        differences |= one[field] ^ two[field]
    return differences == 0


@entry_point
def solve_all(
    rules: AnyRules, work: SolverBuffers, worlds: Worlds, target: int, wanted: int, budget: int
) -> tuple[int, int]:
    """Ask the solver in each world, up to the first other answer than `wanted`.

    Returns the last answer, and the nodes spent.
    """
    work.progress[stack.NODES], answer = 0, wanted
    for index in range(len(worlds)):
        stack.set_target(work, worlds[index], target)
        answer = minimax.search(rules, work, budget - work.progress[stack.NODES])
        if answer != wanted:
            break
    return answer, int(work.progress[stack.NODES])


@entry_point
def are_settled(rules: AnyRules, worlds: Worlds, target: int) -> bool:
    """Whether no play can change the solver's answer any more, in any of the worlds."""
    for index in range(len(worlds)):
        if kernel.to_act(rules, worlds[index]) != kernel.NOBODY:
            low, high = hooks.value_range(rules, worlds[index])
            if low < target <= high:
                return False
    return True


def answer_for(side: int) -> int:
    """The solver's answer that a side hopes for."""
    return YES if side == 0 else NO
