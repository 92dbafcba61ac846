"""A game's moves and states as text and JSON values."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from paiju.games.errors import IllegalMoveError
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.referee import Part
from paiju.games.text.messages import _, term
from paiju.games.text.values import Fields


@dataclass(frozen=True)
class Turn:
    """One move in a line of play."""

    seat: int
    move: str
    remark: str = ""
    """Why a legal move did not do what it set out to, as when a throw fails."""


class Notation(Part):
    def read_move(self, view: State, text: object) -> Move:
        """The legal move that the text names. Raises InputError, and changes nothing, otherwise."""
        if self.referee.to_act(view) == NOBODY:
            raise IllegalMoveError("wrong_phase", _("the game is over, so no move can follow."))
        return self._read_move(view, text)

    @abstractmethod
    def _read_move(self, view: State, text: object) -> Move: ...

    @abstractmethod
    def write_move(self, view: State, move: Move) -> str:
        """Text that `read_move` reads back as the same move."""

    def say(self, text: str) -> str:
        """Any text that this game writes, as a message whose Chinese has the cards as players write them."""
        return term(text)

    def remark(self, state: State, move: Move) -> str:
        """For `Turn.remark`. It gives away nothing that the move itself does not."""
        return ""

    def write_turn(self, state: State, move: Move) -> Turn:
        return Turn(self.referee.to_act(state), self.write_move(state, move), self.remark(state, move))

    def write_line(self, state: State, moves: list[Move]) -> list[Turn]:
        line = []
        for move in moves:
            line.append(self.write_turn(state, move))
            state = self.referee.after(state, move)
        return line

    @abstractmethod
    def write_state(self, state: State) -> dict[str, Any]:
        """The cards of every seat and the other facts of a state, as JSON values."""

    def dealt_hands(self, start: State) -> list[str]:
        """Each seat's cards in a new game, with those that it is yet to get."""
        hands: list[str] = self.write_state(start)["hands"]
        return hands

    @abstractmethod
    def write_view(self, view: State) -> dict[str, Any]:
        """What the seat to act knows, as JSON values for a bot. Lists that `note_turn` fills are empty."""

    @abstractmethod
    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        """Add what every seat sees of a move to `notes`, which then go over the fields of `write_view`.

        `turn` has the move's `seat` and its text as `move`.
        """

    def write_outlook(self, outlook: Fields) -> tuple[list[Sequence[object]], list[str]]:
        """That of `Insights.outlook` for people: the rows of a table, and the lines below it."""
        return [], []

    def write_score(self, answer: Fields) -> tuple[list[Sequence[object]], list[str]]:
        """An answer of the operation `score` for people: the rows of a table, and the lines below it."""
        said = {name: self.say(value) if isinstance(value, str) else value for name, value in answer.items()}
        return [], [_("{name}: {value}", name=term(name), value=value) for name, value in said.items()]
