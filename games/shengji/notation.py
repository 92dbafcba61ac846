"""Shengji's moves and states as text."""

from typing import Any

from paiju.games.kernel import Move, State
from paiju.games.notation import Notation
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import (
    DECLARING,
    PHASE,
    PLAYING,
    led_cards,
)
from paiju.games.shengji.text import reports
from paiju.games.shengji.text.cards import CardOrder
from paiju.games.shengji.text.moves import PASS, read_action
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import kinds
from paiju.games.two_decks.names import say


class ShengjiNotation(Notation):
    rules: Rules

    def _read_move(self, view: State, text: object) -> Move:
        return read_action(self.rules, view, text)

    def write_move(self, view: State, move: Move) -> str:
        return CardOrder.of(view).write(move) or PASS

    def say(self, text: str) -> str:
        return say(text)

    def remark(self, state: State, move: Move) -> str:
        if is_leading(state):
            return reports.throw_remark(
                self.rules, CardOrder.of(state), move, led_cards(self.referee.after(state, move))
            )
        return reports.ruff_remark(self.rules, state, move) if state[PHASE] == PLAYING else ""

    def write_state(self, state: State) -> dict[str, Any]:
        return reports.write_table(self.rules, state)

    def dealt_hands(self, start: State) -> list[str]:
        return super().dealt_hands(reports.after_the_deal(self.rules, start))

    def write_view(self, view: State) -> dict[str, Any]:
        facts = reports.write_view(self.rules, view, face_up=False) | reports.write_declaring(view)
        return facts | {"declarations": [], "history": []}

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        """Passes say nothing, and the burial is the banker's secret."""
        if state[PHASE] <= DECLARING and kinds(move):
            notes.setdefault("declarations", []).append(turn)
        elif state[PHASE] == PLAYING:
            if is_leading(state) and (led := led_cards(self.referee.after(state, move))) != move:
                turn = {**turn, "move": self.write_move(state, led), "failed_throw": turn["move"]}
            notes.setdefault("history", []).append(turn)
