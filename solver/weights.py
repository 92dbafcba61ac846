"""Move ordering by a weighted sum of facts, with a set of weights for each role that the mover can have."""

from typing import Any

import numpy as np

from paiju.games.runtime.jit import TwoD, compiled
from paiju.solver.hooks import Numbers

GOING_OUT = 100_000


def by_role(facts: Any, **weights: tuple[int, ...]) -> TwoD[Numbers]:
    """A row for each role, from the weights by role of each field of the class `facts`."""
    return np.array(facts(**weights), np.int64).T.copy()


@compiled
def weighed(facts: tuple[int, ...], weights: TwoD[Numbers], role: int) -> int:
    total = 0
    for index in range(len(facts)):
        total += facts[index] * weights[role, index]
    return total
