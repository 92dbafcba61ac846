"""The sequential test: is the first entrant `elo1` stronger than the second, or only `elo0`?

This is the generalised sequential probability ratio test. A deal's result is how much the first entrant
won, and out of how much: of its games, with a void one as half, or of the points that changed hands. Each
hypothesis stands for the distribution of results that gives the entrant its share in the long run, and that
makes the deals so far most likely (the empirical likelihood).
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain
from operator import itemgetter

import numpy as np

from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.games.text.values import read_assignments, read_fields, read_number, tidy
from paiju.tournaments.play.loop import Numbers
from paiju.tournaments.stats.cells import BY_SCORE, BY_WINS, GAMES, HALVES, WINS, points_as_games
from paiju.tournaments.stats.ratings import expected_share

PASSED, FAILED = "H1", "H0"

Result = tuple[float, float]
"""What was won in a deal, and out of how much."""

_MOST_ELO = 1000
_RATE_RANGE = 1e-6, 0.4
_UNSEEN = 1e-3
"""The weight of a large deal won outright, and of one lost, until they occur: no result is impossible."""
_LOOK_SPACING = 100


@dataclass(frozen=True)
class Hypotheses:
    elo0: float = 0
    elo1: float = 10
    alpha: float = 0.05
    """The chance of accepting H1 when the edge is `elo0`."""
    beta: float = 0.05
    """The chance of accepting H0 when it is `elo1`."""


@dataclass(frozen=True)
class Sprt(Hypotheses):
    _by_keyword: KW_ONLY
    strategy: str
    against: str
    llr: float
    bounds: tuple[float, float]
    accepted: str | None
    """H1, H0, or None while the test is open."""
    metric: str = BY_WINS
    """Whether the Elo is that of the games won (win_rate) or of the points won (mean_score)."""


@dataclass(frozen=True)
class Scores:
    """What a test on the score must know of the game."""

    stake: int
    large_win: int
    """An entrant may live on rare wins of this size, so the test does not decide before one could be due."""


def read_hypotheses(given: object) -> Hypotheses | None:
    """From a switch, `ELO0,ELO1`, `name=value,…`, a list or a mapping."""
    names = list(vars(Hypotheses()))
    text = tidy(str(given)).lower()
    if given is None or text in ("false", "off", "no"):
        return None
    if text in ("true", "on", "yes"):
        return Hypotheses()
    if isinstance(given, str):
        given = [
            item for item in re.split(r"[\s,;]+|\.\.", re.sub(r"\s*=\s*", "=", text.strip("[]()"))) if item
        ]
    if isinstance(given, list | tuple):
        if not 0 < len(given) <= len(names) or (len(given) == 1 and "=" not in str(given[0])):
            raise InputError(
                _("write the test's bounds as in --sprt elo0=0,elo1=10, not {text}.", text=quote(text))
            )
        items = [
            item if "=" in str(item) else f"{name}={item}" for name, item in zip(names, given, strict=False)
        ]
        given = read_assignments(_("setting of sprt"), items)
    fields = vars(Hypotheses()) | read_fields(_("setting of sprt"), given, names)
    elo0, elo1 = (read_number(name, fields[name], -_MOST_ELO, _MOST_ELO) for name in ("elo0", "elo1"))
    if elo0 >= elo1:
        raise InputError(
            _(
                "elo0 must be below elo1, as in --sprt elo0=0,elo1=10, not {elo0:g} and {elo1:g}.",
                elo0=elo0,
                elo1=elo1,
            )
        )
    return Hypotheses(
        elo0, elo1, *(read_number(name, fields[name], *_RATE_RANGE) for name in ("alpha", "beta"))
    )


def log_likelihood(counts: Counter[Result], share: float, large: float = 1) -> float:
    """Of these results under the likeliest distribution with that share, less a constant.

    It allows for a deal that is `large`, or as large as any so far, and that is won or lost outright.
    """
    # A fifth of a second to import, which only this test should pay.
    from scipy.optimize import brentq

    largest = max([large, *map(itemgetter(1), counts)])
    weights = {(0.0, largest): _UNSEEN, (largest, largest): _UNSEEN} | counts
    won, totals = np.fromiter(chain.from_iterable(weights), float).reshape(-1, 2).T / largest
    gaps, seen = won - share * totals, np.array(list(weights.values()))
    # A result's probability is its frequency over 1 + tilt * gap, which must stay positive.
    inside = 1 - _UNSEEN * min(share, 1 - share) / seen.sum()
    tilt = brentq(lambda tilt: seen @ (gaps / (1 + tilt * gaps)), -inside / (1 - share), inside / share)
    return float(-seen @ np.log1p(tilt * gaps))


class SequentialTest:
    """It looks after every deal at first, and then each time that the deals have grown by a hundredth."""

    def __init__(
        self, hypotheses: Hypotheses, names: Sequence[str], games_per_deal: int, scores: Scores | None = None
    ) -> None:
        self._strategy, self._against = names
        self._hypotheses, self._games_per_deal = hypotheses, games_per_deal
        self._scores = scores
        # A large win from each side of the deal.
        self._large = 2 * HALVES * scores.large_win // scores.stake if scores else 1
        alpha, beta = hypotheses.alpha, hypotheses.beta
        self._bounds = math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)
        self._counts: Counter[Result] = Counter()
        self._deals, self._next_look = 0, 1
        self.path: list[tuple[int, float]] = [(0, 0.0)]
        """The deals and the log-likelihood ratio at each look."""

    @property
    def state(self) -> Sprt:
        llr, (low, high) = self.path[-1][1], self._bounds
        accepted = PASSED if llr >= high else FAILED if llr <= low else None
        return Sprt(
            **vars(self._hypotheses),
            strategy=self._strategy,
            against=self._against,
            llr=llr,
            bounds=self._bounds,
            accepted=accepted,
            metric=BY_SCORE if self._scores else BY_WINS,
        )

    def take(self, cells: Numbers) -> int:
        """Count the pair's cells deal by deal until the answer is known, and return how many that took."""
        results, taken = self._results(cells), 0
        while taken < len(results) and self.state.accepted is None:
            part = results[taken : taken + self._next_look - self._deals]
            self._counts.update(part)
            taken, self._deals = taken + len(part), self._deals + len(part)
            if self._deals == self._next_look:
                self._look()
        return taken

    def _results(self, cells: Numbers) -> list[Result]:
        if self._scores is None:
            shares = 0.5 + (cells[:, WINS] - cells[:, GAMES] / 2) / (HALVES * self._games_per_deal)
            return [(share, 1) for share in shares.tolist()]
        points = points_as_games(cells, self._scores.stake)
        return list(zip(points[:, WINS].tolist(), points[:, GAMES].tolist(), strict=True))

    def _look(self) -> None:
        elos = self._hypotheses.elo0, self._hypotheses.elo1
        null, other = (log_likelihood(self._counts, expected_share(elo), self._large) for elo in elos)
        self.path.append((self._next_look, other - null))
        self._next_look += max(self._next_look // _LOOK_SPACING, 1)
