"""The key of a unit in the cache: a hash of everything that its machine code depends on, and nothing else.

That is the bytecode of the function and of all that is inlined in it, with the values of the constants that
they name. Paths, line ends, comments, docstrings and the plain Python around them do not count. A callee
that is called by address counts only by its name and its result, so changing its body recompiles it alone.
"""

import hashlib
import typing
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types

from paiju.games.runtime.compiler.references import Reference
from paiju.games.runtime.compiler.routines import Function, GameFunction, Linkage, Routine, Unit, callee_of

_known: dict[tuple[Function, type | None], str] = {}


def unit_key(unit: Unit) -> str:
    hasher = _Hasher(unit.rules_class)
    routine = callee_of(unit.function)
    body = hasher.describe(unit.function) if unit.is_entry and routine else hasher.body(unit.function)
    return _digest(repr((unit.is_entry, body, [_describe_type(kind) for kind in unit.argtypes])))


def function_key(function: Function) -> str:
    """Of a plain Python function, with all of ours that it calls."""
    return _Hasher(None, follows_calls=True).body(function)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _name_of(value: Any) -> str:
    return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', value.__name__)}"


def _describe_type(kind: Any) -> Any:
    if isinstance(kind, Reference):
        return "&", _describe_type(kind.pointee)
    if isinstance(kind, types.BaseNamedTuple):
        return _name_of(kind.instance_class), kind.fields, [_describe_type(item) for item in kind]
    return [_describe_type(item) for item in kind] if isinstance(kind, types.BaseTuple) else str(kind)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class _Hasher:
    def __init__(self, rules_class: type | None, follows_calls: bool = False) -> None:
        self._rules_class, self._follows_calls = rules_class, follows_calls
        self._known = {} if follows_calls else _known
        self._open: set[Function] = set()

    def body(self, function: Function) -> str:
        key = function, self._rules_class
        if function in self._open:
            return "recursion"
        if key not in self._known:
            self._open.add(function)
            self._known[key] = _digest(repr(self._describe_function(typing.cast(FunctionType, function))))
            self._open.remove(function)
        return self._known[key]

    def _describe_function(self, function: FunctionType) -> Any:
        names = list(_names_in(function.__code__))
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        return (
            self._describe_code(function.__code__, function.__doc__),
            self._describe_members(function.__globals__, names, ()),
            self.describe((function.__defaults__, *cells)),
        )

    def _describe_code(self, code: CodeType, docstring: str | None = None) -> Any:
        constants = [None if each is docstring else self.describe(each) for each in code.co_consts]
        return code.co_code, code.co_names, code.co_varnames[: code.co_argcount], constants

    def _describe_members(self, members: dict[str, Any], names: list[str], path: tuple[Any, ...]) -> Any:
        """Bytecode lists the names of globals and attributes together, so each is tried in each module."""
        described = []
        for name in names:
            value = members.get(name)
            if isinstance(value, ModuleType) and value.__name__.startswith("paiju.") and value not in path:
                described.append((name, self._describe_members(vars(value), names, (*path, value))))
            elif name in members:
                described.append((name, self.describe(value)))
        return described

    def describe(self, value: Any) -> Any:
        if isinstance(value, bool | int | float | str | bytes | range | np.generic) or value is None:
            return type(value).__name__, str(value)
        if isinstance(value, np.ndarray):
            return (
                str(value.dtype),
                value.shape,
                value.flags.c_contiguous,
                hashlib.sha256(value.tobytes()).digest(),
            )
        if isinstance(value, tuple | list):
            return self.describe(type(value)), [self.describe(item) for item in value]
        if isinstance(value, dict):
            return self.describe(list(value.items()))
        if isinstance(value, set | frozenset):
            return sorted(repr(self.describe(item)) for item in value)
        if isinstance(value, CodeType):
            return self._describe_code(value)
        if isinstance(value, type):
            defaults = getattr(value, "_field_defaults", None)
            return _name_of(value), getattr(value, "_fields", None), self.describe(defaults)
        return self._describe_callable(value) if hasattr(value, "__name__") else type(value).__name__

    def _describe_callable(self, value: Any) -> Any:
        callee = callee_of(value)
        if isinstance(callee, GameFunction):
            if self._rules_class is None:
                raise TypeError(f"{value.__name__} is called where no argument's class is named ...Rules.")
            callee = callee.for_rules(self._rules_class)
        if isinstance(callee, Routine):
            if callee.linkage is Linkage.INLINE or self._follows_calls:
                return self.body(callee.function)
            return _name_of(callee.function), callee.linkage.name, _describe_type(callee.declared_result)
        is_ours = isinstance(value, FunctionType) and value.__module__.startswith("paiju.")
        return self.body(value) if is_ours and self._follows_calls else _name_of(value)
