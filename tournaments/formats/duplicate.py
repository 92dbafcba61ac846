"""Duplicate tables, as in the IJCAI mahjong competition: each deal in all seatings, for ranking points."""

import itertools
import math

import numpy as np

from paiju.games.errors import InputError
from paiju.games.text.messages import _, term
from paiju.tournaments.director import Director
from paiju.tournaments.formats.base import Entry, Format, Placing
from paiju.tournaments.play.loop import PAYOFF, Numbers
from paiju.tournaments.play.schedule import Schedule, seat

NAME = "duplicate"
MOST_GAMES = 10_000
"""On one deal."""

_USUAL_DEALS = 4


class DuplicateEvent(Format):
    """Every choice of entrants that fills a table plays every deal."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        roster, self._seats = entry.conditions.roster, entry.conditions.game.seats
        if entry.sprt:
            raise InputError(
                _("a sequential test needs a round robin of two. Leave out --format {format}.", format=NAME)
            )
        if not 0 < math.perm(len(roster.entrants), self._seats) <= MOST_GAMES:
            most = next(
                count for count in itertools.count() if math.perm(count + 1, self._seats) > MOST_GAMES
            )
            raise InputError(
                _(
                    "{format} takes from {seats} to {most} strategies in this game, not {count}. A "
                    "strategy may be entered more than once.",
                    format=term(NAME),
                    seats=self._seats,
                    most=most,
                    count=len(roster.entrants),
                )
            )
        self._tables = np.array(list(itertools.combinations(range(len(roster.entrants)), self._seats)))
        self._seatings = np.array(list(itertools.permutations(range(self._seats))))
        lineups = [
            seat(roster, table[seating].tolist()) for table in self._tables for seating in self._seatings
        ]
        self.planned_deals = entry.deals or len(entry.conditions.cards or ()) or _USUAL_DEALS
        self._schedule = Schedule(lineups, entry.first_deal, self.planned_deals)
        self._points, self._totals = np.zeros((2, len(roster.entrants)))
        self._boards = 0

    def run(self, director: Director) -> None:
        for results in director.play(self._schedule):
            payoffs = results.outcomes[:, PAYOFF].reshape(-1, len(self._tables), *self._seatings.shape)
            # From seats to the table's entrants.
            totals = np.take_along_axis(payoffs, self._seatings.argsort()[None, None], axis=-1).sum(axis=2)
            np.add.at(self._points, self._tables, ranking_points(totals).sum(axis=0))
            np.add.at(self._totals, self._tables, totals.sum(axis=0))
            self._boards += len(totals) * int(np.count_nonzero(self._tables == 0))

    def ranking(self) -> list[Placing]:
        """Equal points go by the total score."""
        names = self.entry.conditions.roster.names
        order = sorted(
            range(len(names)), key=lambda entrant: (-self._points[entrant], -self._totals[entrant])
        )
        return [
            Placing(place, names[entrant], NAME, float(self._points[entrant]), self._boards)
            for place, entrant in enumerate(order, start=1)
        ]


def ranking_points(totals: Numbers) -> np.ndarray:
    """Along the last axis: 1 for the lowest total, and one more for each place above. Equals share theirs."""
    signs = np.sign(totals[..., :, None] - totals[..., None, :])
    return np.asarray((totals.shape[-1] + 1 + signs.sum(axis=-1)) / 2)
