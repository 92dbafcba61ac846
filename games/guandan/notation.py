"""Guandan's moves and states as text."""

from typing import Any

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import COUNT, LAST_BY, PHASE, PLAYING, TEAMS, TURN
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.state import (
    FIRST_OUT,
    LEADER,
    PAYER,
    PAYERS,
    PAYING,
    RETURNING,
    cards_held,
    last_play,
    level_of,
    live_cards,
    own_cards,
)
from paiju.games.guandan.text.cards import write_cards
from paiju.games.guandan.text.moves import Source, read_gift, read_play, say_play, write_play
from paiju.games.guandan.text.tribute import write_tribute
from paiju.games.kernel import Move, State, seat_or_none
from paiju.games.notation import Notation
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import minus
from paiju.games.two_decks.constants import LEVELS

DECISIONS = {PAYING: "pay", RETURNING: "return", PLAYING: "play"}


class GuandanNotation(Notation):
    rules: GuandanRules

    def _read_move(self, view: State, text: object) -> Move:
        if view[PHASE] != PLAYING:
            return read_gift(self.rules, view, text)
        level = level_of(view)
        return read_play(self.rules, text, level, last_play(view), Source.hand(own_cards(view), level))

    def write_move(self, view: State, move: Move) -> str:
        return write_play(self.rules, move, level_of(view))

    def say(self, text: str) -> str:
        return say_play(text)

    def _public_facts(self, view: State) -> dict[str, Any]:
        last = last_play(view)
        return {
            "level": LEVELS[level_of(view)],
            "last": "" if last == PASS_MOVE else self.write_move(view, last),
            "last_by": seat_or_none(view[LAST_BY]),
            "first_out": seat_or_none(view[FIRST_OUT]),
            **write_tribute(view),
        }

    def write_state(self, state: State) -> dict[str, Any]:
        hands = [write_cards(cards_held(state, seat), level_of(state)) for seat in range(SEATS)]
        return {"hands": hands, "turn": seat_or_none(state[TURN]), **self._public_facts(state)}

    def dealt_hands(self, start: State) -> list[str]:
        return [write_cards(cards_held(start, seat)) for seat in range(SEATS)]

    def own_facts(self, view: State, face_up: bool) -> dict[str, Any]:
        hand, level = own_cards(view), level_of(view)
        return {
            "decision": DECISIONS[int(view[PHASE])],
            "hand": write_cards(hand, level),
            "unseen": "" if face_up else write_cards(minus(live_cards(view), hand), level),
            "counts": view[COUNT : COUNT + SEATS].tolist(),
            **self._public_facts(view),
        }

    def write_view(self, view: State) -> dict[str, Any]:
        """Before the play, the leader tells which of two equal tributes the lot gives to the first seat."""
        is_by_lot = self.rules.draws_equal_tribute and view[PAYERS] == TEAMS and view[PHASE] != PLAYING
        leader = seat_or_none(view[PAYER if is_by_lot else LEADER])
        return self.own_facts(view, face_up=False) | {"leader": leader, "history": []}

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        if state[PHASE] == PLAYING:
            notes.setdefault("history", []).append(turn)
