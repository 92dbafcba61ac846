"""The fields of a Shengji position, as pieces for a form."""

import re
from collections.abc import Sequence

from paiju.games.pieces import FieldWriter, Item, Piece, card_piece, labelled
from paiju.games.shengji.text.lists import Play, read_by_seat, read_history, read_trick, split_seat
from paiju.games.text.messages import _
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import Names, read_names

_CARD = re.compile("[2-9TJQKA][SHCD]|[BR]")
_FAILED = Piece("=", "word", label=_("failed, and led"))


def _cards(names: Names) -> str:
    return " ".join(names.elements())


def _play(play: Play) -> str:
    failed = "" if play.tried == play.played else f"{_cards(play.tried)} = "
    return labelled(play.seat, failed + _cards(play.played))


class ShengjiFieldWriter(FieldWriter):
    def write_items(self, name: str, value: object) -> list[str]:
        if name == "history":
            return [_play(play) for play in read_history({name: value})]
        if name in ("plays", "lead"):
            return [_play(play) for play in read_trick({name: value})]
        if name in ("standing", "declarations"):
            shown = read_by_seat(name, value, "1:2H2H")
            return [labelled(seat, _cards(read_names(name, cards))) for seat, cards in shown]
        if name == "hands":
            # With its seat, a hand that is empty keeps its place.
            hands = enumerate(split_seat(name, item) for item in read_items(name, value))
            return [
                labelled(place if seat is None else seat, _cards(read_names(name, cards)))
                for place, (seat, cards) in hands
            ]
        return [_cards(read_names(name, value))]

    def _split(self, text: str) -> Item | None:
        words = text.replace("=", " = ").split()
        if not all(word == _FAILED.text or _CARD.fullmatch(word) for word in words):
            return None
        return [_FAILED if word == _FAILED.text else card_piece(word) for word in words]

    def join(self, item: Sequence[Piece]) -> str:
        return " ".join(piece.text for piece in item).replace(": ", ":")

    def marks(self, name: str) -> list[Piece]:
        return self._seats() if name in ("history", "plays", "standing", "declarations") else []
