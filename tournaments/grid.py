"""The points of a tuning grid, from `6,8,10` or `LOW..HIGH` for each parameter."""

import itertools
import math

import numpy as np

from paiju.games.errors import InputError, quote
from paiju.games.values import read_fields, read_list, tidy
from paiju.heuristics.parameters import Parameter
from paiju.search.strategies import Strategy

MAX_POINTS = 10_000
_DIGITS = 6

Point = dict[str, float]


def read_grid(strategy: Strategy, given: object, steps: int) -> list[Point]:
    declared = {parameter.name: parameter for parameter in strategy.design.parameters}
    if not declared:
        raise InputError(f"{strategy.label} has no parameters. Tune another strategy, such as rule.")
    fields = read_fields(f"parameter of {strategy.design.name}", given, declared)
    if not fields:
        raise InputError(
            f"name a parameter to tune, as in --param {_example(next(iter(declared.values())))}."
        )
    axes = [_read_axis(declared[name], values, steps) for name, values in fields.items()]
    if (points := math.prod(map(len, axes))) > MAX_POINTS:
        raise InputError(
            f"the grid has {points:,} points, and the limit is {MAX_POINTS:,}. Use fewer values."
        )
    return [dict(zip(fields, values, strict=True)) for values in itertools.product(*axes)]


def _read_axis(parameter: Parameter, given: object, steps: int) -> list[float]:
    if isinstance(given, str) and ".." in tidy(given):
        low, high = (parameter.read(end) for end in tidy(given).split("..", 1))
        if low > high:
            raise InputError(f"the range {quote(given)} of {parameter.name} runs backwards; write LOW..HIGH.")
        values = np.linspace(low, high, steps).round(0 if parameter.whole else _DIGITS).tolist()
    else:
        values = [given] if isinstance(given, float) else read_list(parameter.name, given)
    if not values:
        raise InputError(f"{parameter.name} has no values to try; write for example {_example(parameter)}.")
    return sorted({parameter.read(value) for value in values})


def _example(parameter: Parameter) -> str:
    return f"{parameter.name}={parameter.low}..{parameter.high}"
