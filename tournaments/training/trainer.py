"""A training run: its steps, its learning curve, and the folder that it goes on from."""

import io
import json
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from paiju.games.catalog import load_game
from paiju.games.game import Game
from paiju.games.text.files import PathLike, user_path
from paiju.games.text.messages import _, counted
from paiju.games.text.settings import Settings
from paiju.games.text.values import MAX_DEAL
from paiju.heuristics.learned.weights import DAMAGE, MAX_WEIGHT, Weights, load_weights, save_weights
from paiju.heuristics.policies import profile_of
from paiju.search.strategies import learned_strategy, read_strategy
from paiju.tournaments.event import Contest, Progress
from paiju.tournaments.formats.base import Entry
from paiju.tournaments.formats.league import ROUND_ROBIN
from paiju.tournaments.inputs.entrants import make_roster
from paiju.tournaments.play.cluster import Cluster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.storage.checksums import changed
from paiju.tournaments.storage.csv_text import csv_file
from paiju.tournaments.storage.folder import RunFolder, TakenError, read_summary
from paiju.tournaments.training.buffers import CRITIC_LOSS, DECISIONS, PLAYER_LOSS
from paiju.tournaments.training.curve import CurvePoint
from paiju.tournaments.training.learner import AVERAGE, SQUARES, WEIGHTS, Learner
from paiju.tournaments.training.settings import PARAMETERS
from paiju.tournaments.training.shards import Terms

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
    starts_from_shipped: bool = False
    jobs: int = 1
    cluster: str | None = None
    """The address of a Dask scheduler. Neither this nor `jobs` changes the result."""


def train(course: Course, out: PathLike, progress: Progress, stop: Event) -> Training:
    settings = {
        "game": course.game.spec.name,
        "seed": course.seed,
        "parameters": course.parameters,
        "start": _start_of(course, user_path(out)),
        "deals": course.deals,
    }
    with ExitStack() as held:
        cluster = (
            held.enter_context(closing(Cluster(course.cluster, stop))) if course.cluster is not None else None
        )
        folder = held.enter_context(RunFolder(out, KIND, VERSION, settings, PARAMETERS.read({}).items()))
        terms = Terms(course.game.spec.name, course.parameters, course.seed)
        learner = Learner(
            terms, course.start, held.enter_context(ThreadPoolExecutor(course.jobs)), course.jobs, cluster
        )
        return _Run(course, learner, folder, stop).finish(progress)


def _start_of(course: Course, folder: Path) -> str | None:
    """A run that began from the weights of an earlier release goes on as one from the shipped weights."""
    if course.starts_from_shipped and all(
        (folder / name).exists() for name in (CHECKPOINT_FILE, f"{KIND}.json")
    ):
        stored = read_summary(folder, KIND, VERSION)["settings"].get("start")
        if isinstance(stored, str):
            return stored
    return course.start.fingerprint if course.start else None


class _Run:
    def __init__(self, course: Course, learner: Learner, folder: RunFolder, stop: Event) -> None:
        self._course, self._learner, self._folder, self._stop = course, learner, folder, stop
        self._curve: list[CurvePoint] = []
        # Weights without their checkpoint must not be written over by a fresh start.
        if any((folder.path / name).exists() for name in (CHECKPOINT_FILE, WEIGHTS_FILE)):
            self._restore(folder.path / CHECKPOINT_FILE)
            if course.start and folder.stored["settings"]["start"] != course.start.fingerprint:
                self._count_games_before()
        self._check_results()

    def finish(self, progress: Progress) -> Training:
        learner, started = self._learner, time.perf_counter()
        steps = -(-self._course.games // learner.batch)
        if learner.steps > steps:
            raise TakenError(
                _(
                    "{path} has {games} already. Ask for at least as many, or choose a new folder.",
                    path=self._folder.path,
                    games=counted(learner.steps * learner.batch, "game"),
                )
            )
        saved = time.monotonic()
        while not self._stop.is_set():
            if self._is_point_due(steps):
                self._add_point()
            if learner.steps == steps or self._stop.is_set():
                break
            with suppress(StoppedError):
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
        game, tally = self._course.game, self._learner.tally
        table = load_game(game.spec.name, profile_of(game).feature_set.tables[0])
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
        with Runner(self._course.jobs, None, self._stop) as runner:
            result, _director = Contest(entry).play(runner, None, lambda *_deals: None)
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
        folder, checksums = self._folder.path, self._folder.checksums
        checksums.write(folder / CHECKPOINT_FILE, data.getvalue())
        with checksums.replacing(folder / WEIGHTS_FILE):
            save_weights(folder / WEIGHTS_FILE, self._course.game, learner.networks, {"games": learner.games})
        checksums.write(folder / CURVE_FILE, self._curve_table())
        self._folder.write_summary({"games": learner.games})

    def _curve_table(self) -> bytes:
        return csv_file([[field.name for field in fields(CurvePoint)], *map(astuple, self._curve)])

    def _restore(self, path: Path) -> None:
        fix = _(
            "Restore it, or go on in a new folder with --start {path}.",
            path=path.with_name(WEIGHTS_FILE),
        )
        self._folder.checksums.check(path, fix=fix)
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                self._take_up(stored)
        except DAMAGE:
            raise changed(path, fix=fix) from None

    def _count_games_before(self) -> None:
        """Those of starting weights that are no longer shipped."""
        learner, games = self._learner, (self._folder.stored.get("result") or {}).get("games")
        if type(games) is int:
            learner.games_before = max(games - learner.steps * learner.batch, 0)

    def _take_up(self, stored: Mapping[str, Any]) -> None:
        learner, arrays, tally, steps = (
            self._learner,
            stored["arrays"],
            stored["tally"],
            stored["steps"].item(),
        )
        curve = [CurvePoint(**point) for point in json.loads(str(stored["curve"]))]
        if not (
            (arrays.shape, tally.shape) == (learner.arrays.shape, learner.tally.shape)
            and all(np.isfinite(each).all() for each in (arrays, tally, [*map(astuple, curve)]))
            and np.abs(arrays[[WEIGHTS, AVERAGE]]).max() <= MAX_WEIGHT
            and min(arrays[SQUARES].min(), tally.min()) >= 0
            and type(steps) is int
            and 0 <= steps <= MAX_DEAL
        ):
            raise ValueError
        learner.arrays[:], learner.tally[:], learner.steps, self._curve = arrays, tally, steps, curve

    def _check_results(self) -> None:
        """They follow from the checkpoint, though after a crash they may be one save behind it."""
        folder, checksums = self._folder.path, self._folder.checksums
        game, games = self._course.game, self._learner.games
        checksums.check(
            folder / WEIGHTS_FILE, lambda _data: load_weights(game, folder / WEIGHTS_FILE).games <= games
        )
        checksums.check(folder / CURVE_FILE, self._curve_table().startswith)
        checksums.check(folder / PLOT_FILE)

    def _plot(self) -> str:
        from paiju.tournaments.reports import plots

        path = self._folder.path / PLOT_FILE
        self._folder.checksums.write(path, plots.as_png(plots.learning_curve, self._curve))
        return str(path)
