"""What each deal adds to each entrant: its games, wins and score, in all, by role and against each rival."""

from typing import NamedTuple

import numpy as np

from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import FourD, ThreeD, TwoD, compiled, entry_point
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.loop import FIRST_INCIDENT, FORFEIT, PAYOFF, POINTS, SIDE, WON, Numbers
from paiju.tournaments.play.results import Results
from paiju.tournaments.play.schedule import Schedule

GAMES, WINS, SCORE, VOLUME = COLUMNS = range(4)
"""VOLUME is the points that changed hands: the sum of the scores without their signs."""
BY_WINS, BY_SCORE = "win_rate", "mean_score"
METRICS = {BY_WINS: WINS, BY_SCORE: SCORE}
TABLE = -1
"""Stands in for an entrant, for the games played out: its WINS are side 0's, and its SCORE the points."""
OVERALL, FIRST_ROLE = range(2)
"""The aspects of an entrant's results. After one for each role comes one for each of the conditions' extras,
whose WINS and SCORE are its sum; then, with extras, one of just the games won; and one for each rival."""
HALVES = 2
"""Against a rival a game counts as two, so that each gets one of them where neither won."""


class _Seating(NamedTuple):
    entrants: TwoD[Numbers]
    counted: TwoD[Numbers]
    """By lineup and seat."""
    games_per_deal: int
    first_incident: int
    first_rival: int


def first_incident(conditions: Conditions) -> int:
    return FIRST_ROLE + len(conditions.roles)


def first_rival(conditions: Conditions) -> int:
    return first_incident(conditions) + len(conditions.extras) + bool(conditions.extras)


def cell_shape(conditions: Conditions) -> tuple[int, int]:
    entrants = len(conditions.roster.entrants)
    return entrants + 1, first_rival(conditions) + entrants


def points_as_games(cells: Numbers, stake: int) -> Numbers:
    """GAMES and WINS, with each stake that changed hands as a game that its receiver won.

    The share of these that an entrant wins is over a half just when its mean score is over zero.
    """
    volume = cells[..., VOLUME]
    points: Numbers = np.stack([volume, (volume + cells[..., SCORE]) // 2], axis=-1) // stake
    return points


class CellCounter:
    def __init__(self, conditions: Conditions, schedule: Schedule) -> None:
        seats, self._shape = range(conditions.game.seats), cell_shape(conditions)
        counted = np.array(
            [[seat in lineup.counted for seat in seats] for lineup in schedule.lineups], np.int64
        )
        entrants = np.array(conditions.roster.entrant_of, np.int64)[schedule.players]
        self._seating = _Seating(
            entrants, counted, schedule.games_per_deal, first_incident(conditions), first_rival(conditions)
        )

    def cells(self, results: Results) -> Numbers:
        """Of whole boards, by deal, entrant, aspect and column."""
        cells = np.zeros((len(results) // self._seating.games_per_deal, *self._shape, len(COLUMNS)), np.int64)
        _count(self._seating, results.outcomes, results.totals, cells)
        return cells


@entry_point
def _count(
    seating: _Seating, outcomes: ThreeD[Numbers], totals: TwoD[Numbers], cells: FourD[Numbers]
) -> None:
    lineup = 0
    for deal in range(len(cells)):
        for game in range(deal * seating.games_per_deal, (deal + 1) * seating.games_per_deal):
            if outcomes[game, SIDE, 0] != NOBODY:
                _count_game(seating, lineup, outcomes[game], totals[game], cells[deal])
            lineup = lineup + 1 if lineup + 1 < len(seating.entrants) else 0


@compiled
def _count_game(seating: _Seating, lineup: int, outcome: Numbers, totals: Numbers, cells: Numbers) -> None:
    entrants, is_played_out, first_side_won = seating.entrants[lineup], totals[FORFEIT] == NOBODY, 0
    for seat in range(len(entrants)):
        side, won = outcome[SIDE, seat], outcome[WON, seat]
        first_side_won |= won * (side == 0)
        if seating.counted[lineup, seat]:
            score = _side_total(outcome, side)
            _add(cells[entrants[seat], OVERALL], won, score)
            if is_played_out and FIRST_ROLE + side < seating.first_incident:
                _add(cells[entrants[seat], FIRST_ROLE + side], won, score)
            if is_played_out and len(outcome) > FIRST_INCIDENT:
                _count_incidents(outcome, seat, score, cells[entrants[seat], seating.first_incident :])
            _count_meetings(entrants, outcome, seat, score, cells[:, seating.first_rival :])
    if is_played_out:
        _add(cells[TABLE, OVERALL], first_side_won, totals[POINTS])


@compiled
def _count_incidents(outcome: Numbers, seat: int, score: int, cells: Numbers) -> None:
    for row in range(FIRST_INCIDENT, len(outcome)):
        _add(cells[row - FIRST_INCIDENT], outcome[row, seat], outcome[row, seat])
    if outcome[WON, seat]:
        _add(cells[len(outcome) - FIRST_INCIDENT], 1, score)


@compiled
def _count_meetings(entrants: Numbers, outcome: Numbers, seat: int, score: int, pairs: Numbers) -> None:
    """A game counts for the seat's entrant against each rival, and the other way round for that rival."""
    own, last = entrants[seat], NOBODY
    for other in range(len(entrants)):
        rival = entrants[other]
        # An entrant with several seats has only one other at its table, so its seats come up in a row.
        if outcome[SIDE, other] != outcome[SIDE, seat] and rival != own and rival != last:
            for half in range(HALVES):
                won = outcome[WON, seat] or (0 if _has_winner(entrants, outcome, rival) else half)
                _add(pairs[own, rival], won, score)
                _add(pairs[rival, own], 1 - won, -score)
            last = rival


@compiled
def _has_winner(entrants: Numbers, outcome: Numbers, entrant: int) -> bool:
    has_won = False
    for seat in range(len(entrants)):
        has_won |= entrants[seat] == entrant and outcome[WON, seat] == 1
    return has_won


@compiled
def _side_total(outcome: Numbers, side: int) -> int:
    total = 0
    for seat in range(len(outcome[SIDE])):
        total += outcome[PAYOFF, seat] * (outcome[SIDE, seat] == side)
    return total


@compiled
def _add(cell: Numbers, won: int, score: int) -> None:
    cell[GAMES] += 1
    cell[WINS] += won
    cell[SCORE] += score
    cell[VOLUME] += abs(score)
