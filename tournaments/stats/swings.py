"""The deals on which it mattered most who held the cards."""

from dataclasses import dataclass

import numpy as np

from paiju.games.runtime.jit import ThreeD, entry_point
from paiju.tournaments.play.loop import PAYOFF, Numbers
from paiju.tournaments.play.results import Results
from paiju.tournaments.play.schedule import Schedule

KEPT = 10


@dataclass(frozen=True)
class Swing:
    """The widest gap between one seat's scores in two games of a deal; or its gain, in a lone game."""

    deal: int
    size: int
    seat: int
    games: list[int]
    """The seat's best game and its worst, by their numbers in the event."""
    strategies: list[str]
    scores: list[int]


class Swings:
    def __init__(self, labels: list[str]) -> None:
        self._labels = labels
        self.biggest: list[Swing] = []

    def add(self, schedule: Schedule, results: Results, games_before: int) -> None:
        """`games_before` is how many the event had before this schedule."""
        width = schedule.games_per_deal
        sizes = np.empty(len(results) // width, np.int64)
        _measure(results.outcomes, width, sizes)
        rivals = np.flatnonzero(sizes > (self.biggest[-1].size if len(self.biggest) == KEPT else 0))
        for deal in rivals[np.argsort(-sizes[rivals], kind="stable")[:KEPT]]:
            self.biggest.append(
                self._describe(schedule, results[deal * width : (deal + 1) * width], games_before)
            )
        self.biggest = sorted(self.biggest, key=lambda swing: (-swing.size, swing.deal))[:KEPT]

    def _describe(self, schedule: Schedule, deal: Results, games_before: int) -> Swing:
        scores = deal.outcomes[:, PAYOFF]
        gaps = np.ptp(scores, axis=0) if len(deal) > 1 else scores[0]
        seat, players = int(gaps.argmax()), schedule.players_of(deal.games)
        ends = list(dict.fromkeys([int(scores[:, seat].argmax()), int(scores[:, seat].argmin())]))
        return Swing(
            deal=int(schedule.deals_of(deal.games)[0]),
            size=int(gaps[seat]),
            seat=seat,
            games=[games_before + deal.games[end] for end in ends],
            strategies=[self._labels[players[end, seat]] for end in ends],
            scores=[int(scores[end, seat]) for end in ends],
        )


@entry_point
def _measure(outcomes: ThreeD[Numbers], games_per_deal: int, sizes: Numbers) -> None:
    for deal in range(len(sizes)):
        first, widest = deal * games_per_deal, 0
        for seat in range(outcomes.shape[-1]):
            best = outcomes[first, PAYOFF, seat]
            worst = best if games_per_deal > 1 else 0
            for game in range(first + 1, first + games_per_deal):
                best, worst = (
                    max(best, outcomes[game, PAYOFF, seat]),
                    min(worst, outcomes[game, PAYOFF, seat]),
                )
            widest = max(widest, best - worst)
        sizes[deal] = widest
