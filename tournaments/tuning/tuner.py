"""A tuning run: trials on shared deals, and then a match on fresh ones against the starting values."""

from contextlib import nullcontext, suppress
from dataclasses import replace

import numpy as np

from paiju.games.errors import InputError, printable
from paiju.games.text.files import PathLike
from paiju.games.text.messages import CHINESE, _, localised, spelt, term
from paiju.games.text.settings import Settings
from paiju.search.strategies import Strategy
from paiju.tournaments.director import Director
from paiju.tournaments.event import MAX_DEALS, Contest, Progress, folder_version
from paiju.tournaments.formats.base import Entry
from paiju.tournaments.formats.league import GAUNTLET, ROUND_ROBIN, League
from paiju.tournaments.inputs.entrants import make_roster
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.stats.cells import METRICS, SCORE, WINS, first_rival
from paiju.tournaments.stats.tally import UNKNOWN, Estimate
from paiju.tournaments.storage.folder import TakenError
from paiju.tournaments.summary import EVEN, Tournament
from paiju.tournaments.tuning.files import TuningFolder, open_folder
from paiju.tournaments.tuning.plan import Plan, Trial, Tuning
from paiju.tournaments.tuning.searches import start_search
from paiju.tournaments.tuning.space import Point

# Deal numbers that no tournament reaches, so that a tournament is a fair test under any seed.
_FIRST_FRESH_DEAL = MAX_DEALS
_FIRST_TRIAL_DEAL = 2 * MAX_DEALS

_EVEN = {WINS: EVEN, SCORE: 0}
_OPPONENT, _CANDIDATE, _START = range(3)
"""The entrants of a match. Only the last match has _START, and only beside another opponent."""


def tune(plan: Plan, runner: Runner, out: PathLike | None, progress: Progress) -> Tuning:
    with nullcontext() if out is None else open_folder(out, plan) as folder:
        tuner = _Tuner(plan, runner, folder, progress)
        with suppress(StoppedError):
            tuner.search()
            tuner.confirm()
        return folder.write_up(tuner.result(), tuner.director) if folder else tuner.result()


