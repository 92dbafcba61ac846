"""Intervals around estimates, all at one level of confidence."""

import math
from statistics import NormalDist

CONFIDENCE = 0.95
UPPER_TAIL = (1 + CONFIDENCE) / 2
NORMAL_QUANTILE = NormalDist().inv_cdf(UPPER_TAIL)

Interval = tuple[float, float]


def around(mean: float, error: float, quantile: float = NORMAL_QUANTILE) -> Interval:
    return mean - quantile * error, mean + quantile * error


def wilson(rate: float, trials: float, quantile: float = NORMAL_QUANTILE) -> Interval:
    """Wilson's score interval, written out because `trials` may be an effective, fractional number."""
    pull = quantile**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(min(centre - half, rate), 0.0), min(max(centre + half, rate), 1.0)
