"""Reading what players type of a game: positions, their notes, and given deals."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.pieces import FieldWriter
from paiju.games.referee import Part
from paiju.games.spec import read_given
from paiju.games.text.messages import _, term
from paiju.games.text.values import Fields, is_blank, read_fields

NotedTurns = Sequence[tuple[int, str]]
"""Each turn's seat and text, as notes list them: perhaps without the passes."""


class NotedDeal(NamedTuple):
    """How a record starts, for notes that show every hand."""

    options: dict[str, Any]
    cards: dict[str, Any]
    turns: NotedTurns
    """Those that must come before the first of the notes."""


class Reader(Part):
    derived_fields: Collection[str] = ()
    """What a written view has beside the position fields. They follow from those, and so are only checked."""
    field_writer: type[FieldWriter]
    """What writes the fields that hold cards back as they were read."""

    def clarify(self, fields: Fields) -> Fields:
        """The fields, with what one of them settles about the spelling of another made plain."""
        return fields

    @abstractmethod
    def read_view(self, fields: Fields, trail: Trail) -> State:
        """The view that the fields describe. The turns that they give go into `trail`."""

    @abstractmethod
    def read_open_state(self, fields: Fields) -> State:
        """The state that the fields of an open-hand position describe."""

    def read_own_game(self, given: Fields) -> tuple[Trail, list[int]]:
        """The turns of a game from one player's notes, and the places of those with that player's view."""
        fields = read_given(_("field of a player's notes"), given, self.referee.spec.notes_fields)
        return self._read_own_game(self.clarify(fields))

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        raise InputError(
            _(
                "a game of {game} can be reviewed only from its record. Give that file.",
                game=term(self.referee.spec.name),
            )
        )

    def turn_of_role(self, moves: Sequence[str]) -> int | None:
        """The place of a noted turn that must be the landlord's, the banker's or the dealer's."""
        return 0 if moves else None

    def sort_turns(self, turns: NotedTurns) -> dict[str, Any]:
        """As the fields of a player's notes."""
        return {"history": [f"{seat}:{move}" for seat, move in turns]}

    def deal_of_notes(self, fields: Fields, hands: Sequence[str], turns: NotedTurns) -> NotedDeal | None:
        """None in a game of which the hands and the turns do not tell enough for a record."""
        return None

    def read_deal(self, given: object) -> dict[str, Any]:
        """The cards of one deal, checked and written in one way."""
        fields = read_fields(_("field of a deal"), given, self.referee.spec.deal_fields)
        return self._read_deal(
            self.clarify({name: value for name, value in fields.items() if not is_blank(value)})
        )

    @abstractmethod
    def _read_deal(self, fields: Fields) -> dict[str, Any]: ...

    @abstractmethod
    def stack(self, state: State, cards: Fields) -> None:
        """Put these cards in place of those of a new game."""
