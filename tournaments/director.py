"""The tournament director: gets the games of an event played, stored and counted, whatever its format."""

import math
from collections.abc import Callable, Generator
from contextlib import closing

import numpy as np

from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.loop import FORFEIT, SIDE, Numbers
from paiju.tournaments.play.results import Forfeit, Results, forfeits_in
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.play.schedule import Schedule
from paiju.tournaments.stats import cells
from paiju.tournaments.stats.cells import OVERALL, TABLE
from paiju.tournaments.stats.sprt import SequentialTest
from paiju.tournaments.stats.swings import Swings
from paiju.tournaments.stats.tally import Moments, Tally
from paiju.tournaments.storage.scorebook import Scorebook

_ERRORS_KEPT_EACH = 3
_SNAPSHOT_GROWTH = 1.15


class Director:
    def __init__(
        self,
        conditions: Conditions,
        runner: Runner,
        book: Scorebook | None,
        report: Callable[[int], None],
        refusal: InputError | None = None,
    ) -> None:
        """`report` is told the number of deals so far. A `refusal` is raised if a game has to be played."""
        self._refusal = refusal
        self.conditions, self._runner, self._book, self._report = conditions, runner, book, report
        self.tally = Tally(cells.cell_shape(conditions))
        self.swings = Swings([player.label for player in conditions.roster.players])
        self.games = self.void_games = self.stored_games = 0
        self.forfeits = np.zeros(len(conditions.roster.entrants), np.int64)
        self.errors: list[Forfeit] = []
        self.snapshots: list[tuple[int, Moments]] = []
        """The deals so far and each entrant's moments, at growing distances."""
        self._next_snapshot = 1

    def play(self, schedule: Schedule, test: SequentialTest | None = None) -> Generator[Results, None, None]:
        """Boards that an earlier run stored are read, not played. A test ends it all once it knows."""
        self.conditions.check_cards(schedule.first_deal + schedule.deals)
        counter, games_before = cells.CellCounter(self.conditions, schedule), self.games
        with closing(self._results(schedule)) as source:
            for results, is_stored in source:
                counts = counter.cells(results)
                if test:
                    counts = counts[: test.take(counts[:, 0, cells.first_rival(self.conditions) + 1])]
                    results = results[: len(counts) * schedule.games_per_deal]
                if is_stored:
                    self.stored_games += len(results)
                elif self._book:
                    self._book.add(results)
                self._count(counts)
                self._note(schedule, results, games_before)
                self._report(self.tally.deals)
                yield results
                if test and test.state.accepted:
                    return

    def _results(self, schedule: Schedule) -> Generator[tuple[Results, bool], None, None]:
        start = 0
        for results, is_stored in self._book.open_schedule(schedule, self.games) if self._book else ():
            self._runner.check_stop()
            start = results.games.stop
            yield results, is_stored
        if self._refusal and start < schedule.games:
            raise self._refusal
        with closing(self._runner.play(self.conditions, schedule, start)) as played:
            yield from ((results, False) for results in played)

    def _count(self, counts: Numbers) -> None:
        while len(counts):
            room = self._next_snapshot - self.tally.deals
            self.tally.add(counts[:room])
            counts = counts[room:]
            if self.tally.deals == self._next_snapshot:
                self.snapshots.append((self.tally.deals, self.tally.moments[:TABLE, OVERALL].copy()))
                self._next_snapshot = math.ceil(self._next_snapshot * _SNAPSHOT_GROWTH)

    def _note(self, schedule: Schedule, results: Results, games_before: int) -> None:
        self.games += len(results)
        self.void_games += int(np.count_nonzero(results.outcomes[:, SIDE, 0] == NOBODY))
        self.swings.add(schedule, results, games_before)
        if len(lost := np.flatnonzero(results.totals[:, FORFEIT] != NOBODY)):
            players = schedule.players_of(results.games)[lost, results.totals[lost, FORFEIT]]
            np.add.at(self.forfeits, np.array(self.conditions.roster.entrant_of)[players], 1)
        for forfeit in forfeits_in(self.conditions, schedule, results, games_before):
            if sum(kept.strategy == forfeit.strategy for kept in self.errors) < _ERRORS_KEPT_EACH:
                self.errors.append(forfeit)
