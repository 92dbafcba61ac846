"""How the deals of a game make up a match."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from paiju.games.kernel import State
from paiju.games.referee import Part


@dataclass(frozen=True)
class MatchState:
    """Where a match stands between two deals."""

    facts: dict[str, Any]
    options: dict[str, Any]
    """Those that the next deal is played with, beside the match's own."""
    winner: int | None = None
    is_drawn: bool = False
    shown: dict[str, str] = field(default_factory=dict)
    """By label, what the browser table shows beside the number of the deal."""

    @classmethod
    def won_on(cls, totals: Sequence[int], facts: dict[str, Any]) -> "MatchState":
        """The end of a match that the highest total wins, unless it is shared."""
        is_drawn = totals.count(max(totals)) > 1
        return cls(facts, {}, None if is_drawn else totals.index(max(totals)), is_drawn)

    @property
    def is_over(self) -> bool:
        return self.is_drawn or self.winner is not None


class MatchRules(Part):
    """Its rules and options are those of the match, and not of any one deal."""

    @abstractmethod
    def start(self) -> MatchState:
        """The standing before the first deal."""

    @abstractmethod
    def settle(self, standing: MatchState, state: State) -> MatchState:
        """The standing after a finished deal."""
