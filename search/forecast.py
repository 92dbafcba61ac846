"""From the search's estimates to chances that come true.

Sampled worlds compare moves well, but flatter the seat: they account only for the last few turns, and
loosely, so rivals get worse hands than their play has shown. The evaluator has learned what a whole game
tells. Its word therefore sets the odds of the first move, and the odds of all others change by the same
factor, which keeps their order.
"""

import math

from paiju.heuristics.learned.evaluator import MEASURES, MERIT, SCORE, SCORE_AS_OBJECTIVE, WIN
from paiju.heuristics.learned.features import NO_MOVE, score_unit
from paiju.heuristics.policies import profile_of
from paiju.search.evidence import Estimates
from paiju.search.mcts import Search

_NEAR_ZERO = 1e-4


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _NEAR_ZERO), 1 - _NEAR_ZERO)
    return math.log(chance / (1 - chance))


def _odds_factor(search: Search, found: float) -> float:
    # In a small ending the worlds are solved, and tell more than the evaluator.
    if search.ratings is None or search.is_small:
        return 1.0
    blend = profile_of(search.position.game).blend
    rated, searched = _log_odds(search.ratings[0, WIN]), _log_odds(found)
    return math.exp(blend.evaluator * rated + blend.search * searched + blend.offset - searched)


def forecast(search: Search) -> Estimates:
    """Once every move has met a world."""
    found, view = search.evidence.estimates(), search.position
    means, errors, chances = found.means.copy(), found.errors.copy(), found.means[:, WIN]
    factor = _odds_factor(search, chances[0])
    total = 1 + (factor - 1) * chances
    means[:, WIN] = (factor * chances / total).clip(0, 1)
    errors[:, WIN] *= factor / total**2
    swing = score_unit(view.game.rules, view.state, NO_MOVE) / SCORE_AS_OBJECTIVE
    means[:, SCORE] += swing * (means[0, WIN] - chances[0])
    means[:, MERIT] = means[:, :MEASURES] @ search.aim
    return Estimates(means, errors)
