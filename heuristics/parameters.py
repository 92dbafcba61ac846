"""Named, bounded numbers that reach compiled code in an array, so that changing one recompiles nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paiju.games.text.messages import _, listing, spelt, term
from paiju.games.text.settings import Setting, read_settings

Values = NDArray[np.float64]
"""One value for each parameter of a `ParameterList`, in its order."""


def untranslated(name: str) -> str:
    """The name of a strategy or a parameter, which stays as it is even where a game has the same word."""
    return spelt(name, name)


@dataclass(frozen=True)
class Parameter:
    """A tunable number. It takes whole values only if its default is an int."""

    name: str
    default: float
    low: float
    high: float
    help: str
    names: tuple[str, ...] = ()
    """Words that may stand for the values from 0 up."""

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    @cached_property
    def setting(self) -> Setting[float]:
        return Setting(
            untranslated(self.name), self.default, self.help, self.names, limits=(self.low, self.high)
        )


class ParameterList:
    def __init__(self) -> None:
        self._parameters: list[Parameter] = []

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self._parameters)

    def add(self, name: str, default: float, low: float, high: float, help: str) -> int:
        """Declare a parameter, and return its index in `Values`."""
        self._parameters.append(Parameter(name, default, low, high, help))
        return len(self._parameters) - 1

    def add_choice(self, name: str, names: tuple[str, ...], help: str) -> int:
        """Declare a parameter whose values have names. The first is its default."""
        numbered = listing(listing([number, term(word, name)], " ") for number, word in enumerate(names))
        help = _("{help}: {choices}.", help=help, choices=numbered)
        self._parameters.append(Parameter(name, 0, 0, len(names) - 1, help, names))
        return len(self._parameters) - 1

    def first(self, count: int) -> "ParameterList":
        copy = ParameterList()
        copy._parameters = self._parameters[:count]
        return copy

    def with_defaults(self, **defaults: float) -> "ParameterList":
        """The same parameters at the same indices, starting from other values."""
        copy, values = ParameterList(), self.read(defaults)
        copy._parameters = [replace(parameter, default=values[parameter.name]) for parameter in self]
        return copy

    def read(self, given: object) -> dict[str, float]:
        """Every parameter's checked value, with defaults for those not given."""
        values = read_settings("parameter", given, (parameter.setting for parameter in self))
        return {parameter.name: values[parameter.name] for parameter in self}

    @cached_property
    def defaults(self) -> Values:
        return self.values({})

    def values(self, given: object) -> Values:
        return np.array(list(self.read(given).values()), np.float64)
