"""The cards in a position's fields as pieces, which a form can draw, add and take out."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from paiju.games.referee import Part
from paiju.games.text.messages import _


@dataclass(frozen=True)
class Piece:
    """A card, or a mark beside cards."""

    text: str
    role: Literal["card", "seat", "word", "alone", "after"]
    """A seat starts an item, and a word may follow. Other marks stand `alone`, or `after` the cards."""
    cards: list[str] = field(default_factory=list)
    label: str = ""


Item = list[Piece]
"""One entry of a list, such as a turn; or all of a field that is no list."""

NOTHING = Piece("-", "alone", label=_("no cards"))


def card_piece(name: str) -> Piece:
    return Piece(name, "card", [name])


def seat_piece(seat: int) -> Piece:
    return Piece(f"{seat}:", "seat", label=_("Seat {seat}", seat=seat))


def labelled(seat: int | None, text: str) -> str:
    return text if seat is None else f"{seat}:{text}"


class FieldWriter(Part):
    """Writes what the game's readers make of a field. The field need not be complete, nor legal."""

    @abstractmethod
    def write_items(self, name: str, value: object) -> list[str]:
        """Each item in the game's own spelling. Raises InputError if the value cannot be read."""

    def split(self, text: str) -> Item | None:
        """The pieces of text in the game's own spelling, and None for any other text."""
        label = re.match(r"(\d): ?", text)
        pieces = self._split(text[label.end() :] if label else text)
        return [seat_piece(int(label[1])), *pieces] if label and pieces is not None else pieces

    @abstractmethod
    def _split(self, text: str) -> Item | None: ...

    @abstractmethod
    def join(self, item: Sequence[Piece]) -> str: ...

    def marks(self, name: str) -> list[Piece]:
        """What a field may hold beside cards."""
        return []

    def filler(self, name: str, is_last: bool) -> Piece | None:
        """What stands for an item without cards, in a list where an item's place tells its seat."""
        return None

    def is_by_seat(self, name: str, items: Sequence[Item]) -> bool:
        """Whether the items are those of seat 0, seat 1 and so on, though they do not say so."""
        return name == self.referee.spec.open_fields[0].name

    def _seats(self) -> list[Piece]:
        return [seat_piece(seat) for seat in range(self.referee.seats)]
