"""Running totals and their intervals. Deals are added one by one in order, so chunking cannot change them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from paiju.games.runtime.jit import ThreeD, entry_point
from paiju.search.intervals import UPPER_TAIL, Interval, around, wilson
from paiju.tournaments.play.loop import Numbers
from paiju.tournaments.stats.cells import COLUMNS, GAMES, WINS

GROUPS = 64
"""Deals are also summed in this many interleaved groups, for figures that hang on several cells."""

_SUM, _SQUARES, _WITH_GAMES, _NOT_ZERO = _MOMENTS = range(4)
_WIDTH = len(COLUMNS)

Moments = NDArray[np.float64]
"""Whole numbers, but sums of squares outgrow 64-bit integers. They are exact up to 2**53."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its interval, each None where the deals are too few to give one."""

    mean: float | None
    interval: Interval | None

    def less(self, amount: float) -> "Estimate":
        interval = self.interval and (self.interval[0] - amount, self.interval[1] - amount)
        return self if self.mean is None else Estimate(self.mean - amount, interval)

    def over(self, divisor: float) -> "Estimate":
        interval = self.interval and (self.interval[0] / divisor, self.interval[1] / divisor)
        return self if self.mean is None else Estimate(self.mean / divisor, interval)


UNKNOWN = Estimate(None, None)


def quantile(samples: int) -> float:
    return float(stdtrit(samples - 1, UPPER_TAIL))


class Tally:
    def __init__(self, shape: tuple[int, int]) -> None:
        self.deals = 0
        self.moments = np.zeros((*shape, _WIDTH, len(_MOMENTS)))
        self._groups = np.zeros((GROUPS, *shape, _WIDTH), np.int64)

    def add(self, cells: Numbers) -> None:
        count = self.moments.size // (_WIDTH * len(_MOMENTS))
        flat = cells.reshape(-1, count, _WIDTH), self.moments.reshape(count, _WIDTH, -1)
        _accumulate(*flat, self._groups.reshape(GROUPS, count, _WIDTH), self.deals)
        self.deals += len(cells)

    @property
    def groups(self) -> Numbers:
        return self._groups[: self.deals]

    def games(self, entrant: int, aspect: int) -> int:
        return int(self.moments[entrant, aspect, GAMES, _SUM])

    @property
    def deals_with_games(self) -> Numbers:
        """By entrant and aspect."""
        return self.moments[..., GAMES, _NOT_ZERO].astype(np.int64)

    def mean(self, entrant: int, aspect: int, column: int) -> Estimate:
        return estimate(self.moments[entrant, aspect], column)

    def difference(self, entrant: int, other: int, aspect: int, column: int) -> Estimate:
        """How far one entrant's mean is above another's, with the luck of their shared deals taken out."""
        games, totals = (self.groups[:, [entrant, other], aspect, each] for each in (GAMES, column))
        if not games.sum(axis=0).all():
            return UNKNOWN
        means = totals.sum(axis=0) / games.sum(axis=0)
        gap = float(means[0] - means[1])
        if len(games) < 2:
            return Estimate(gap, None)
        errors = ((totals - means * games) / games.sum(axis=0)) @ [1, -1]
        return Estimate(gap, around(gap, math.sqrt(len(errors) * errors.var(ddof=1)), quantile(len(errors))))


def estimate(moments: Moments, column: int) -> Estimate:
    """One cell's WINS or SCORE for each of its games.

    Void games make the number of games vary from deal to deal, hence the delta method for a ratio.
    """
    games, games_squared, _, deals = map(int, moments[GAMES])
    total, squares, with_games, _ = map(int, moments[column])
    if not games:
        return UNKNOWN
    mean = total / games
    if deals < 2:
        return Estimate(mean, (0.0, 1.0) if column == WINS else None)
    spread = squares * games**2 - 2 * total * games * with_games + total**2 * games_squared
    variance = max(spread, 0) * deals / ((deals - 1) * games**4)
    if column != WINS:
        return Estimate(mean, around(mean, math.sqrt(variance), quantile(deals)))
    # As many coin flips as would give this variance, but no more than if one deal had gone otherwise.
    flips = mean * (1 - mean) / max(variance, deals**-2)
    return Estimate(mean, wilson(mean, max(flips, deals), quantile(deals)))


@entry_point
def _accumulate(
    cells: ThreeD[Numbers], moments: ThreeD[Moments], groups: ThreeD[Numbers], deals_before: int
) -> None:
    for deal in range(len(cells)):
        for cell in range(len(moments)):
            games = cells[deal, cell, GAMES]
            if games == 0:
                continue
            for column in range(_WIDTH):
                value = cells[deal, cell, column]
                groups[(deals_before + deal) % GROUPS, cell, column] += value
                moments[cell, column, _SUM] += value
                moments[cell, column, _SQUARES] += float(value) * value
                moments[cell, column, _WITH_GAMES] += float(value) * games
                moments[cell, column, _NOT_ZERO] += value != 0
