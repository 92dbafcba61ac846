"""What lies on the table after the turns that a player has noted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from paiju.games.errors import InputError
from paiju.games.mahjong.basics.melds import CHOW, CONCEALED_KONG, KONG, PUNG, UNSEEN_KIND
from paiju.games.mahjong.basics.rules import SEATS, Rules, next_seat
from paiju.games.mahjong.basics.tiles import FLOWER, SET_SIZE, Kinds, has
from paiju.games.mahjong.text.melds import TypedMeld, form_of_kinds
from paiju.games.mahjong.text.moves import parse_move
from paiju.games.text.seats import split_label
from paiju.games.text.turns import read_turns, replay
from paiju.games.text.values import tidy

_MOST_TURNS = 600


@dataclass
class History:
    rules: Rules
    unmeldable: Kinds
    turn: int
    """Who moves next, unless an entry names its seat."""
    offer: tuple[int, int] | None = None
    """The last discard and its seat, while nothing has followed it."""
    last_word: str | None = None
    melds: list[TypedMeld] = field(default_factory=list)
    declared: list[int] = field(default_factory=list)
    discards: list[list[int]] = field(default_factory=lambda: [[] for _ in range(SEATS)])
    laid_out: list[list[int]] = field(default_factory=lambda: [[] for _ in range(SEATS)])
    passed: list[Kinds] = field(default_factory=lambda: [0] * SEATS)

    def read(self, value: object) -> None:
        entries = _rejoined(read_turns("history", value, _MOST_TURNS))
        replay(entries, self._take, lambda number, _: f"turn {number} of the history")

    def leave_offer(self) -> None:
        if self.offer:
            tile, seat = self.offer
            self.discards[seat].append(tile)
            self._let_pass(tile)

    def _let_pass(self, tile: int) -> None:
        self.passed, self.offer = [kinds | 1 << tile for kinds in self.passed], None

    def _take(self, entry: str) -> None:
        named, text = split_label(entry, self.rules.seats)
        seat = self.turn if named is None else named
        word, kinds = parse_move(text)
        if FLOWER in kinds:
            raise InputError("flowers are no turns. Give their number as flowers.")
        if word == "pass" and not kinds:
            return
        if word in (None, "discard", "ready", "pass") and len(kinds) == 1:
            self._discard(seat, kinds[0], word == "ready")
        elif word in ("chow", "pung", "kong"):
            self._meld(seat, word, kinds, named is not None)
        else:
            raise InputError("a turn is a discard, ready with its discard, chow, pung or kong.")
        self.last_word = word

    def _discard(self, seat: int, tile: int, declares: bool) -> None:
        self.leave_offer()
        self.passed[seat] = self.passed[seat] if seat in self.declared else 0
        self.declared += [seat] * declares
        self.offer, self.turn = (tile, seat), next_seat(self.rules, seat)

    def _meld(self, seat: int, word: str, kinds: list[int], is_named: bool) -> None:
        self.turn = seat
        if word == "kong" and not (
            self.offer and self.offer[0] in kinds and not has(self.unmeldable, kinds[0])
        ):
            self.leave_offer()
            self._own_kong(seat, kinds[0] if kinds else UNSEEN_KIND)
            return
        if self.offer is None or self.offer[1] == seat or (word != "chow" and not is_named):
            raise InputError(f"a {word} follows another seat's discard. Name the seat, as in 2:{word}.")
        tile, giver = self.offer
        tiles = [*kinds, tile][:SET_SIZE] if word == "chow" else [tile, *kinds, tile, tile][:SET_SIZE]
        form = form_of_kinds(tiles)
        if tile not in tiles or form != (CHOW if word == "chow" else PUNG):
            raise InputError(
                f"that is no {word} of the last discard. Give its tiles, as in chow456m or pung555m."
            )
        self.melds.append(TypedMeld(KONG if word == "kong" else form, min(tiles), seat, giver))
        self._let_pass(tile)

    def _own_kong(self, seat: int, kind: int) -> None:
        for place, meld in enumerate(self.melds):
            if (meld.form, meld.kind, meld.owner) == (PUNG, kind, seat):
                self.melds[place] = replace(meld, form=KONG)
                return
        if has(self.unmeldable, kind):
            self.laid_out[seat].append(kind)
        else:
            self.melds.append(TypedMeld(CONCEALED_KONG, kind, seat))


def _rejoined(entries: list[object]) -> list[str]:
    """The turns as text. A list that was split at spaces has cut `chow 456m` in two, so rejoin those."""
    texts: list[str] = []
    for entry in entries:
        text = f"{entry.get('seat')}:{entry.get('move')}" if isinstance(entry, Mapping) else tidy(str(entry))
        is_cut = texts and re.search(r"(:|chow|ready|discard)$", texts[-1].lower())
        if is_cut or (texts and re.search(r"(pung|kong)$", texts[-1].lower()) and re.match(r"\d{3}", text)):
            texts[-1] += f" {text}"
        else:
            texts.append(text)
    return texts
