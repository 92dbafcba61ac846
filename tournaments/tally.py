"""Running totals with the deal as the sample. They are whole numbers, so chunking cannot change them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from paiju.games.kernel import NOBODY
from paiju.search.intervals import UPPER_TAIL, Interval, around, wilson
from paiju.tournaments.loop import PAYOFF, SIDE, WON, Numbers
from paiju.tournaments.schedule import Lineup

GAMES, WINS, SCORE = _COLUMNS = range(3)
TABLE = -1
"""Stands in for a player, to count all games: its WINS are those of side 0, and its SCORE is the points."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its interval, each None where the deals are too few to give one."""

    mean: float | None
    interval: Interval | None


class Tally:
    """For each player the games, wins and score of each deal, summed, and the sums of their products."""

    def __init__(self, players: int) -> None:
        width = (players + 1) * len(_COLUMNS)
        self.deals = self.games = self.void_games = 0
        # Python integers, which cannot overflow.
        self._sums = np.zeros(width, object)
        self._products = np.zeros((width, width), object)

    def add_games(self, lineups: Sequence[Lineup], outcomes: Numbers, points: Numbers) -> None:
        """Count whole deals, from arrays indexed by deal and lineup, then by kind of outcome and seat."""
        deals = np.zeros((len(self._sums), len(outcomes)), np.int64)
        for number, lineup in enumerate(lineups):
            side, won, payoff = (outcomes[:, number, kind].T for kind in (SIDE, WON, PAYOFF))
            deals[_column(TABLE, GAMES)] += side[0] != NOBODY
            deals[_column(TABLE, WINS)] += ((side == 0) * won).any(axis=0)
            deals[_column(TABLE, SCORE)] += points[:, number]
            for seat in lineup.counted:
                player = lineup.players[seat]
                deals[_column(player, GAMES)] += side[seat] != NOBODY
                deals[_column(player, WINS)] += won[seat]
                deals[_column(player, SCORE)] += ((side == side[seat]) * payoff).sum(axis=0)
        self.deals += len(outcomes)
        self.games += len(outcomes) * len(lineups)
        self.void_games += int((outcomes[:, :, SIDE, 0] == NOBODY).sum())
        self._sums += deals.sum(axis=1).astype(object)
        self._products += (deals @ deals.T).astype(object)

    def merge(self, other: "Tally") -> None:
        self.deals += other.deals
        self.games += other.games
        self.void_games += other.void_games
        self._sums += other._sums
        self._products += other._products

    def total(self, player: int, column: int) -> int:
        return int(self._sums[_column(player, column)])

    def mean(self, player: int, column: int) -> Estimate:
        """A player's WINS or SCORE for each game that counts."""
        if not self.total(player, GAMES):
            return Estimate(None, None)
        mean, weights = self._ratio(player, column)
        if self.deals < 2:
            return Estimate(mean, (0.0, 1.0) if column == WINS else None)
        variance = self._variance(weights)
        if column == SCORE:
            return Estimate(mean, around(mean, math.sqrt(variance), self._quantile()))
        # As many coin flips as would give this variance, but no more than if one deal had gone otherwise.
        flips = mean * (1 - mean) / max(variance, self.deals**-2) if 0 < mean < 1 else 0
        return Estimate(mean, wilson(mean, max(flips, self.deals), self._quantile()))

    def difference(self, player: int, other: int, column: int) -> Estimate:
        """How far one player's mean is above another's, with the luck of their shared deals taken out."""
        if not (self.total(player, GAMES) and self.total(other, GAMES)):
            return Estimate(None, None)
        (mean, weights), (other_mean, other_weights) = self._ratio(player, column), self._ratio(other, column)
        gap = mean - other_mean
        if self.deals < 2:
            return Estimate(gap, None)
        return Estimate(
            gap, around(gap, math.sqrt(self._variance(weights - other_weights)), self._quantile())
        )

    def _ratio(self, player: int, column: int) -> tuple[float, NDArray[np.float64]]:
        """A mean, and the weights that give each deal's share of its error.

        Void games make the number of games vary from deal to deal, hence this delta method for a ratio.
        """
        games = self.total(player, GAMES)
        mean = self.total(player, column) / games
        weights = np.zeros(len(self._sums))
        weights[_column(player, column)], weights[_column(player, GAMES)] = 1 / games, -mean / games
        return mean, weights

    def _variance(self, weights: NDArray[np.float64]) -> float:
        return max(float(weights @ self._products.astype(float) @ weights), 0) * self.deals / (self.deals - 1)

    def _quantile(self) -> float:
        return float(stdtrit(self.deals - 1, UPPER_TAIL))


def _column(player: int, column: int) -> int:
    return player * len(_COLUMNS) + column
