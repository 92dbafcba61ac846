"""Guandan's readers of positions, notes and given deals."""

from collections.abc import Sequence
from typing import Any

from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.text import given_deals, positions
from paiju.games.guandan.text.moves import GIVING
from paiju.games.guandan.text.notes import read_own_game
from paiju.games.guandan.text.pieces import GuandanFieldWriter
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.reader import NotedDeal, NotedTurns, Reader
from paiju.games.text.values import Fields
from paiju.games.two_decks.names import clarify


class GuandanReader(Reader):
    rules: GuandanRules
    derived_fields = ("decision", "unseen", "arrangement")
    field_writer = GuandanFieldWriter

    def clarify(self, fields: Fields) -> Fields:
        return clarify(fields)

    def read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields, trail)

    def read_open_state(self, fields: Fields) -> State:
        return positions.read_open_state(self.rules, fields)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def deal_of_notes(self, fields: Fields, hands: Sequence[str], turns: NotedTurns) -> NotedDeal:
        gifts = {name: value for name, value in self.sort_turns(turns).items() if name != "history"}
        deal = given_deals.deal_of_notes(self.rules, self.clarify({**fields, **gifts}), hands)
        return deal._replace(turns=[]) if gifts else deal

    def turn_of_role(self, moves: Sequence[str]) -> int | None:
        return next((place for place, move in enumerate(moves) if not GIVING.match(move)), None)

    def sort_turns(self, turns: NotedTurns) -> dict[str, Any]:
        """A turn of the tribute says that it is one."""
        fields: dict[str, Any] = {"history": []}
        for seat, move in turns:
            word = GIVING.match(move)
            fields.setdefault(word.lastgroup or "" if word else "history", []).append(f"{seat}:{move}")
        return fields

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(fields)

    def stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)
