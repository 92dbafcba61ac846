"""Mahjong's readers of positions and given deals."""

from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.text import given_deals, hand_strings
from paiju.games.mahjong.text.fields import DERIVED
from paiju.games.mahjong.text.pieces import MahjongFieldWriter
from paiju.games.mahjong.text.positions import reading
from paiju.games.mahjong.text.positions.notes import Notes
from paiju.games.mahjong.text.tiles import SAID_WINDS
from paiju.games.past import Trail
from paiju.games.reader import Reader
from paiju.games.text.messages import _
from paiju.games.text.values import Fields


class MahjongReader(Reader):
    rules: Rules
    derived_fields = DERIVED
    field_writer = MahjongFieldWriter

    def read_view(self, fields: Fields, trail: Trail) -> State:
        rules, fields = hand_strings.of_position(self.rules, fields)
        if rules != self.rules:
            raise InputError(
                _(
                    "the hand names another round. Add --rule round_wind={wind}.",
                    wind=SAID_WINDS[rules.round_wind],
                )
            )
        return reading.read_view(rules, fields, trail)

    def read_open_state(self, fields: Fields) -> State:
        return reading.read_open_state(self.rules, fields)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return Notes(self.referee, fields).replay()

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(self.rules, fields)

    def stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)
