"""Which points to try. A search is a pure function of its seed and of the values that it is told."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.games.text.values import read_int, read_name
from paiju.tournaments.tuning.space import Axis, Point

if TYPE_CHECKING:
    from optuna.samplers import BaseSampler

GRID, CMAES, TPE = METHODS = "grid", "cmaes", "tpe"
MAX_TRIALS = 10_000

_USUAL_STEPS, _LARGEST_USUAL_GRID = 5, 125
_LEAST_TRIALS, _TRIALS_PER_PARAMETER = 60, 30
_LEAST_GENERATION = 8
_SETTLED_SHARE = 0.2
_SEEDS = 2**32


@dataclass(frozen=True)
class Method:
    name: str
    trials: int
    steps: int = _USUAL_STEPS


def read_method(axes: Sequence[Axis], name: object, trials: object, steps: object) -> Method:
    """Unless the user says, a grid where that is small, and CMA-ES otherwise."""
    count = _USUAL_STEPS if steps is None else read_int("steps", steps, 2, MAX_TRIALS)
    points = math.prod(len(axis.steps(count)) for axis in axes)
    is_grid = steps is not None or (trials is None and points <= _LARGEST_USUAL_GRID)
    method = read_name("method", str(name or (GRID if is_grid else CMAES)).replace("-", ""), METHODS)
    if (trials if method == GRID else steps) is not None:
        raise InputError(_("steps is for the method grid, and trials for cmaes and tpe. Leave one out."))
    if method != GRID:
        usual = max(_LEAST_TRIALS, _TRIALS_PER_PARAMETER * len(axes))
        return Method(method, read_int("trials", usual if trials is None else trials, 1, MAX_TRIALS))
    if points > MAX_TRIALS:
        raise InputError(
            _(
                "the grid has {points:,} points, and the limit is {limit:,}. Use the method cmaes.",
                points=points,
                limit=MAX_TRIALS,
            )
        )
    return Method(GRID, points, count)


class Search(ABC):
    def __init__(self, axes: Sequence[Axis]) -> None:
        self._axes = axes
        self._told: list[tuple[Point, float]] = []

    @abstractmethod
    def ask(self) -> Point: ...

    @property
    def round(self) -> int:
        """Of the point to be tried now. The points of a round share their deals."""
        return 0

    def tell(self, point: Point, value: float) -> None:
        self._told.append((point, value))

    def best(self) -> Point | None:
        """Among equals, the point that changes the fewest values."""
        start = {axis.name: axis.start for axis in self._axes}.items()
        top = max(self._told, key=lambda told: (told[1], len(told[0].items() & start)), default=None)
        return top[0] if top else None


class Grid(Search):
    def __init__(self, axes: Sequence[Axis], steps: int) -> None:
        super().__init__(axes)
        self._points = itertools.product(*(axis.steps(steps) for axis in axes))

    def ask(self) -> Point:
        return {axis.name: value for axis, value in zip(self._axes, next(self._points), strict=True)}


class _Study(Search):
    """Optuna sees each parameter as a place from 0 to 1. Its first trial is the starting point."""

    def __init__(self, axes: Sequence[Axis], seed: int) -> None:
        import optuna

        super().__init__(axes)
        self._space = {axis.name: optuna.distributions.FloatDistribution(0, 1) for axis in axes}
        self._places: list[list[float]] = []
        # Optuna's verbosity is the host program's too, so put it back.
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self._study = optuna.create_study(direction="maximize", sampler=self._sampler(seed % _SEEDS))
        optuna.logging.set_verbosity(verbosity)
        self._study.enqueue_trial(dict.fromkeys(self._space, 0.5))

    @abstractmethod
    def _sampler(self, seed: int) -> "BaseSampler": ...

    def ask(self) -> Point:
        self._trial = self._study.ask(dict(self._space))
        return self._point([self._trial.params[name] for name in self._space])

    def _point(self, places: Sequence[float]) -> Point:
        return {axis.name: axis.at(place) for axis, place in zip(self._axes, places, strict=True)}

    def tell(self, point: Point, value: float) -> None:
        super().tell(point, value)
        self._places.append([self._trial.params[name] for name in self._space])
        self._study.tell(self._trial, value)


class Tpe(_Study):
    def _sampler(self, seed: int) -> "BaseSampler":
        from optuna.samplers import TPESampler

        return TPESampler(seed=seed)


class CmaEs(_Study):
    """It compares points only within a generation, so each gets new deals, and none can be fitted to."""

    @property
    def _generation(self) -> int:
        """The usual size, which grows with the logarithm of the dimension."""
        return max(4 + int(3 * math.log(len(self._axes))), _LEAST_GENERATION)

    def _sampler(self, seed: int) -> "BaseSampler":
        from optuna.samplers import CmaEsSampler

        return CmaEsSampler(seed=seed, popsize=self._generation)

    @property
    def round(self) -> int:
        return max(len(self._told) - 1, 0) // self._generation

    def best(self) -> Point | None:
        """The centre of the better halves of the last generations. The best single trial is mostly lucky."""
        size, values = self._generation, np.array([value for _point, value in self._told])
        firsts = range(1, len(values) - size + 1, size)
        if not firsts or len(set(values)) == 1:
            return super().best()
        settled = firsts[-math.ceil(len(firsts) * _SETTLED_SHARE) :]
        better = [
            first + np.argsort(-values[first : first + size], kind="stable")[: size // 2] for first in settled
        ]
        return self._point(np.array(self._places)[np.concatenate(better)].mean(axis=0))


def start_search(axes: Sequence[Axis], method: Method, seed: int) -> Search:
    return (
        Grid(axes, method.steps)
        if method.name == GRID
        else (Tpe if method.name == TPE else CmaEs)(axes, seed)
    )
