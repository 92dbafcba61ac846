"""The fields of a Guandan position, as pieces for a form."""

import re
from collections.abc import Sequence

from paiju.games.climbing.text.cards import PASS_TEXT, as_text, say_turn
from paiju.games.errors import InputError
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.text.history import read_turns
from paiju.games.guandan.text.moves import split_play
from paiju.games.pieces import NOTHING, FieldWriter, Item, Piece, card_piece, labelled
from paiju.games.text.turns import split_turn
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import WRITTEN_CARD, read_names

_PASS = Piece(PASS_TEXT, "alone", label=say_turn(PASS_TEXT))
_ALONE = {piece.text: piece for piece in (_PASS, NOTHING)}
_BY_SEAT = ("history", "paid", "returned")


def _write_play(name: str, value: object) -> str:
    """Cards without suits, and words for types, stay as they were typed."""
    typed, meant = split_play(value)
    if typed is None:
        return PASS_TEXT
    if typed.bare or typed.wilds or typed.kind or typed.trio:
        return as_text(name, value)
    return " ".join(typed.named.elements()) + (f"={meant.strip()}" if meant else "")


class GuandanFieldWriter(FieldWriter):
    def write_items(self, name: str, value: object) -> list[str]:
        if name in _BY_SEAT:
            turns = (split_turn(turn, SEATS) for turn in read_turns({"history": value}))
            return [labelled(seat, _write_play(name, move)) for seat, move in turns]
        if name == "hands":
            hands = (read_names(name, hand) for hand in read_items(name, value))
            return [" ".join(hand.elements()) or NOTHING.text for hand in hands]
        if name == "hand" or not as_text(name, value):
            return [" ".join(read_names(name, value).elements())]
        return [_write_play(name, value)]

    def _split(self, text: str) -> Item | None:
        """What has no suit cannot be drawn, and is kept as a word."""
        if text in _ALONE:
            return [_ALONE[text]]
        try:
            split_play(text)
        except InputError:
            return None
        cards, sign, meant = text.partition("=")
        return [
            *(
                card_piece(word) if re.fullmatch(WRITTEN_CARD, word) else Piece(word, "word", label=word)
                for word in cards.split()
            ),
            *([Piece(sign + meant, "after", label=sign + meant)] if sign else []),
        ]

    def join(self, item: Sequence[Piece]) -> str:
        return " ".join(piece.text for piece in item).replace(": ", ":").replace(" =", "=")

    def marks(self, name: str) -> list[Piece]:
        return {"history": [_PASS], "hands": [NOTHING]}.get(name, self._seats() if name in _BY_SEAT else [])

    def filler(self, name: str, is_last: bool) -> Piece | None:
        return {"history": None if is_last else _PASS, "hands": NOTHING}.get(name)
