"""Finding the games, and loading one by name. Only loading imports numba.

A family is a subpackage of `paiju.games` that lists its games in `SPECS`.
"""

import functools
import importlib
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paiju.games.spec import GameSpec
from paiju.games.text.values import (
    find_name,
    read_name,
)

if TYPE_CHECKING:
    from paiju.games.game import Game


@functools.cache
def game_specs() -> dict[str, GameSpec]:
    families = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.ispkg]
    modules = [importlib.import_module(f"paiju.games.{family}") for family in families]
    return {spec.name: spec for module in modules for spec in getattr(module, "SPECS", ())}


def scored_games() -> list[str]:
    """Those whose wins are settled at a real table."""
    return [name for name, spec in game_specs().items() if spec.score_fields]


def load_game(name: object, options: Mapping[str, Any] | None = None) -> "Game":
    spec = game_specs()[read_name("game", name, game_specs())]
    chosen = spec.read_options({} if options is None else options)
    game: Game = pkgutil.resolve_name(spec.game_class)(spec, chosen)
    return game


def is_game_name(word: str) -> bool:
    return find_name(word, game_specs()) is not None
