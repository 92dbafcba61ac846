"""Round robin and gauntlet: pairs play the same deals, each deal from every side."""

import itertools

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.tournaments.director import Director
from paiju.tournaments.formats.base import Entry, Format
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.schedule import Schedule, from_every_side
from paiju.tournaments.stats.cells import BY_SCORE
from paiju.tournaments.stats.sprt import Scores, SequentialTest

ROUND_ROBIN, GAUNTLET = "round_robin", "gauntlet"

_QUICK_DEALS, _SLOW_DEALS, _TEST_DEALS = 10_000, 100, 10_000_000


def usual_deals(conditions: Conditions) -> int:
    return _QUICK_DEALS if conditions.is_compiled else _SLOW_DEALS


class League(Format):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        conditions, entrants = entry.conditions, range(len(entry.conditions.roster.entrants))
        self.is_ordered_by_rating = entry.name == GAUNTLET
        pairs = [pair for pair in itertools.combinations(entrants, 2) if entry.name != GAUNTLET or 0 in pair]
        lineups = from_every_side(conditions.game, conditions.roster, pairs)
        if entry.sprt:
            if len(entrants) != 2:
                raise InputError(
                    _("a sequential test compares two strategies. Name the new one, then the old.")
                )
            scoring, games = conditions.game.scoring, sum(len(lineup.counted) for lineup in lineups)
            scores = Scores(scoring.stake, scoring.match_forfeit if conditions.matches else scoring.forfeit)
            self.test = SequentialTest(
                entry.sprt, conditions.roster.names, games, scores if entry.rated_by == BY_SCORE else None
            )
        unless_given = _TEST_DEALS if self.test else usual_deals(conditions)
        self.planned_deals = entry.deals or len(conditions.cards or ()) or unless_given
        self._schedule = Schedule(lineups, entry.first_deal, self.planned_deals)

    def run(self, director: Director) -> None:
        for _results in director.play(self._schedule, self.test):
            pass
