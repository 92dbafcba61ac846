"""Dou Dizhu's readers of positions, notes and given deals."""

from collections.abc import Sequence
from typing import Any

from paiju.games.climbing.doudizhu.core.rules import (
    Rules,
)
from paiju.games.climbing.doudizhu.text import (
    given_deals,
    noted_turns,
    positions,
)
from paiju.games.climbing.doudizhu.text.notes import read_own_game
from paiju.games.climbing.reader import ClimbingReader
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.reader import NotedDeal, NotedTurns
from paiju.games.text.values import Fields


class DouDizhuReader(ClimbingReader):
    rules: Rules

    def read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields, trail)

    def read_open_state(self, fields: Fields) -> State:
        return positions.read_open_state(self.rules, positions.read_open_hands(self.rules, fields), fields)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def turn_of_role(self, moves: Sequence[str]) -> int | None:
        lead = noted_turns.first_lead(moves)
        return lead if lead < len(moves) else None

    def sort_turns(self, turns: NotedTurns) -> dict[str, Any]:
        return noted_turns.sort_turns(self.rules, turns)

    def deal_of_notes(self, fields: Fields, hands: Sequence[str], turns: NotedTurns) -> NotedDeal | None:
        # The cards that the landlord draws come from the seed.
        return None if self.rules.draws else noted_turns.deal_of_notes(self.rules, fields, hands, turns)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(self.rules, fields)

    def stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)
