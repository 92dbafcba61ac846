"""The functions that compiled code may call, and how each is linked to its callers."""

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType, NoneType
from typing import Any, NamedTuple

from paiju.games.runtime.compiler.signatures import result_type

Function = Callable[..., Any]
Types = tuple[Any, ...]
"""numba's types of some arguments."""


class Linkage(enum.Enum):
    INLINE = enum.auto()
    """Copied into each caller."""
    SHARED = enum.auto()
    """Compiled once, along with its first caller, and called by address."""
    ON_DEMAND = enum.auto()
    """The same, but compiled only when a call is really made."""


@dataclass(frozen=True)
class Routine:
    function: Function
    linkage: Linkage

    @functools.cached_property
    def declared_result(self) -> Any:
        """From the annotation, so that a caller can be compiled without the body."""
        return result_type(self.function)


@dataclass(eq=False)
class GameFunction:
    """One name for several routines, of which the class of the rules picks one."""

    declaration: Function
    default: Routine | None
    versions: dict[type, Routine] = field(default_factory=dict)

    def for_rules(self, rules_class: type) -> Routine | None:
        family_module(self.declaration.__module__.split(".")[1], rules_class)
        own = (self.versions[base] for base in rules_class.__mro__ if base in self.versions)
        return next(own, self.default)


class Unit(NamedTuple):
    """What is compiled and cached as one piece: a function for some types, with all that is inlined in it."""

    function: Function
    argtypes: Types
    is_entry: bool = False
    """Whether Python calls it, and not compiled code."""

    @property
    def rules_class(self) -> type | None:
        """It picks the versions of game functions. Its name ends in `Rules`."""
        classes = (getattr(kind, "instance_class", NoneType) for kind in self.argtypes)
        return next((each for each in classes if each.__name__.endswith("Rules")), None)


def callee_of(value: object) -> Routine | GameFunction | None:
    """What a call of this value runs in compiled code, if one of our decorators has marked it."""
    callee: Routine | GameFunction | None = getattr(getattr(value, "_numba_type_", None), "callee", None)
    return callee


def family_module(layer: str, rules_class: type) -> ModuleType:
    """`paiju.LAYER.FAMILY`, which has a layer's game functions for the rules in `paiju.games.FAMILY`."""
    _, _, family, *_ = rules_class.__module__.split(".")
    return import_module(f"paiju.{layer}.{family}")
