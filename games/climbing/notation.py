"""Plays and states as all climbing games write them."""

from abc import abstractmethod
from typing import Any

from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_SHAPE, LIVE, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.text.cards import say_turn, write_cards
from paiju.games.climbing.text.fields import last_play
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.kernel import Move, State, seat_or_none
from paiju.games.notation import Notation


class ClimbingNotation(Notation):
    def _read_move(self, view: State, text: object) -> Move:
        return read_play(self.rules, text, last_play(view), int(own_hand(view)), int(view[WILD]))

    def write_move(self, view: State, move: Move) -> str:
        return write_play(self.rules, move, int(view[LAST_SHAPE]), int(view[WILD]))

    def say(self, text: str) -> str:
        return say_turn(text)

    def write_state(self, state: State) -> dict[str, Any]:
        hands = [write_cards(self.rules, hand) for hand in state[HAND : HAND + self.referee.seats]]
        return {"hands": hands, "turn": seat_or_none(state[TURN]), **self._public_facts(state)}

    def own_facts(self, view: State, face_up: bool) -> dict[str, Any]:
        hand = own_hand(view)
        return {
            "decision": self._decision(view),
            "hand": write_cards(self.rules, hand),
            "unseen": write_cards(self.rules, 0 if face_up else view[LIVE] - hand),
            "counts": view[COUNT : COUNT + self.referee.seats].tolist(),
            **self._public_facts(view),
        }

    @abstractmethod
    def _public_facts(self, view: State) -> dict[str, Any]: ...

    def _standing(self, view: State) -> dict[str, Any]:
        leading = view[LAST_SHAPE] == NO_SHAPE
        return {
            "last": "" if leading else write_play(self.rules, last_play(view), wild=int(view[WILD])),
            "last_by": seat_or_none(view[LAST_BY]),
        }

    def _decision(self, view: State) -> str:
        return "play"
