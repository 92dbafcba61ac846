"""What tells one Python policy from another, so that a folder does not mix their games."""

import functools
import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import joblib
import numpy as np

_DEPTH = 4
_PLAIN = np.ndarray, np.generic, int, float, str

_began_as: dict[str, str] = {}
"""A policy that has only changed itself, as by counting its calls, is still the one that began the run."""


class Fingerprint:
    """Of a policy's `version` if it has one, and otherwise of its code and the numbers that it holds."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def _now(self) -> str:
        version = getattr(self._source, "version", None)
        return str(joblib.hash([*_contents(self._source, _DEPTH)] if version is None else version))

    @functools.cached_property
    def value(self) -> str:
        now = self._now()
        return _began_as.get(now, now)

    def note_end_of_run(self) -> None:
        if "value" in vars(self):
            _began_as[self._now()] = self.value


def _contents(value: Any, depth: int) -> Iterator[object]:
    if isinstance(value, _PLAIN):
        yield value
    elif hasattr(value, "tolist") and not inspect.isclass(value):
        yield np.array(value.tolist())
    elif depth and not inspect.ismodule(value):
        if depth == _DEPTH or inspect.isfunction(value):
            with suppress(OSError, TypeError):
                yield inspect.getsource(
                    value if inspect.isroutine(value) or inspect.isclass(value) else type(value)
                )
        for part in _parts(value):
            yield from _contents(part, depth - 1)


def _parts(value: Any) -> Iterator[object]:
    if isinstance(value, Mapping):
        yield from value.values()
    elif isinstance(value, list | tuple):
        yield from value
    elif isinstance(value, functools.partial):
        yield from (value.func, *value.args, *value.keywords.values())
    elif inspect.ismethod(value):
        yield value.__self__
    elif inspect.isfunction(value):
        yield from (value.__defaults__, *map(value.__globals__.get, value.__code__.co_names))
        for cell in value.__closure__ or ():
            # A variable that is not yet set has no contents.
            with suppress(ValueError):
                yield cell.cell_contents
    elif hasattr(value, "state_dict") and not inspect.isclass(value):
        yield from value.state_dict().values()
    elif not inspect.isclass(value):
        yield from getattr(value, "__dict__", {}).values()
