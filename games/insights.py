"""What an analysis reports of a game beside the ranked moves."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import Move, State, Worlds
from paiju.games.reasons import Evidence, Trait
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
    outlook: dict[str, Any]
    view: State | None
    """One in which an evaluator can rate the moves, if the hand is whole and has a move to make."""
    hopeless: Collection[Move]
    """The moves that throw away a chance or a gain which another keeps. They come last."""


class Insights(Part):
    @abstractmethod
    def facts(self, state: State, face_up: bool) -> dict[str, Any]:
        """What a player would want to know of a position, as JSON values."""

    def outlook(self, view: State) -> dict[str, Any]:
        """What the hand of the seat to act is heading for, as JSON values. This may be slow."""
        return {}

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        """What a player wants to know of another seat's hand."""
        return {}

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        """The game's own events that hang on a move."""
        return {}

    def traits(
        self, view: State, moves: Sequence[Move], evidence: Evidence, outlook: Fields
    ) -> list[list[Trait]]:
        """For each move, the facts that reasons are made of, the most telling first."""
        return [[] for _move in moves]

    def kind_of_decision(self, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
        """The name under which a review counts the choice between these moves."""
        return "play"

    def hand_and_play(self, view: State) -> tuple[str, str]:
        """The hand of the seat to act, and the play that it answers, if any."""
        return "", ""

    def sure_lines(self, view: State, moves: Sequence[Move]) -> dict[Move, list[Move]]:
        """For some of the moves, all turns to a win that no hidden card can stop.

        This is only a shortcut past listing the worlds, so a move that is left out may win too.
        """
        return {}

    def is_bare_hand(self, given: Fields) -> bool:
        """Whether the fields give just a hand, in a game that can tell something from that."""
        return False

    def study(self, given: Fields) -> Study | None:
        """Of a bare hand; and None for any other fields."""
        return None
