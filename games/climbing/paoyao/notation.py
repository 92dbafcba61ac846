"""What Paoyao adds to a climbing game's notation: the teams and their points."""

from typing import Any

from paiju.games.climbing.core.state import TEAMS
from paiju.games.climbing.notation import ClimbingNotation
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_LEADER, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import Move, State, seat_or_none
from paiju.games.text.values import Fields


class PaoyaoNotation(ClimbingNotation):
    rules: PaoyaoRules

    def _public_facts(self, view: State) -> dict[str, Any]:
        return {
            **self._standing(view),
            "points": view[BANKED : BANKED + TEAMS].tolist(),
            "trick": int(view[TRICK]),
            "first_out": seat_or_none(view[FIRST_OUT]),
            "winning_team": seat_or_none(view[WINNER]),
        }

    def write_view(self, view: State) -> dict[str, Any]:
        return self.own_facts(view, face_up=False) | {"leader": int(view[FIRST_LEADER]), "history": []}

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        notes.setdefault("history", []).append(turn)
