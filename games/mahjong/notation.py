"""Mahjong's moves, states and scores as text."""

from collections.abc import Sequence
from typing import Any

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics.melds import CHOW, PUNG, form_of, kind_of
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    FULL_HAND,
    NO_TILE,
    count_of,
    without_tile,
)
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    CLAIM_CHOW,
    CLAIM_PUNG,
    DISCARD,
    MAKE_KONG,
    PASS,
)
from paiju.games.mahjong.core.wall import tile_at
from paiju.games.mahjong.scoring.dispatch import patterns_of
from paiju.games.mahjong.text import moves, reports, settlement, spoken
from paiju.games.mahjong.text.melds import each_meld
from paiju.games.mahjong.text.outlook import wording as outlook_text
from paiju.games.mahjong.text.tiles import write_tiles
from paiju.games.notation import Notation
from paiju.games.text.messages import spelt
from paiju.games.text.values import Fields

_CLAIMS = {CHOW: CLAIM_CHOW, PUNG: CLAIM_PUNG}


class MahjongNotation(Notation):
    rules: Rules

    def _read_move(self, view: State, text: object) -> Move:
        return moves.read_move(self.rules, view, self.referee.moves(view), text)

    def write_move(self, view: State, move: Move) -> str:
        return moves.write_move(move)

    def say(self, text: str) -> str:
        """A pattern has its own Chinese, which may differ from one rule set to the next."""
        patterns = (spelt(text, part.chinese) for part in patterns_of(self.rules) if part.key == text)
        return next(patterns, None) or spoken.say(text)

    def write_state(self, state: State) -> dict[str, Any]:
        return reports.write_state(self.rules, state)

    def dealt_hands(self, start: State) -> list[str]:
        """Each seat's 13 tiles, without the dealer's first draw."""
        drawn = (
            tile_at(start, self.referee.seats * (FULL_HAND - 1))
            if start[at.TILE] == NO_TILE
            else int(start[at.TILE])
        )
        hands = [at.hand_of(start, seat) for seat in range(self.referee.seats)]
        hands[start[at.DEALER]] = without_tile(hands[start[at.DEALER]], drawn)
        return list(map(write_tiles, hands))

    def write_view(self, view: State) -> dict[str, Any]:
        return reports.write_view(self.rules, view) | {"history": []}

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        """A claim is noted once it has succeeded. Passes, swaps and a concealed kong's kind are secret."""
        seat, public = self.referee.to_act(state), []
        if state[at.PHASE] == at.ACTING:
            is_concealed = move[0] == MAKE_KONG and count_of(at.hand_of(state, seat), move[1]) == COPIES
            sea_tile = f" {moves.write_move((DISCARD, int(state[at.TILE])))}" if move[0] == PASS else ""
            public = [{"seat": seat, "move": "kong" if is_concealed else turn["move"] + sea_tile}]
        elif state[at.PHASE] == at.CLAIMING:
            after = self.referee.after(state, move)
            public = [
                {
                    "seat": other,
                    "move": moves.write_move((_CLAIMS.get(form_of(meld), MAKE_KONG), kind_of(meld))),
                }
                for other in range(self.referee.seats)
                for meld in each_meld(after[at.MELDS + other])[len(each_meld(state[at.MELDS + other])) :]
            ]
        history = notes.setdefault("history", [])
        history.extend(public)
        notes.pop("special", None)
        if history and history[-1]["move"].startswith("kong") and self._has_drawn_past_flower(state, move):
            notes["special"] = "none"

    def _has_drawn_past_flower(self, state: State, move: Move) -> bool:
        """The tile that replaces a flower is no kong draw, though the history ends with a kong."""
        after = self.referee.after(state, move)
        return bool(after[at.PHASE] == at.ACTING and after[at.SOURCE] == at.FROM_WALL)

    def write_outlook(self, outlook: Fields) -> tuple[list[Sequence[object]], list[str]]:
        return outlook_text.rows_of(outlook), outlook_text.verdict_of(outlook)

    def write_score(self, answer: Fields) -> tuple[list[Sequence[object]], list[str]]:
        return list(map(settlement.write_part, answer["parts"])), list(settlement.write_payments(answer))
