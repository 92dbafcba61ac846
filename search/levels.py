"""How the weaker levels err: they misjudge between moves that look sensible, and lean on habit."""

from typing import NamedTuple

import numpy as np

from paiju.games.kernel import Move
from paiju.heuristics.learned.advice import Advice
from paiju.heuristics.learned.evaluator import MERIT


class Slips(NamedTuple):
    considered: int
    """So many of the evaluator's best moves are weighed, beside the habitual one."""
    noise: float
    """The scale of the error in each move's merit."""


WEAK_LEVELS = Slips(5, 0.3), Slips(3, 0.1), Slips(2, 0.04)


def misjudged(advice: Advice, habit: Move, slips: Slips, seed: int) -> Move:
    """The habitual move seems better than it is, by as much as a usual error."""
    weighed = [place for place, move in enumerate(advice.moves) if place < slips.considered or move == habit]
    errors = np.random.default_rng(abs(seed)).gumbel(size=len(weighed))
    errors += [advice.moves[place] == habit for place in weighed]
    return advice.moves[weighed[int((advice.ratings[weighed, MERIT] + slips.noise * errors).argmax())]]
