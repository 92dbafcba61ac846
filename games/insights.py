"""What an analysis reports of a game beside the ranked moves."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import Move, State, Worlds
from paiju.games.referee import Part
from paiju.games.text.values import Fields

Tests = Mapping[str, NDArray[np.bool_]]
"""By name, whether something is so in each of some worlds."""


@dataclass(frozen=True)
class Study:
    """What a hand says by itself, with no table around it to search."""

    seat: int
    moves: list[str]
    """Best first."""
    ranked_by: str
    facts: dict[str, Any]


class Insights(Part):
    @abstractmethod
    def facts(self, state: State, face_up: bool) -> dict[str, Any]:
        """What a player would want to know of a position, as JSON values."""

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        """What a player wants to know of another seat's hand."""
        return {}

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        """The game's own events that hang on a move."""
        return {}

    def sure_lines(self, view: State, moves: Sequence[Move]) -> dict[Move, list[Move]]:
        """For some of the moves, all turns to a win that no hidden card can stop.

        This is only a shortcut past listing the worlds, so a move that is left out may win too.
        """
        return {}

    def study(self, given: Fields) -> Study | None:
        """For fields that give just a hand, in a game that can tell something from that."""
        return None
