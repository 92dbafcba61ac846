"""What a seat knows, as JSON values: a bot's view, which is also a position that can be typed back."""

from typing import Any

from paiju.games.game import Game
from paiju.games.kernel import Move, State


class PublicTurns:
    """What every seat has seen of a game's turns, which a state does not keep."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._notes: dict[str, Any] = {}
        self.count = 0

    def add(self, state: State, move: Move, text: str) -> None:
        self._game.notation.note_turn(
            self._notes, state, move, {"seat": self._game.to_act(state), "move": text}
        )
        self.count += 1

    def copy(self) -> "PublicTurns":
        twin = PublicTurns(self._game)
        twin._notes, twin.count = self._copy_of_notes(), self.count
        return twin

    def _copy_of_notes(self) -> dict[str, Any]:
        return {
            name: [dict(turn) for turn in note] if isinstance(note, list) else note
            for name, note in self._notes.items()
        }

    def write_view(self, seen: State, move_count: int) -> dict[str, Any]:
        """`seen` is the view of the seat to act. The result shares nothing with later ones."""
        own, notes = self._game.notation.write_view(seen), self._copy_of_notes()
        return {"seat": self._game.to_act(seen), **own, **notes, "move_count": move_count}
