"""Elo ratings from the head-to-head results, by the Bradley-Terry model."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from paiju.search.intervals import around
from paiju.tournaments.play.loop import Numbers
from paiju.tournaments.stats.cells import GAMES, WINS
from paiju.tournaments.stats.tally import UNKNOWN, Estimate, quantile

ELO_PER_LOGIT = 400 / math.log(10)

Matrix = NDArray[np.float64]

_MOST_STEPS = 200
_SETTLED = 1e-10
_DIGITS = 6


def expected_share(elo: float) -> float:
    return float(expit(elo / ELO_PER_LOGIT))


def ratings(groups: Numbers, deals_met: Numbers) -> list[Estimate]:
    """From the pairs' cells summed over each group of deals. The mean rating is zero.

    The games of a deal are not independent, so the errors come from the spread between groups (the
    sandwich estimator) and not from the model.
    """
    games, wins = groups[..., GAMES], groups[..., WINS]
    deal_size = np.maximum(games.sum(axis=0) / np.maximum(deals_met, 1), deals_met > 0)
    rivals = np.maximum((deals_met > 0).sum(axis=1), 1)
    # One more deal for each entrant, half won and half lost, keeps a clean sweep finite and uncertain.
    half = deal_size / np.maximum.outer(rivals, rivals) / 2
    all_games = games.sum(axis=0) + 2 * half
    strengths = _fit(wins.sum(axis=0) + half, all_games)
    shares = _shares(strengths)
    surprises = (wins - games * shares).sum(axis=2)
    spread = surprises.T @ surprises * len(groups) / max(len(groups) - 1, 1)
    spread += _laplacian(half * deal_size * (shares**2 + shares.T**2))
    response = _response(all_games, shares)
    errors = np.sqrt(np.maximum(np.diag(response @ spread @ response), 0))
    return [
        _in_elo(strength, error, len(groups)) if has_played else UNKNOWN
        for strength, error, has_played in zip(strengths, errors, deals_met.sum(axis=1), strict=True)
    ]


def _in_elo(strength: float, error: float, samples: int) -> Estimate:
    """Rounded, because the last digits differ from one machine's linear algebra to another's."""
    elo, elo_error = (round(float(value) * ELO_PER_LOGIT, _DIGITS) + 0.0 for value in (strength, error))
    return Estimate(elo, around(elo, elo_error, quantile(samples)) if samples > 1 else None)


def _shares(strengths: Matrix) -> Matrix:
    shares: Matrix = expit(np.subtract.outer(strengths, strengths))
    return shares


def _laplacian(weights: Matrix) -> Matrix:
    laplacian: Matrix = np.diag(weights.sum(axis=1)) - weights
    return laplacian


def _response(games: Matrix, shares: Matrix) -> Matrix:
    """How far one more win for an entrant moves each strength."""
    return np.linalg.pinv(_laplacian(games * shares * shares.T), rcond=1e-13, hermitian=True).astype(float)


def _fit(wins: Matrix, games: Matrix) -> Matrix:
    """Newton's method, in steps of at most one logit."""
    strengths = np.zeros(len(games))
    for _ in range(_MOST_STEPS):
        shares = _shares(strengths)
        step = _response(games, shares) @ (wins - games * shares).sum(axis=1)
        strengths += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < _SETTLED:
            break
    return strengths
