"""What a ledger asks of a game that is scored at a real table."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from paiju.games.referee import Part
from paiju.games.text.values import Fields

Kongs = Sequence[tuple[int, str]]
"""Those of the hand in play, each with its seat and its kind."""


class LedgerRules(Part):
    """Its rules are those of one hand, with the dealer of that hand."""

    kong_kinds: Sequence[str]
    """Those that count, at once or in the win."""
    seat_fields: Sequence[str]
    """The fields of a win that name seats."""

    @abstractmethod
    def patterns(self) -> dict[str, str]:
        """The keys that may stand in a win's `patterns`, each with its name for people."""

    @abstractmethod
    def kong_fees(self, seat: int, kind: str) -> list[int]:
        """What each seat gains at once."""

    @abstractmethod
    def settle(self, fields: Fields, kongs: Kongs) -> dict[str, Any]:
        """The answer of the operation `score` for a win."""

    @abstractmethod
    def next_hand(
        self, played: int, winner: int | None, fields: Fields, gains: Sequence[int]
    ) -> dict[str, Any]:
        """The options that change after this many hands, such as the dealer. `gains` are the last hand's."""
