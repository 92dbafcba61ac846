"""The values that tuning may try, from `6,8,10` or `LOW..HIGH` for each parameter."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.games.text.values import read_fields, read_list, tidy
from paiju.heuristics.parameters import Parameter
from paiju.search.strategies import Strategy
from paiju.tournaments.bots.placeholders import has_range

Point = dict[str, float]

_DIGITS = 6


@dataclass(frozen=True)
class Axis:
    name: str
    start: float
    low: float
    high: float
    whole: bool
    values: tuple[float, ...] = ()
    """The only ones allowed, if they were listed."""

    def steps(self, count: int) -> list[float]:
        return list(self.values) or sorted(set(map(self._rounded, np.linspace(self.low, self.high, count))))

    def at(self, place: float) -> float:
        """The value for a place from 0 to 1. A half, where an optimiser begins, is the starting value."""
        if self.values:
            nearest = int(np.abs(np.array(self.values) - self.start).argmin())
            return self.values[round(_stretch(place, 0, nearest, len(self.values) - 1, whole=True))]
        start = min(max(self.start, self.low), self.high)
        return self._rounded(_stretch(place, self.low, start, self.high, self.whole))

    def _rounded(self, value: float) -> float:
        return round(value) if self.whole else min(max(float(f"{value:.{_DIGITS}g}"), self.low), self.high)


def _stretch(place: float, low: float, middle: float, high: float, whole: bool) -> float:
    """Whole numbers at the ends get as wide a stretch as the others."""
    margin = 0.5 if whole else 0
    return min(max(float(np.interp(place, [0, 0.5, 1], [low - margin, middle, high + margin])), low), high)


def read_axes(strategy: Strategy, given: object) -> list[Axis]:
    """A name without values has its declared range. With no name, every parameter has."""
    design = strategy.design
    declared = {parameter.name: parameter for parameter in design.parameters}
    if not declared:
        raise InputError(
            _(
                "{strategy} has no parameters. Declare some, or tune another strategy, such as rule.",
                strategy=strategy.label,
            )
        )
    if isinstance(given, list | tuple):
        given = dict.fromkeys(map(str, given))
    if isinstance(given, Mapping):
        given = {name: ".." if values is None else values for name, values in given.items()}
    fields = read_fields(_("parameter of {name}", name=design.name), {} if given is None else given, declared)
    fields = fields or {name: ".." for name in declared if name not in design.budgets}
    return [
        _read_axis(declared[name], strategy.parameters[name], fields[name])
        for name in declared
        if name in fields
    ]


def _read_axis(parameter: Parameter, start: float, given: object) -> Axis:
    name = parameter.name
    if isinstance(given, str) and ".." in tidy(given):
        typed_ends = [end.strip() for end in tidy(given).split("..", 1)]
        if not all(typed_ends) and not has_range(parameter):
            raise _needs_values(name)
        ends = zip(typed_ends, (parameter.low, parameter.high), strict=True)
        low, high = (parameter.setting.read(typed or declared) for typed, declared in ends)
        if low > high:
            raise InputError(
                _(
                    "the range {given} of {name} runs backwards; write LOW..HIGH.",
                    given=quote(given),
                    name=name,
                )
            )
        return Axis(name, start, low, high, parameter.whole)
    listed = [given] if isinstance(given, float) else read_list(name, given)
    if not (values := sorted({parameter.setting.read(value) for value in listed})):
        if not has_range(parameter):
            raise _needs_values(name)
        raise InputError(
            _(
                "{name} has no values to try; write for example {name}={low}..{high}.",
                name=name,
                low=parameter.low,
                high=parameter.high,
            )
        )
    return Axis(name, start, values[0], values[-1], parameter.whole, tuple(values))


def _needs_values(name: str) -> InputError:
    return InputError(
        _(
            "the placeholder for {name} has no range. Give the values to try, as in --param {name}=1,2,3 or "
            "--param {name}=1..8.",
            name=name,
        )
    )
