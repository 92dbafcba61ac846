"""A training run: its steps, its learning curve, and the folder that it goes on from."""

import io
import json
import time
from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path
from threading import Event

import numpy as np

from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.text.files import PathLike, write_whole
from paiju.games.text.plurals import counted
from paiju.games.text.settings import Settings
from paiju.heuristics.learned.weights import DAMAGE, Weights, save_weights
from paiju.heuristics.policies import profile_of
from paiju.search.strategies import learned_strategy, read_strategy
from paiju.tournaments.event import Contest, Progress
from paiju.tournaments.formats.base import Entry
from paiju.tournaments.formats.league import ROUND_ROBIN
from paiju.tournaments.inputs.entrants import make_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.storage.folder import RunFolder, TakenError
from paiju.tournaments.storage.rows import csv_file
from paiju.tournaments.training.curve import CurvePoint
from paiju.tournaments.training.learner import Learner
from paiju.tournaments.training.selfplay import CRITIC_LOSS, DECISIONS, PLAYER_LOSS
from paiju.tournaments.training.settings import PARAMETERS

KIND, VERSION = "training", 1
WEIGHTS_FILE, CHECKPOINT_FILE, CURVE_FILE, PLOT_FILE = (
    "weights.npz",
    "checkpoint.npz",
    "curve.csv",
    "curve.png",
)

_FIRST_POINT, _POINT_GROWTH = 20_000, 1.5
_CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Training:
    game: str
    games: int
    """All that the weights have been trained on."""
    curve: list[CurvePoint]
    weights: str
    plot: str | None
    seconds: float
    interrupted: bool


@dataclass(frozen=True)
class Course:
    game: Game
    games: int
    """To play, beyond those behind `start`."""
    parameters: Mapping[str, float]
    seed: int
    start: Weights | None
    deals: int
    """For each point of the curve."""


def train(course: Course, out: PathLike, progress: Progress, stop: Event) -> Training:
    settings = {
        "game": course.game.spec.name,
        "seed": course.seed,
        "parameters": course.parameters,
        "start": course.start and course.start.fingerprint,
        "deals": course.deals,
    }
    with RunFolder(out, KIND, VERSION, settings, PARAMETERS.read({}).items()) as folder:
        return _Run(course, folder, stop).finish(progress)


class _Run:
    def __init__(self, course: Course, folder: RunFolder, stop: Event) -> None:
        self._course, self._folder, self._stop = course, folder, stop
        name = course.game.spec.name
        self._tables = [load_game(name, options) for options in profile_of(course.game).feature_set.tables]
        self._learner = Learner(self._tables, course.parameters, course.seed, course.start)
        self._curve: list[CurvePoint] = []
        # Weights without their checkpoint must not be written over by a fresh start.
        if any((folder.path / name).exists() for name in (CHECKPOINT_FILE, WEIGHTS_FILE)):
            self._restore(folder.path / CHECKPOINT_FILE)

    def finish(self, progress: Progress) -> Training:
        learner, started = self._learner, time.perf_counter()
        steps = -(-self._course.games // learner.batch)
        if learner.steps > steps:
            raise TakenError(
                f"{self._folder.path} has {counted(learner.steps * learner.batch, 'game')} already. "
                "Ask for at least as many, or choose a new folder."
            )
        saved = time.monotonic()
        while not self._stop.is_set():
            if self._is_point_due(steps):
                self._add_point()
            if learner.steps == steps or self._stop.is_set():
                break
            learner.step()
            progress(learner.steps * learner.batch, steps * learner.batch)
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                self._save()
                saved = time.monotonic()
        self._save()
        plot = None if self._stop.is_set() else self._plot()
        weights, seconds = str(self._folder.path / WEIGHTS_FILE), time.perf_counter() - started
        name = self._course.game.spec.name
        return Training(name, learner.games, self._curve, weights, plot, seconds, self._stop.is_set())

    def _is_point_due(self, steps: int) -> bool:
        last = self._curve[-1].games if self._curve else 0
        is_time = (
            self._learner.games >= max(last * _POINT_GROWTH, _FIRST_POINT) or self._learner.steps == steps
        )
        return is_time and bool(self._learner.tally[DECISIONS])

    def _add_point(self) -> None:
        table, tally = self._tables[0], self._learner.tally
        # The match reads the weights from their file.
        self._save()
        players = learned_strategy(table, self._folder.path / WEIGHTS_FILE), read_strategy(table, "rule")
        conditions = Conditions(
            table, make_roster((each.label, [each]) for each in players), self._course.seed
        )
        entry = Entry(
            name=ROUND_ROBIN,
            settings=Settings({}),
            deals=self._course.deals,
            sprt=None,
            conditions=conditions,
        )
        with Runner(1, None, self._stop) as runner:
            result, _ = Contest(entry).play(runner, None, lambda *_: None)
        if result.interrupted:
            return
        row = next(row for row in result.standings if row.strategy == players[0].label)
        low, high = row.win_rate_ci or (0, 1)
        briers = (float(tally[loss] / tally[DECISIONS]) for loss in (PLAYER_LOSS, CRITIC_LOSS))
        self._curve.append(
            CurvePoint(self._learner.games, row.win_rate or 0, low, high, row.mean_score or 0, *briers)
        )
        tally[:] = 0
        self._save()

    def _save(self) -> None:
        """The checkpoint comes first, and the other files follow from it."""
        learner, data = self._learner, io.BytesIO()
        curve = json.dumps([asdict(point) for point in self._curve])
        np.savez(data, arrays=learner.arrays, steps=learner.steps, tally=learner.tally, curve=curve)
        write_whole(self._folder.path / CHECKPOINT_FILE, data.getvalue())
        save_weights(
            self._folder.path / WEIGHTS_FILE, self._course.game, learner.evaluator, {"games": learner.games}
        )
        header = [field.name for field in fields(CurvePoint)]
        write_whole(self._folder.path / CURVE_FILE, csv_file([header, *map(astuple, self._curve)]))
        self._folder.write_summary({"games": learner.games})

    def _restore(self, path: Path) -> None:
        learner = self._learner
        try:
            with np.load(path, allow_pickle=False) as stored:
                learner.arrays[:], learner.tally[:] = stored["arrays"], stored["tally"]
                learner.steps = int(stored["steps"])
                self._curve = [CurvePoint(**point) for point in json.loads(str(stored["curve"]))]
        except DAMAGE:
            raise InputError(
                f"{path} is not as the run left it. Restore it, or go on in a new folder with "
                f"--start {path.with_name(WEIGHTS_FILE)}."
            ) from None

    def _plot(self) -> str:
        from paiju.tournaments.reports import plots

        write_whole(path := self._folder.path / PLOT_FILE, plots.as_png(plots.learning_curve, self._curve))
        return str(path)
