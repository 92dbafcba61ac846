"""The fields of a climbing game's position, as pieces for a form."""

import re
from collections.abc import Sequence

from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.cards import PASS_TEXT, as_letters, as_text, count_letters, is_pass, say_turn
from paiju.games.pieces import NOTHING, FieldWriter, Item, Piece, card_piece, labelled
from paiju.games.text.messages import _
from paiju.games.text.turns import split_turn
from paiju.games.text.values import read_list

_PASS = Piece(PASS_TEXT, "alone", label=say_turn(PASS_TEXT))
_ALONE = {piece.text: piece for piece in (_PASS, NOTHING)}
_BETWEEN = {"+": Piece("+", "word", label="+"), "=": Piece("=", "word", label=_("played as"))}
_RUN = re.compile(r"[^+=]+")


class ClimbingFieldWriter(FieldWriter):
    rules: ClimbingRules

    def write_items(self, name: str, value: object) -> list[str]:
        if name == "history":
            turns = (split_turn(turn, self.referee.seats) for turn in read_list(name, value))
            return [labelled(seat, self._play(name, move)) for seat, move in turns]
        if name == "hands":
            hands = (as_text(name, hand) for hand in read_list(name, value))
            return [self._cards(name, hand) or NOTHING.text for hand in hands]
        return [self._play(name, value) if name == "last" else self._cards(name, as_text(name, value))]

    def _play(self, name: str, value: object) -> str:
        text = as_text(name, value)
        return PASS_TEXT if is_pass(text) else self._in_order(name, as_letters(self.rules, text, True), text)

    def _cards(self, name: str, text: str) -> str:
        letters = as_letters(self.rules, text).replace("+", " ")
        count_letters(self.rules, name, letters, text, are_real=False)
        return self._in_order(name, letters, text)

    def _in_order(self, name: str, letters: str, typed: str) -> str:
        for run in _RUN.findall(letters):
            count_letters(self.rules, name, run, typed, are_real=False)
        return self._sorted("".join(letters.split()))

    def _sorted(self, letters: str) -> str:
        """A joker must not come before a jack, since BJ is also a joker's name."""
        return _RUN.sub(lambda run: "".join(sorted(run[0], key=self.rules.letters.index)), letters)

    def _split(self, text: str) -> Item | None:
        if text in _ALONE:
            return [_ALONE[text]]
        if not set(text) <= {*self.rules.letters, *_BETWEEN}:
            return None
        return [_BETWEEN.get(letter) or card_piece(letter) for letter in text]

    def join(self, item: Sequence[Piece]) -> str:
        start = "".join(piece.text for piece in item if piece.role in ("seat", "alone"))
        return start + self._sorted("".join(piece.text for piece in item if piece.role in ("card", "word")))

    def marks(self, name: str) -> list[Piece]:
        return {"history": [_PASS], "hands": [NOTHING]}.get(name, [])

    def filler(self, name: str, is_last: bool) -> Piece | None:
        return {"history": None if is_last else _PASS, "hands": NOTHING}.get(name)
