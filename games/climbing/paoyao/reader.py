"""Paoyao's readers of positions, notes and given deals."""

from collections.abc import Sequence
from typing import Any

from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.text import given_deals, positions
from paiju.games.climbing.paoyao.text.notes import read_own_game
from paiju.games.climbing.reader import ClimbingReader
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.reader import NotedDeal, NotedTurns
from paiju.games.text.values import Fields


class PaoyaoReader(ClimbingReader):
    rules: PaoyaoRules

    def read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields, trail)

    def read_open_state(self, fields: Fields) -> State:
        return positions.read_open_state(self.rules, fields)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def deal_of_notes(self, fields: Fields, hands: Sequence[str], turns: NotedTurns) -> NotedDeal:
        return NotedDeal({}, {"hands": hands, "leader": fields["leader"]}, [])

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(self.rules, fields)

    def stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)
