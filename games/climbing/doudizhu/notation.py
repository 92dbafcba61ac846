"""What Dou Dizhu adds to a climbing game's notation: the bids, the landlord and the stake."""

from typing import Any

from paiju.games.climbing.core.state import BIDDING, DOUBLING, PHASE, PLAYING, WILD
from paiju.games.climbing.doudizhu.core.rules import (
    NO_BIDDING,
    Rules,
)
from paiju.games.climbing.doudizhu.core.state import (
    BOMBS,
    BOTTOM,
    DEALS,
    FIRST_BIDDER,
    LANDLORD,
    SHOWN,
    STAKE,
)
from paiju.games.climbing.doudizhu.text import (
    moves,
)
from paiju.games.climbing.notation import ClimbingNotation
from paiju.games.climbing.text.cards import write_cards
from paiju.games.kernel import Move, State, seat_or_none
from paiju.games.text.values import Fields

_DECISIONS = {BIDDING: "bid", DOUBLING: "double", PLAYING: "play"}


class DouDizhuNotation(ClimbingNotation):
    rules: Rules

    def _read_move(self, view: State, text: object) -> Move:
        if view[PHASE] < PLAYING:
            return moves.read_bid(self.rules, view, text)
        return super()._read_move(view, text)

    def write_move(self, view: State, move: Move) -> str:
        return moves.write_bid(move[1]) if view[PHASE] < PLAYING else super().write_move(view, move)

    def write_state(self, state: State) -> dict[str, Any]:
        face_down = {"bottom": write_cards(self.rules, state[BOTTOM])} if state[BOTTOM] else {}
        return super().write_state(state) | face_down

    def _decision(self, view: State) -> str:
        return _DECISIONS[view[PHASE]]

    def _public_facts(self, view: State) -> dict[str, Any]:
        return {"stake": int(view[STAKE])} if view[PHASE] == BIDDING else self._facts_of_play(view)

    def _facts_of_play(self, view: State) -> dict[str, Any]:
        return {
            "landlord": None if view[PHASE] == BIDDING else seat_or_none(view[LANDLORD]),
            **({"wild": write_cards(self.rules, view[WILD])} if self.rules.has_wilds else {}),
            **self._standing(view),
            "stake": int(view[STAKE]),
            **({"doubles": moves.doubles_said(self.rules, view)} if self.rules.doubling else {}),
            "bombs": int(view[BOMBS]),
        }

    def write_view(self, view: State) -> dict[str, Any]:
        shown = "drawn" if self.rules.draws else "bottom"
        turns: dict[str, Any] = {shown: write_cards(self.rules, view[SHOWN]), "bids": [], "history": []}
        turns["first_bidder"] = None if self.rules.bidding == NO_BIDDING else int(view[FIRST_BIDDER])
        return self._facts_of_play(view) | self.own_facts(view, face_up=False) | turns

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        if state[PHASE] == BIDDING:
            dealt_again = self.referee.after(state, move)[DEALS] > state[DEALS]
            notes["bids"] = [] if dealt_again else [*notes.get("bids", []), turn]
        elif state[PHASE] == PLAYING:
            if self.rules.bottom_size:
                notes.setdefault("bottom", write_cards(self.rules, state[SHOWN]))
            notes.setdefault("history", []).append(turn)
