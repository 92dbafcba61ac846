"""The fields of a mahjong position, as pieces for a form."""

import re
from collections.abc import Sequence

from paiju.games.errors import InputError
from paiju.games.mahjong.basics import melds
from paiju.games.mahjong.text.hand_strings import CIRCUMSTANCES, split_hand, typed_hands
from paiju.games.mahjong.text.meld_reader import read_bracketed, read_melds
from paiju.games.mahjong.text.melds import TypedMeld
from paiju.games.mahjong.text.moves import ADDED, CONCEALED, EXPOSED, kong_named, parse_move
from paiju.games.mahjong.text.positions.split_turns import rejoined
from paiju.games.mahjong.text.spoken import SAID_ACTIONS
from paiju.games.mahjong.text.tiles import (
    WRITTEN_PIECE,
    as_text,
    read_kinds,
    write_row,
    write_tile,
    write_tiles,
)
from paiju.games.pieces import NOTHING, FieldWriter, Item, Piece, card_piece, labelled
from paiju.games.text.card_words import any_of
from paiju.games.text.messages import _, spelt
from paiju.games.text.seats import split_label
from paiju.games.text.turns import split_turn
from paiju.games.text.values import normalise_name, read_list

_KONGS = {CONCEALED: "angang", EXPOSED: "明杠", ADDED: "bugang"}
_WORDS = {word: spelt(word, said) for word, said in SAID_ACTIONS.items()}
_WORDS |= {"angang": _("concealed kong"), "明杠": _("exposed kong"), "bugang": _("added kong")}
_MARKS = {word: Piece(word, "word", label=label) for word, label in _WORDS.items()}
_MARKS |= {"c": Piece("c", "after", label=_("concealed kong")), "-": NOTHING}
_MARKS |= {"none": Piece("none", "alone", label=NOTHING.label), "f": Piece("f", "card", label=_("a flower"))}
_PLACES = {1: _("from the seat before"), 2: _("from the seat opposite"), 3: _("from the seat after")}
_TOKEN = re.compile(rf"\[[^][]+]|@\d|{any_of(_MARKS)}|{WRITTEN_PIECE.pattern}|{CIRCUMSTANCES.pattern}")
_SAME_SUIT = re.compile(r"(?<=\d)([mpsz])(?=\d\1)")


def _row(name: str, value: object) -> str:
    return write_row(read_kinds(name, value))


def _tiles(meld: TypedMeld) -> str:
    is_seen = meld.kind != melds.UNSEEN_KIND
    return write_tiles(melds.tiles_of(melds.new_meld(meld.form, meld.kind, 0))) if is_seen else ""


def _supplier(seat: int) -> Piece:
    return Piece(f"@{seat}", "after", label=_("from seat {seat}", seat=seat))


def _meld(meld: TypedMeld, in_brackets: bool = False) -> str:
    text = _tiles(meld) + "c" * (meld.form == melds.CONCEALED_KONG)
    text += "" if meld.supplier is None else f"@{meld.supplier}"
    is_bracketed = in_brackets or meld.supplier_place
    return labelled(meld.owner, f"[{text}{meld.supplier_place or ''}]" if is_bracketed else text)


def _hand(name: str, value: object) -> str:
    hand, said = split_hand(name, value), CIRCUMSTANCES.search(as_text(name, value))
    laid = "".join(_meld(read_bracketed(meld), in_brackets=True) for meld in hand.melds)
    return laid + _row(name, hand.held) + ("".join(said[0].split()) if said else "")


def _pieces(token: str) -> Item:
    if token in _MARKS:
        return [_MARKS[token]]
    if token[0] == "@":
        return [_supplier(int(token[1]))]
    if token[0] == "|":
        return [Piece(token, "after", label=_("winds and flowers"))]
    if token[0] != "[":
        return [card_piece(rank + token[-1]) for rank in token[:-1]]
    meld = read_bracketed(token)
    label = _MARKS["c"].label if meld.form == melds.CONCEALED_KONG else _("a meld")
    tiles = [write_tile(kind) for kind in read_kinds("melds", _tiles(meld))]
    return [Piece(token, "card", tiles, _PLACES.get(meld.supplier_place or 0, label))]


class MahjongFieldWriter(FieldWriter):
    def write_items(self, name: str, value: object) -> list[str]:
        seats = self.referee.seats
        if name == "history":
            return [self._turn(entry) for entry in rejoined(read_list(name, value))]
        if name == "melds":
            return self._melds(value)
        if name == "discards":
            rows = (split_label(item, seats) for item in read_list(name, value))
            return [labelled(seat, _row(name, tiles)) or NOTHING.text for seat, tiles in rows]
        if name == "hands":
            return [_hand(name, hand) or NOTHING.text for hand in typed_hands(value)]
        if name == "drawn" and normalise_name(value) == "none":
            return ["none"]
        return [_hand(name, value) if name == "hand" else _row(name, value) or NOTHING.text]

    def _turn(self, entry: object) -> str:
        seat, text = split_turn(entry, self.referee.seats)
        try:
            word, kinds = parse_move(text)
        except InputError:
            return labelled(seat, _row("history", text))
        return labelled(seat, _KONGS.get(kong_named(text) or "", word or "") + write_row(kinds))

    def _melds(self, value: object) -> list[str]:
        try:
            return [_meld(meld) for meld in read_melds(value, self.referee.seats)]
        except InputError:
            # A meld that is put together tile by tile is none until its last.
            items = read_list("melds", value)
            if all(isinstance(item, str) and self.split(item) is not None for item in items):
                return items
            raise

    def _split(self, text: str) -> Item | None:
        tokens = [found[0] for found in _TOKEN.finditer(text)]
        if "".join(tokens) != text.replace(" ", ""):
            return None
        return [piece for token in tokens for piece in _pieces(token)]

    def join(self, item: Sequence[Piece]) -> str:
        return _SAME_SUIT.sub("", "".join(piece.text for piece in item))

    def marks(self, name: str) -> list[Piece]:
        if name == "history":
            return [*self._seats(), *(_MARKS[word] for word in ("chow", "pung", "kong", "ready"))]
        if name == "melds":
            return [*self._seats(), _MARKS["c"], *map(_supplier, range(self.referee.seats))]
        others = {"discards": [*self._seats(), NOTHING], "exchanged": [NOTHING], "drawn": [_MARKS["none"]]}
        return others.get(name, [])

    def filler(self, name: str, is_last: bool) -> Piece | None:
        return NOTHING if name in ("hands", "discards") else None

    def is_by_seat(self, name: str, items: Sequence[Item]) -> bool:
        if name != "discards":
            return super().is_by_seat(name, items)
        return len(items) == self.referee.seats and all(item[0].role != "seat" for item in items)
