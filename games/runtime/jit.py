"""The decorators of compiled code. Use these, never numba's own."""

import functools
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast

from numba import config

from paiju.games.runtime.cache.loader import EntryPoint
from paiju.games.runtime.compiler.calls import RoutineType
from paiju.games.runtime.compiler.routines import GameFunction, Linkage, Routine, Unit, callee_of
from paiju.games.runtime.compiler.signatures import argument_types

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

# An entry point's annotations tell `paiju compile` what it is called with. An array has one dimension,
# unless it is annotated with one of these.
TwoD = Annotated[T, 2]
ThreeD = Annotated[T, 3]
FourD = Annotated[T, 4]

_entry_points: list[Callable[..., Any]] = []
_game_functions: list[GameFunction] = []


def compiled(function: F) -> F:
    """Make a function usable in compiled code, which inlines it. Called from Python, it runs as Python."""
    return _mark(function, Routine(function, Linkage.INLINE))


def subroutine(function: F) -> F:
    """Like `compiled`, for a large or recursive function. All callers share one copy of its machine code.

    Its return annotation must be exact, and name only numbers and tuples of them.
    """
    return _mark(function, Routine(function, Linkage.SHARED))


def on_demand(function: F) -> F:
    """A `subroutine` that many runs never reach. It is compiled when it is first called."""
    return _mark(function, Routine(function, Linkage.ON_DEMAND))


def entry_point(function: F) -> F:
    """Compile a function for Python to call. It is cached on disk, and releases the GIL."""
    _entry_points.append(function)
    return cast(F, _for_python(function))


def game_function(declaration: F) -> F:
    """Declare a function that every game implements, chosen by the class of its first argument.

    Compiled callers bind it at compile time, and get one specialisation for each class. A subclass has
    the versions of its base, where it has none of its own. Python can call it too.
    """
    return _bind_by_rules(declaration, None)


def optional_game_function(default: F) -> F:
    """Like `game_function`, with a body that serves the games that have no version of their own."""
    return _bind_by_rules(default, _routine_of(default))


def implements(declared: Callable[..., Any], *rules_classes: type) -> Callable[[F], F]:
    """Register a function as these games' version of a `game_function`. It may be a `subroutine`."""

    def register(function: F) -> F:
        interface = callee_of(declared)
        assert isinstance(interface, GameFunction)
        interface.versions |= dict.fromkeys(rules_classes, _routine_of(function))
        return function

    return register


def declared_units(rules: Any) -> list[Unit]:
    """What Python can call under these rules, in the modules that have been imported."""
    # Each function comes with the one that has its annotations.
    functions = [(function, function) for function in _entry_points]
    for interface in _game_functions:
        if routine := interface.for_rules(type(rules)):
            functions.append((routine.function, interface.declaration))
    return [
        Unit(function, argtypes, is_entry=True)
        for function, annotated in functions
        for argtypes in argument_types(annotated, rules)
    ]


def _for_python(function: Callable[..., Any]) -> Callable[..., Any]:
    """NUMBA_DISABLE_JIT=1 leaves everything as Python, for a debugger."""
    return function if config.DISABLE_JIT else EntryPoint(function)


def _mark(function: F, callee: Routine | GameFunction) -> F:
    # numba takes this attribute for the type of any value that has it.
    vars(function)["_numba_type_"] = RoutineType(callee, function.__qualname__)
    return function


def _routine_of(function: Callable[..., Any]) -> Routine:
    routine = callee_of(function) or callee_of(compiled(function))
    assert isinstance(routine, Routine)
    return routine


def _bind_by_rules(declaration: F, default: Routine | None) -> F:
    interface = GameFunction(declaration, default)
    _game_functions.append(interface)

    @functools.cache
    def for_python(rules_class: type) -> Callable[..., Any]:
        routine = interface.for_rules(rules_class)
        return _for_python(routine.function) if routine else declaration

    @functools.wraps(declaration)
    def call(*args: Any) -> Any:
        rules_class: type = type(args[0])
        return for_python(rules_class)(*args)

    return cast(F, _mark(call, interface))
