"""numba's types from Python's annotations."""

import itertools
import typing
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any

import numpy as np
from numba import from_dtype, typeof, types

from paiju.games.runtime.compiler.references import by_reference

_SCALARS = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    NoneType: types.none,
    bytes: typeof(b""),
}


def result_type(function: Callable[..., Any]) -> Any:
    return _numba_type(_hints(function)["return"])


def argument_types(function: Callable[..., Any], rules: Any) -> list[tuple[Any, ...]]:
    """Each way in which Python calls the function under these rules: none, if it is another game's."""
    choices = []
    for name, annotation in _hints(function).items():
        if name == "rules":
            choices.append([typeof(rules)] if annotation is Any or isinstance(rules, annotation) else [])
        elif name != "return":
            is_union = typing.get_origin(annotation) in (UnionType, typing.Union)
            choices.append([*map(_numba_type, typing.get_args(annotation) if is_union else [annotation])])
    return [tuple(map(by_reference, chosen)) for chosen in itertools.product(*choices)]


def general(kind: Any) -> Any:
    """numba gives each constant a type of its own, and each type would get its own copy of the callee."""
    if isinstance(kind, types.BaseTuple) and not isinstance(kind, types.Literal):
        return types.BaseTuple.from_types(
            [general(item) for item in kind], getattr(kind, "instance_class", None)
        )
    return kind.copy(readonly=False) if isinstance(kind, types.Array) else types.unliteral(kind)


def _hints(annotated: Any) -> dict[str, Any]:
    return typing.get_type_hints(annotated, include_extras=True)


def _numba_type(annotation: Any) -> Any:
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if origin is Annotated:
        return _numba_type(parts[0]).copy(ndim=parts[-1])
    if origin is tuple:
        return types.BaseTuple.from_types([*map(_numba_type, parts)])
    if hasattr(annotation, "_fields"):
        return types.BaseTuple.from_types([*map(_numba_type, _hints(annotation).values())], annotation)
    if origin is np.ndarray:
        return types.Array(from_dtype(np.dtype(typing.get_args(parts[-1])[0])), 1, "C")
    if hasattr(origin, "__value__"):
        # From Python 3.12 on, NDArray is an alias that is made by a `type` statement.
        return _numba_type(origin.__value__[parts])
    raise TypeError(f"compiled code takes and returns numbers, arrays and tuples of them, not {annotation}.")
