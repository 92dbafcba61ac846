"""The games, their options and the fields of their positions. Nothing here imports numba.

Each subpackage of `paiju.games` is a family that lists its games in `SPECS`.
"""

import functools
import importlib
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paiju.games.values import read_fields, read_list, read_name, read_switch

if TYPE_CHECKING:
    from paiju.games.game import Game


@dataclass(frozen=True)
class Option:
    """A rule option: a switch, one of `choices`, or a set of them, as its default shows."""

    name: str
    default: bool | str | tuple[str, ...]
    help: str
    choices: tuple[str, ...] = ()

    def read(self, value: object) -> bool | str | list[str]:
        if isinstance(self.default, bool):
            return read_switch(self.name, value)
        what = f"value of {self.name}"
        if isinstance(self.default, str):
            return read_name(what, value, self.choices)
        chosen = {read_name(what, item, self.choices) for item in read_list(self.name, value)}
        return [choice for choice in self.choices if choice in chosen]


@dataclass(frozen=True)
class Field:
    """A part of a position: a key in files and requests, and a flag on the command line."""

    name: str
    help: str
    is_list: bool = False


@dataclass(frozen=True)
class GameSpec:
    name: str
    title: str
    game_class: str
    """`module:Class` of its `Game`, imported on first use."""
    options: tuple[Option, ...]
    view_fields: tuple[Field, ...]
    """What describes a position from one seat."""
    open_fields: tuple[Field, ...]
    """What describes a position with all cards face up. The first is always given."""

    def read_options(self, given: object) -> dict[str, Any]:
        fields = read_fields("rule option", given, [option.name for option in self.options])
        return {option.name: option.read(fields.get(option.name, option.default)) for option in self.options}


@functools.cache
def game_specs() -> dict[str, GameSpec]:
    families = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.ispkg]
    modules = [importlib.import_module(f"paiju.games.{family}") for family in families]
    return {spec.name: spec for module in modules for spec in module.SPECS}


def load_game(name: object, options: Mapping[str, Any] | None = None) -> "Game":
    spec = game_specs()[read_name("game", name, game_specs())]
    chosen = spec.read_options({} if options is None else options)
    game: Game = pkgutil.resolve_name(spec.game_class)(spec, chosen)
    return game
