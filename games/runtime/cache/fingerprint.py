"""The key of a unit in the cache: a hash of everything that its machine code depends on, and nothing else.

That is the bytecode of the function and of all that is inlined in it, with the values of the constants that
they name. Paths, line ends, comments, docstrings and the plain Python around them do not count. A callee
that is called by address counts only by its name and signature, so changing its body recompiles it alone.
"""

import enum
import functools
import hashlib
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types

from paiju.games.runtime.compiler.references import Reference
from paiju.games.runtime.compiler.routines import Function, GameFunction, Linkage, Routine, Unit, callee_of

_PRINTABLE = bool | int | float | complex | str | bytes | range | slice | np.generic | np.dtype | None


@functools.cache
def unit_key(unit: Unit) -> str:
    routine = callee_of(unit.function)
    is_linked = isinstance(routine, Routine) and routine.linkage is not Linkage.INLINE
    call = _describe_call(routine) if isinstance(routine, Routine) and is_linked else None
    # Python's way into a subroutine is only a call of it.
    has_body = not (unit.is_entry and is_linked)
    code = _describe_with_callees(unit.function, unit.rules_class, in_python=False) if has_body else None
    return _digest((unit.is_entry, call, code, [_describe_type(kind) for kind in unit.argtypes]))


def function_key(function: Function) -> str:
    """Of a function that runs as plain Python, with all of ours that it calls."""
    return _digest(_describe_with_callees(function, None, in_python=True))


def _digest(description: Any) -> str:
    return hashlib.sha256(repr(description).encode()).hexdigest()[:32]


def _describe_with_callees(root: Function, rules_class: type | None, in_python: bool) -> Any:
    """The call graph, with the functions numbered in the order in which they are met."""
    functions, graph = [root], []
    for function in functions:
        body = _read_body(function, rules_class, in_python)
        functions += [callee for callee in dict.fromkeys(body.callees) if callee not in functions]
        graph.append((body.digest, [functions.index(callee) for callee in body.callees]))
    return graph


def _describe_call(routine: Routine) -> Any:
    """What caller and callee must agree on. The caller puts keywords in the order of the parameters."""
    function, code = routine.function, routine.function.__code__
    parameters = code.co_varnames[: code.co_argcount]
    return _name_of(function), routine.linkage.name, parameters, _describe_type(routine.declared_result)


def _describe_type(kind: Any) -> Any:
    if isinstance(kind, Reference):
        return "&", _describe_type(kind.pointee)
    if isinstance(kind, types.BaseNamedTuple):
        return _name_of(kind.instance_class), kind.fields, [_describe_type(item) for item in kind]
    return [_describe_type(item) for item in kind] if isinstance(kind, types.BaseTuple) else str(kind)


def _name_of(value: Any) -> str:
    return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', value.__name__)}"


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class _Body:
    """A hash of one function, and the functions whose bodies count along with it."""

    def __init__(self, function: Function, rules_class: type | None, in_python: bool) -> None:
        self._rules_class, self._in_python = rules_class, in_python
        self._names = list(_names_in(function.__code__))
        self.callees: list[Function] = []
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        code = self._describe_code(function.__code__, function.__doc__)
        constants = (
            self._describe_members(function.__globals__),
            self._describe((function.__defaults__, cells)),
        )
        self.digest = _digest((code, constants))

    def _describe_code(self, code: CodeType, docstring: str | None = None) -> Any:
        constants = [self._describe(None if each is docstring else each) for each in code.co_consts]
        return code.co_code, code.co_names, code.co_varnames[: code.co_argcount], constants

    def _describe_members(self, members: dict[str, Any], path: tuple[ModuleType, ...] = ()) -> Any:
        """Bytecode lists the names of globals and attributes together, so each is tried in each module."""
        described = []
        for name in self._names:
            value = members.get(name)
            if isinstance(value, ModuleType) and value.__name__.startswith("paiju.") and value not in path:
                described.append((name, self._describe_members(vars(value), (*path, value))))
            elif name in members:
                described.append((name, self._describe(value)))
        return described

    def _describe(self, value: Any) -> Any:
        if isinstance(value, enum.Enum):
            return _name_of(type(value)), self._describe(value.value)
        if isinstance(value, _PRINTABLE):
            return type(value).__name__, str(value)
        if isinstance(value, np.ndarray):
            content = hashlib.sha256(value.tobytes()).digest()
            return str(value.dtype), value.shape, value.flags.c_contiguous, content
        if isinstance(value, tuple | list | dict | set | frozenset):
            return self._describe(type(value)), self._describe_items(value)
        if isinstance(value, CodeType):
            return self._describe_code(value)
        if isinstance(value, type):
            members = [getattr(value, name, ()) for name in ("_fields", "_field_defaults", "__members__")]
            return _name_of(value), [self._describe_items(each) for each in members]
        return self._describe_callable(value) if hasattr(value, "__name__") else type(value).__name__

    def _describe_items(self, items: Any) -> Any:
        described = [self._describe(item) for item in (items.items() if hasattr(items, "items") else items)]
        return sorted(described, key=repr) if isinstance(items, set | frozenset) else described

    def _describe_callable(self, value: Any) -> Any:
        callee = callee_of(value)
        if isinstance(callee, GameFunction):
            if self._rules_class is None:
                raise TypeError(f"{value.__name__} is called where no argument's class is named ...Rules.")
            callee = callee.for_rules(self._rules_class)
        if callee and callee.linkage is not Linkage.INLINE and not self._in_python:
            return _describe_call(callee)
        is_ours = isinstance(value, FunctionType) and value.__module__.startswith("paiju.")
        if callee or (is_ours and self._in_python):
            self.callees.append(callee.function if callee else value)
            return "callee"
        return _name_of(value)


_read_body = functools.cache(_Body)
