"""The sequential test: is the first entrant `elo1` stronger than the second, or only `elo0`?

This is the generalised sequential probability ratio test. A deal's result is the first entrant's share
of its games, of which a void one counts as half. Each hypothesis stands for the distribution of results
that has its mean and makes the deals so far most likely.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from paiju.games.errors import InputError, quote
from paiju.games.text.values import read_assignments, read_fields, read_number, tidy
from paiju.tournaments.play.loop import Numbers
from paiju.tournaments.stats.cells import GAMES, HALVES, WINS
from paiju.tournaments.stats.ratings import expected_share

PASSED, FAILED = "H1", "H0"

_MOST_ELO = 1000
_RATE_RANGE = 1e-6, 0.4
_UNSEEN = 1e-3
"""The weight of a deal won outright, and of one lost, until they occur: no result is impossible."""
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
    _: KW_ONLY
    strategy: str
    against: str
    llr: float
    bounds: tuple[float, float]
    accepted: str | None
    """H1, H0, or None while the test is open."""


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
            raise InputError(f"write the test's bounds as in --sprt elo0=0,elo1=10, not {quote(text)}.")
        items = [
            item if "=" in str(item) else f"{name}={item}" for name, item in zip(names, given, strict=False)
        ]
        given = read_assignments("setting of sprt", items)
    fields = vars(Hypotheses()) | read_fields("setting of sprt", given, names)
    elo0, elo1 = (read_number(name, fields[name], -_MOST_ELO, _MOST_ELO) for name in ("elo0", "elo1"))
    if elo0 >= elo1:
        raise InputError(f"elo0 must be below elo1, as in --sprt elo0=0,elo1=10, not {elo0:g} and {elo1:g}.")
    return Hypotheses(
        elo0, elo1, *(read_number(name, fields[name], *_RATE_RANGE) for name in ("alpha", "beta"))
    )


def log_likelihood(counts: Counter[float], mean: float) -> float:
    """Of these results under the likeliest distribution with that mean, less a term that no mean changes."""
    # A fifth of a second to import, which only this test should pay.
    from scipy.optimize import brentq

    weights = {0.0: _UNSEEN, 1.0: _UNSEEN} | counts
    gaps, seen = np.array(list(weights)) - mean, np.array(list(weights.values()))
    # A result's probability is its frequency over 1 + tilt * gap, which must stay positive.
    inside = 1 - _UNSEEN * min(mean, 1 - mean) / seen.sum()
    tilt = brentq(lambda tilt: seen @ (gaps / (1 + tilt * gaps)), -inside / (1 - mean), inside / mean)
    return float(-seen @ np.log1p(tilt * gaps))


class SequentialTest:
    """It looks after every deal at first, and then each time that the deals have grown by a hundredth."""

    def __init__(self, hypotheses: Hypotheses, names: Sequence[str], games_per_deal: int) -> None:
        self._strategy, self._against = names
        self._hypotheses, self._games_per_deal = hypotheses, games_per_deal
        alpha, beta = hypotheses.alpha, hypotheses.beta
        self._bounds = math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)
        self._counts: Counter[float] = Counter()
        self._next_look = 1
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
        )

    def take(self, cells: Numbers) -> int:
        """Count the pair's cells deal by deal until the answer is known, and return how many that took."""
        results = 0.5 + (cells[:, WINS] - cells[:, GAMES] / 2) / (HALVES * self._games_per_deal)
        taken = 0
        while taken < len(results) and self.state.accepted is None:
            part = results[taken : taken + self._next_look - self._counts.total()]
            values, counts = np.unique(part, return_counts=True)
            self._counts.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
            taken += len(part)
            if self._counts.total() == self._next_look:
                self._look()
        return taken

    def _look(self) -> None:
        elos = self._hypotheses.elo0, self._hypotheses.elo1
        null, other = (log_likelihood(self._counts, expected_share(elo)) for elo in elos)
        self.path.append((self._next_look, other - null))
        self._next_look += max(self._next_look // _LOOK_SPACING, 1)
