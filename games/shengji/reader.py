"""Shengji's readers of positions, notes and given deals."""

from typing import Any

from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.reader import Reader
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.text import given_deals
from paiju.games.shengji.text.notes import read_own_game
from paiju.games.shengji.text.open_hands import read_open_state
from paiju.games.shengji.text.pieces import ShengjiFieldWriter
from paiju.games.shengji.text.positions import read_view
from paiju.games.text.values import Fields
from paiju.games.two_decks.names import clarify


class ShengjiReader(Reader):
    rules: Rules
    derived_fields = ("decision", "unseen", "shown")
    field_writer = ShengjiFieldWriter

    def clarify(self, fields: Fields) -> Fields:
        return clarify(fields)

    def read_view(self, fields: Fields, trail: Trail) -> State:
        return read_view(self.rules, fields, trail)

    def read_open_state(self, fields: Fields) -> State:
        return read_open_state(self.rules, fields)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(fields)

    def stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)
