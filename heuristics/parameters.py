"""Named, bounded numbers that reach compiled code in an array, so that changing one recompiles nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from paiju.games.values import read_fields, read_int, read_number

Values = NDArray[np.float64]
"""One value for each parameter of a `ParameterList`, in its order."""


@dataclass(frozen=True)
class Parameter:
    """A tunable number. It takes whole values only if its default is an int."""

    name: str
    default: float
    low: float
    high: float
    help: str

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    def read(self, value: object) -> float:
        if self.whole:
            return read_int(self.name, value, int(self.low), int(self.high))
        return read_number(self.name, value, self.low, self.high)


class ParameterList:
    def __init__(self) -> None:
        self._parameters: list[Parameter] = []

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self._parameters)

    def add(self, name: str, default: float, low: float, high: float, help: str) -> int:
        """Declare a parameter, and return its index in `Values`."""
        self._parameters.append(Parameter(name, default, low, high, help))
        return len(self._parameters) - 1

    def with_defaults(self, **defaults: float) -> "ParameterList":
        """The same parameters at the same indices, starting from other values."""
        copy, values = ParameterList(), self.read(defaults)
        copy._parameters = [replace(parameter, default=values[parameter.name]) for parameter in self]
        return copy

    def read(self, given: object) -> dict[str, float]:
        """Every parameter's checked value, with defaults for those not given."""
        fields = read_fields("parameter", given, [parameter.name for parameter in self])
        return {
            parameter.name: parameter.read(fields[parameter.name])
            if parameter.name in fields
            else parameter.default
            for parameter in self
        }

    def values(self, given: object) -> Values:
        return np.array(list(self.read(given).values()), np.float64)
