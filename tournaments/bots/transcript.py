"""A game's turns in words: all of them for its record, and the public ones for the bots."""

from typing import Any

import numpy as np

from paiju.games import kernel
from paiju.games.game import Game, Position
from paiju.games.kernel import MoveList, State
from paiju.games.past import Past
from paiju.games.views import PublicTurns

MOST_MOVES = 1000
_SAMPLED_MOVES = 100


class Transcript:
    def __init__(self, game: Game, start: State) -> None:
        self._game, self._state = game, start
        self._public = PublicTurns(game)
        self.moves: list[str] = []
        self._states = np.empty((game.max_turns, game.state_size), np.int64)

    def catch_up(self, log: MoveList) -> None:
        """Take in those of the game's moves so far that are new."""
        game = self._game
        for move in kernel.as_moves(log[len(self.moves) :]):
            self._states[len(self.moves)] = self._state
            self.moves.append(game.notation.write_move(self._state, move))
            self._public.add(self._state, move, self.moves[-1])
            kernel.apply(game.rules, self._state, move)

    def position(self, log: MoveList) -> Position:
        """With all cards face up."""
        turns = len(self.moves)
        return Position(self._game, self._state, True, Past(self._states[:turns], log[:turns]))

    def question(self) -> dict[str, Any]:
        """What the seat to act knows, and its moves. Both are made from its view, not from the state."""
        game, seat = self._game, self._game.to_act(self._state)
        seen = game.observe(self._state, seat)
        moves = game.moves(seen)
        listed = moves if len(moves) <= MOST_MOVES else moves[:: len(moves) // _SAMPLED_MOVES]
        return {
            "view": self._public.write_view(seen, len(moves)),
            "moves": [game.notation.write_move(seen, move) for move in listed],
        }