class _Tuner:
    def __init__(self, plan: Plan, runner: Runner, folder: TuningFolder | None, progress: Progress) -> None:
        self._plan, self._runner, self._folder, self._progress = plan, runner, folder, progress
        self._search = start_search(plan.axes, plan.method, plan.conditions.seed)
        self._trials: list[Trial] = []
        self._known: dict[tuple[float, ...], Trial] = {}
        self._match: Tournament | None = None
        self.director: Director | None = None
        """That of the last match."""

    def _entry(self, name: str, players: dict[str, Strategy], first_deal: int, deals: int) -> Entry:
        roster = make_roster((label, [player]) for label, player in players.items())
        return Entry(
            name, replace(self._plan.conditions, roster=roster), Settings({}), deals, None, first_deal
        )

    def _report(self, deals: int) -> None:
        plan = self._plan
        self._progress(
            len(self._trials) * plan.deals + deals, plan.method.trials * plan.deals + plan.confirm_deals
        )

    def search(self) -> None:
        """A run that goes on asks for the same points again, and so comes by the stored ones first."""
        self._runner.warm_up(self._plan.conditions)
        self._report(0)
        for trial in self._folder.stored_trials(self._is_right) if self._folder else ():
            self._known[_key(trial.parameters, trial.round)] = trial
        for _trial in range(self._plan.method.trials):
            self._runner.check_stop()
            point = self._search.ask()
            key = _key(point, self._search.round)
            if key not in self._known:
                self._known[key] = self._try(point, self._search.round)
            trial = self._known[key]
            self._search.tell(
                point, _EVEN[METRICS[self._plan.metric]] if trial.value is None else trial.value
            )
            self._trials.append(trial)
            self._report(0)

    def _is_right(self, stored: Trial) -> bool:
        """Only compiled strategies are sure to play the same again, and quickly."""
        if not self._plan.conditions.is_compiled:
            return True
        trial, _director = self._play(stored.parameters, stored.round)
        # The last digits of an interval depend on the version of SciPy.
        is_close = np.allclose(trial.value_ci or 0, stored.value_ci or 0, rtol=1e-9, atol=0)
        return is_close and replace(stored, value_ci=trial.value_ci) == trial

    def _play(self, point: Point, round: int) -> tuple[Trial, Director]:
        plan = self._plan
        players = {"opponent": plan.opponent, "trial": plan.start.with_parameters(point)}
        entry = self._entry(ROUND_ROBIN, players, _FIRST_TRIAL_DEAL + round * plan.deals, plan.deals)
        League(entry).run(director := Director(entry.conditions, self._runner, None, self._report))
        value = director.tally.mean(
            _CANDIDATE, first_rival(director.conditions) + _OPPONENT, METRICS[plan.metric]
        )
        error = director.errors[0].error if director.errors else None
        return Trial(point, round, value.mean, value.interval, int(director.forfeits.sum()), error), director

    def _try(self, point: Point, round: int) -> Trial:
        trial, director = self._play(point, round)
        if (
            (error := trial.error)
            and not self._known
            and trial.forfeits == director.games
            and director.forfeits[_OPPONENT] + self._is_start(point)
        ):
            cause = spelt(_first_line(error), _first_line(localised(error, CHINESE)))
            raise InputError(
                _("every game of the first trial was forfeited. Correct the bot: {cause}", cause=cause)
            )
        if self._folder:
            self._folder.add(trial)
        return trial

    def confirm(self) -> None:
        plan = self._plan
        opponent, tuned, start = (term(name, "tuning") for name in ("opponent", "tuned", "start"))
        players: dict[str, Strategy] = {opponent if plan.against else start: plan.opponent}
        players[tuned] = plan.start.with_parameters(self._search.best())
        if plan.against:
            players[start] = plan.start
        entry = self._entry(GAUNTLET, players, _FIRST_FRESH_DEAL, plan.confirm_deals)
        # More trials may find another point, whose match then gets the next folder.
        for out in self._folder.match_folders() if self._folder else [None]:
            contest = Contest(replace(entry, version=folder_version(out)))
            with suppress(TakenError):
                self._match, self.director = contest.play(
                    self._runner, out, lambda deals, _planned: self._report(deals)
                )
                return

    def _is_start(self, point: Point) -> bool:
        return all(point[axis.name] == axis.start for axis in self._plan.axes)

    def _gain(self, column: int) -> Estimate:
        if self.director is None:
            return UNKNOWN
        tally, against_opponent = self.director.tally, first_rival(self.director.conditions) + _OPPONENT
        if self._plan.against:
            return tally.difference(_CANDIDATE, _START, against_opponent, column)
        return tally.mean(_CANDIDATE, against_opponent, column).less(_EVEN[column])

    def result(self) -> Tuning:
        plan, column = self._plan, METRICS[self._plan.metric]
        gain, other_gain = self._gain(column), self._gain(SCORE if column == WINS else WINS)
        interrupted = self._match is None or self._match.interrupted
        return Tuning(
            best=self._search.best(),
            gain=gain.mean,
            gain_ci=gain.interval,
            confirmed=not interrupted and gain.interval is not None and gain.interval[0] > 0,
            other_gain=other_gain.mean,
            other_gain_ci=other_gain.interval,
            start={axis.name: axis.start for axis in plan.axes},
            method=plan.method.name,
            metric=plan.metric,
            against=plan.opponent.label,
            trials=self._trials,
            match=self._match,
            deals=plan.deals,
            confirm_deals=self._match.deals if self._match else 0,
            seed=plan.conditions.seed,
            interrupted=interrupted,
        )


def _first_line(error: str) -> str:
    return printable(error.partition("\n")[0])


def _key(point: Point, round: int) -> tuple[float, ...]:
    return round, *point.values()
