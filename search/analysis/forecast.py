"""From the search's estimates to chances that come true.

Sampled worlds compare moves well, but flatter the seat: they account only for the last few turns, and
loosely, so rivals get worse hands than their play has shown. The evaluator has learned what a whole game
tells, and so its word sets the chance of the first move. The difference is put down to worlds that the
sample missed, in which every move loses (or wins). That keeps the moves in order.
"""

from dataclasses import dataclass

from paiju.heuristics.learned.evaluator import MEASURES, MERIT, SCORE, WIN
from paiju.heuristics.learned.features import NO_MOVE, score_unit
from paiju.heuristics.policies import profile_of
from paiju.search.mcts import Search
from paiju.search.root_stats import Estimates


@dataclass(frozen=True)
class Forecast(Estimates):
    sampled: float
    """The weight left to the sampled worlds. Gaps between moves shrink by this factor."""


def _blended(search: Search, found: float) -> float:
    # In a small ending the worlds are solved, and tell more than the evaluator.
    if search.ratings is None or search.is_small:
        return found
    return profile_of(search.position.game).blend.chance(search.ratings[0, WIN], found)


def forecast(search: Search) -> Forecast:
    """Once every move has met a world."""
    estimates, view = search.stats.estimates(), search.position
    means, errors, found = estimates.means, estimates.errors, float(estimates.means[0, WIN])
    chance = _blended(search, found)
    if chance == found:
        return Forecast(means, errors, 1.0)
    missed_win = chance > found
    sampled = (1 - chance) / (1 - found) if missed_win else chance / found
    unit = score_unit(view.game.rules, view.state, NO_MOVE)
    for measure, missed in ((WIN, float(missed_win)), (SCORE, unit if missed_win else -unit)):
        means[:, measure] = sampled * means[:, measure] + (1 - sampled) * missed
        errors[:, measure] *= sampled
    means[:, MERIT] = means[:, :MEASURES] @ search.aim
    return Forecast(means, errors, sampled)
