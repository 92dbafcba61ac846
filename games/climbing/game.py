"""What the climbing games share behind the `Game` interface."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from paiju.games.climbing.core.cards import count_of
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_SHAPE, LIVE, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.text import decomposition
from paiju.games.climbing.text.fields import last_play
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.climbing.text.notation import write_cards
from paiju.games.climbing.text.operations import Operations
from paiju.games.errors import InputError
from paiju.games.game import Fields, Game, Position, Tests, Worlds, seat_or_none
from paiju.games.kernel import Move, State


class ClimbingGame(Game):
    wild_fields: tuple[str, ...] = ()
    """The fields that name the wild rank, if the game has one."""

    @abstractmethod
    def _public_facts(self, view: State) -> dict[str, Any]: ...

    @abstractmethod
    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        """Beside the ranks, what a player wants to know of other hands. `hands` is an array of them."""

    def _read_wild(self, fields: Fields) -> int:
        return 0

    def _read_move(self, view: State, text: object) -> Move:
        return read_play(self.rules, text, last_play(view), int(own_hand(view)), int(view[WILD]))

    def write_move(self, view: State, move: Move) -> str:
        return write_play(self.rules, move, int(view[LAST_SHAPE]), int(view[WILD]))

    def write_state(self, state: State) -> dict[str, Any]:
        hands = [write_cards(self.rules, hand) for hand in state[HAND : HAND + self.seats]]
        return {"hands": hands, "turn": seat_or_none(state[TURN]), **self._public_facts(state)}

    def _standing(self, view: State) -> dict[str, Any]:
        leading = view[LAST_SHAPE] == NO_SHAPE
        return {
            "last": "" if leading else write_play(self.rules, last_play(view), wild=int(view[WILD])),
            "last_by": seat_or_none(view[LAST_BY]),
        }

    def _decision(self, view: State) -> str:
        return "play"

    def _own_facts(self, view: State, face_up: bool) -> dict[str, Any]:
        hand = own_hand(view)
        return {
            "decision": self._decision(view),
            "hand": write_cards(self.rules, hand),
            "unseen": write_cards(self.rules, 0 if face_up else view[LIVE] - hand),
            "counts": view[COUNT : COUNT + self.seats].tolist(),
            **self._public_facts(view),
        }

    def insights(self, position: Position) -> dict[str, Any]:
        wild = int(position.state[WILD])
        fewest = decomposition.fewest_plays(self.rules, int(own_hand(position.state)), wild)
        plays = fewest and [write_play(self.rules, move, wild=wild) for move in fewest]
        return self._own_facts(position.state, position.face_up) | {"fewest_plays": plays}

    def read_position(self, given: Fields) -> Position:
        position, most = super().read_position(given), self.rules.most_cards
        if max(position.state[COUNT : COUNT + self.seats]) > most:
            raise InputError(f"a hand has at most {most} cards here; solve takes larger ones.")
        return position

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        hands: int = worlds[:, HAND + seat]  # type: ignore[assignment]
        unseen = int(view[LIVE] - own_hand(view))
        ranks = {
            letter: count_of(hands, rank) > 0
            for rank, letter in enumerate(self.rules.letters)
            if count_of(unseen, rank)
        }
        tests = {**ranks, **self._bomb_tests(hands, int(view[WILD]))} if view[COUNT + seat] else {}
        return {name: np.asarray(test) for name, test in tests.items()}

    def referee_operations(self) -> Mapping[str, Callable[[Fields], dict[str, Any]]]:
        return Operations(self.rules, self.wild_fields, self._read_wild).by_name()
