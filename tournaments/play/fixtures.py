"""Games to play, and the two ways in which they may be cut short."""

from dataclasses import dataclass

import numpy as np

from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.loop import FIRST_INCIDENT, FORFEIT, PAYOFF, POINTS, SIDE, TURNS, WON, Numbers
from paiju.tournaments.play.results import Results


class StoppedError(Exception):
    """The run was told to stop."""


@dataclass(frozen=True)
class Fixtures:
    """Games to play, each with its deal's number and its player in each seat."""

    games: range
    deals: Numbers
    lineups: Numbers


def forfeit(conditions: Conditions, lineup: Numbers, seat: int, turns: int, result: Results) -> None:
    """The offender's side loses. Where sides come from bidding, that is the seats of its entrant."""
    game, outcome, totals = conditions.game, result.outcomes[0], result.totals[0]
    entrants = np.array(conditions.roster.entrant_of)[lineup]
    sides = np.array(game.fixed_sides or entrants != entrants[seat], np.int64)
    lost, scoring = sides == sides[seat], game.scoring
    penalty = scoring.match_forfeit if conditions.matches else scoring.forfeit
    outcome[SIDE], outcome[WON], outcome[FIRST_INCIDENT:] = sides, ~lost, 0
    outcome[PAYOFF] = np.where(lost, -penalty // lost.sum(), penalty // (~lost).sum())
    totals[POINTS] = scoring.all_points if conditions.points and sides[seat] == 0 else 0
    totals[TURNS], totals[FORFEIT] = turns, seat
