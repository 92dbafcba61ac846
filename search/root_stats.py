"""What the worlds so far say of each root move.

Move 0 is tried in every world, and the others are measured by their gap to it in the worlds that they
share. These common random numbers cancel the luck of the world, and let a move drop out and come back.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paiju.heuristics.learned.evaluator import MEASURES, MERIT, SCORE, WIN
from paiju.search.intervals import NORMAL_QUANTILE
from paiju.search.rollout import Results

Numbers = NDArray[np.float64]

_COLUMNS = MERIT + 1
_LEAST_SWAY = 0.1
_DOUBT_PER_GAP = 0.15
_CRITIC_SURPRISE = 0.5
"""Rollouts that the critic ends differ less than those that end in a win or a loss."""
_LEVEL_DOUBT = 0.1
"""The usual error of an even chance: the evaluator's, and that of any number of unsolved worlds too."""
_RULE_OF_THREE = 3 / NORMAL_QUANTILE
"""With this surprise, the interval of what never came up in n worlds reaches to 3 / n."""


@dataclass(frozen=True)
class Aim:
    """What a decision is made for."""

    measure: int
    """WIN or SCORE."""
    weights: Numbers
    """Of the MEASURES in the merit."""
    stake: float = 1
    payoffs: tuple[float, float] = (-math.inf, math.inf)
    """The least and the most that the seat can still get."""

    @property
    def is_decided(self) -> bool:
        """Whether only the size of the win or the loss is open."""
        return self.payoffs[0] > 0 or self.payoffs[1] < 0


@dataclass(frozen=True)
class Estimates:
    """For each move, a column for each of the MEASURES and for the MERIT."""

    means: Numbers
    errors: Numbers


class _Sums:
    """Of weighted results, enough for their mean and its error."""

    def __init__(self, moves: int) -> None:
        self.weight, self.square_weight = np.zeros((2, moves, 1))
        self._total, self._leverage, self._squares = np.zeros((3, moves, _COLUMNS))

    def add(self, moves: NDArray[np.int64], weights: Numbers, results: Numbers) -> None:
        # Not by matrix products, whose last digits depend on the processor.
        weights = weights[:, None, None]
        squared = weights * weights
        self.weight[moves] += weights.sum()
        self.square_weight[moves] += squared.sum()
        self._total[moves] += (weights * results).sum(axis=0)
        self._leverage[moves] += (squared * results).sum(axis=0)
        self._squares[moves] += (squared * results * results).sum(axis=0)

    def estimates(self, surprise: Numbers) -> Estimates:
        """The errors are as if one more world had been that far off, so that none is zero."""
        weight = np.where(self.weight > 0, self.weight, 1)
        means = self._total / weight
        spread = self._squares - 2 * means * self._leverage + means * means * self.square_weight
        spread = np.maximum(spread, 0) + (surprise * self.square_weight / weight) ** 2
        return Estimates(means, np.where(self.weight > 0, np.sqrt(spread) / weight, np.inf))


class RootStats:
    def __init__(self, moves: int, aim: Aim, prior: Numbers | None, doubt: float) -> None:
        """`prior` has the evaluator's ratings, if any."""
        self._surprise = np.full(_COLUMNS, _RULE_OF_THREE)
        self._surprise[SCORE] *= 2 * aim.stake
        self.worlds = np.zeros(moves, np.int64)
        self.is_solved = False
        """Whether the worlds are small enough for the solver."""
        self._aim, self._first, self._gaps = aim, _Sums(1), _Sums(moves)
        self._prior = None if prior is None else self._with_merit(prior[:, :MEASURES])
        # Where the game is all but decided, moves differ less, and so do the evaluator's errors.
        chance = 0.5 if prior is None or aim.measure == SCORE else prior[0, WIN]
        self.sway = max(2 * float(np.sqrt(chance * (1 - chance))), _LEAST_SWAY)
        behind = 0 if self._prior is None else self._prior[0, MERIT] - self._prior[:, MERIT:]
        self._doubt = doubt * self.sway + _DOUBT_PER_GAP * np.abs(behind)

    def _with_merit(self, results: Numbers) -> Numbers:
        return np.concatenate([results, (results * self._aim.weights).sum(axis=-1, keepdims=True)], axis=-1)

    def add(self, moves: NDArray[np.int64], weights: Numbers, results: Results) -> None:
        """`moves` starts with move 0."""
        full = self._with_merit(results)
        self.worlds[moves] += len(weights)
        self._first.add(moves[:1], weights, full[:, :1])
        self._gaps.add(moves, weights, full - full[:, :1])

    def gaps(self) -> Estimates:
        """To move 0. The evaluator's word counts for less and less as the worlds tell more."""
        found = self._gaps.estimates(
            np.full(_COLUMNS, self.sway * (1 if self._prior is None else _CRITIC_SURPRISE))
        )
        if self._prior is not None:
            trust = 1 / (1 + (found.errors[:, MERIT:] / self._doubt) ** 2)
            means = trust * found.means + (1 - trust) * (self._prior - self._prior[0])
            errors = np.where(trust > 0, found.errors, 0) * np.sqrt(trust)
            errors[:, MERIT:] = self._doubt * np.sqrt(1 - trust)
            found = Estimates(means, errors)
        found.errors[0] = 0
        return found

    def levels(self) -> Numbers:
        """The means themselves. The worlds and the evaluator each count by the inverse of their variance."""
        first = self._first.estimates(np.ones(_COLUMNS))
        level = first.means
        if self._prior is not None:
            chance = level[0, WIN].clip(0, 1)
            bias = 0 if self.is_solved else _LEVEL_DOUBT * 2 * np.sqrt(chance * (1 - chance))
            trust = 1 / (1 + (first.errors[:, WIN] ** 2 + bias**2) / (_LEVEL_DOUBT * self.sway) ** 2)
            level = trust * level + (1 - trust) * self._prior[0]
        means: Numbers = level + self.gaps().means
        least, most = self._aim.payoffs
        means[:, WIN] = least > 0 if self._aim.is_decided else means[:, WIN].clip(0, 1)
        # The networks can overshoot. All moves give way together, so that their order holds.
        scores = means[:, SCORE] - max(means[:, SCORE].max() - most, 0)
        means[:, SCORE] = scores + min(max(least - scores.min(), 0), most - scores.max())
        return means

    def estimates(self) -> Estimates:
        """Once every move has met a world. The errors rest on the worlds alone, however few a move had."""
        first, gaps, means = (
            self._first.estimates(self._surprise),
            self._gaps.estimates(self._surprise),
            self.levels(),
        )
        gaps.errors[0] = 0
        pull = np.abs(means - means[0] - gaps.means) / NORMAL_QUANTILE
        errors = np.sqrt(first.errors**2 + gaps.errors**2) + pull
        if self._aim.is_decided:
            errors[:, WIN] = 0
        return Estimates(means, errors)
