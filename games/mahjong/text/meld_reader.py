"""Melds as typed: `123m`, `777p@2` (from seat 2), `5555sc` (concealed), `3:111z` and `[567m,2]`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics.melds import CHOW, CONCEALED_KONG, KONG, PUNG, UNSEEN_KIND
from paiju.games.mahjong.basics.rules import SEATS
from paiju.games.mahjong.basics.tiles import COPIES, HAND_SETS, SET_SIZE
from paiju.games.mahjong.text.melds import TypedMeld, form_of_kinds
from paiju.games.mahjong.text.tiles import check_length, read_groups, read_kinds, without_outer_brackets
from paiju.games.text.card_words import any_of
from paiju.games.text.messages import _, term
from paiju.games.text.seats import read_seat
from paiju.games.text.values import read_fields, read_list, read_name, read_switch, tidy

_FORMS = {"chow": CHOW, "pung": PUNG, "kong": KONG}
_FORM_WORDS = {"chow": {CHOW}, "吃": {CHOW}, "pung": {PUNG}, "碰": {PUNG}, "明": {CHOW, PUNG, KONG}}
_FORM_WORDS |= {word: {KONG, CONCEALED_KONG} for word in ("kong", "杠", "槓")}

BRACKETED = re.compile(r"\[[^][]*]|【[^【】]*】")
_MARK = re.compile(
    rf"(?P<bracketed>{BRACKETED.pattern})|(?<!\w)(?P<owner>\d+)\s*:|@\s*(?P<supplier>\d+)"
    rf"|(?P<concealed>(?i:concealed(?: kong)?)|暗[杠槓]?)|(?P<form>(?i:{any_of(_FORM_WORDS)}))"
    r"|(?P<c>c|(?:(?<=[mpszMPSZ:])|(?<=[mpsz]\s))C(?!\s*C))"
)
_SUPPLIER_DIGIT = re.compile(r"(.*?)[\s,]*(\d)\s*", re.DOTALL)
_PLACES = 3
"""In brackets, 1 to 3 name the supplier: the seat before, opposite or after. Four more mean an added kong."""
_MOST_TILES = HAND_SETS * COPIES
_SEAT_OF_A_MELD = _("the seat of a meld")
_FIELDS = tuple(term(name, "meld") for name in ("type", "tiles", "concealed", "from", "seat"))


def read_melds(value: object, seats: int) -> list[TypedMeld]:
    """Read melds from text, or objects with `tiles` and any of `type`, `concealed`, `from` and `seat`."""
    if isinstance(value, str) and BRACKETED.search(tidy(value)):
        value = [unless_printed_list(tidy(value))]
    items, found = read_list("melds", [value] if isinstance(value, Mapping) else value), []
    for are_objects, run in groupby(items, lambda item: isinstance(item, Mapping)):
        if are_objects:
            found += [_from_object(item, seats) for item in run]
        else:
            found += _TextReader(seats).read("\n".join(_flat(item) for item in run))
    return found


def unless_printed_list(text: str) -> str:
    """Brackets around all of a text are those of a list, if they are not those of one meld."""
    if (inner := without_outer_brackets(text)) != text:
        try:
            read_bracketed(text)
        except InputError:
            return inner
    return text


def _flat(item: object) -> str:
    return " ".join(map(str, item)) if isinstance(item, list | tuple) else str(item)


def _no_meld(text: str) -> InputError:
    return InputError(
        _(
            "{text} is no meld. Write a chow as 123m, a pung as 777p, a kong as 5555s, and a "
            "concealed kong as 5555sc.",
            text=quote(" ".join(text.split())),
        )
    )


class _TextReader:
    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._melds: list[TypedMeld] = []
        self._owner: int | None = None
        self._is_concealed = False
        """These two are for the next meld."""

    def read(self, typed: str) -> list[TypedMeld]:
        check_length("melds", typed)
        text, place, words = tidy(typed), 0, []
        for mark in _MARK.finditer(text):
            self._take_tiles(text[place : mark.start()])
            place = mark.end()
            if mark["form"]:
                words.append((_FORM_WORDS[mark["form"].lower()], len(self._melds)))
            else:
                self._take_mark(mark, text[place:])
        self._take_tiles(text[place:])
        self._end_unseen_kong()
        # A word may stand before its meld or after it.
        fits = (
            any(meld.form in forms for meld in self._melds[max(at - 1, 0) : at + 1]) for forms, at in words
        )
        if self._owner is not None or self._is_concealed or not all(fits):
            raise _no_meld(text)
        return self._melds

    def _take_mark(self, mark: re.Match[str], rest: str) -> None:
        if mark["bracketed"]:
            meld = read_bracketed(mark["bracketed"])
            self._owner = self._owner if meld.owner is None else meld.owner
            for seat in {meld.owner, meld.supplier} - {None}:
                read_seat(_SEAT_OF_A_MELD, seat, self._seats)
            self._add([meld])
        elif mark["owner"]:
            self._end_unseen_kong()
            self._owner = read_seat(_SEAT_OF_A_MELD, mark["owner"], self._seats)
        elif mark["supplier"]:
            if not self._melds or self._melds[-1].supplier is not None:
                raise _no_meld(mark[0])
            supplier = read_seat(_SEAT_OF_A_MELD, mark["supplier"], self._seats)
            self._melds[-1] = replace(self._melds[-1], supplier=supplier)
        elif self._follows_its_kong(bool(mark["c"]), rest):
            self._melds[-1] = replace(self._melds[-1], form=CONCEALED_KONG)
        else:
            self._is_concealed = True
            if mark["c"] and not re.match(r"\S", rest):
                self._end_unseen_kong()

    def _follows_its_kong(self, is_letter: bool, rest: str) -> bool:
        has_kong = self._owner is None and bool(self._melds) and self._melds[-1].form == KONG
        return has_kong and (is_letter or not re.match(r" *[\w\[]", rest))

    def _end_unseen_kong(self) -> None:
        if self._is_concealed and self._owner is not None:
            self._add([TypedMeld(KONG, UNSEEN_KIND)])

    def _take_tiles(self, text: str) -> None:
        """Where words or lines hold whole sets they show where a set ends, which 111m 123m 4444m needs."""
        kinds: list[int] = []
        for line in re.split(r"[\n;/|]", text):
            groups = read_groups("melds", line)
            for number, group in enumerate(groups, 1):
                kinds += group
                is_end = len(group) >= SET_SIZE or (
                    number == len(groups) and sum(map(len, groups)) >= SET_SIZE
                )
                if is_end and (sets := _sets_in(kinds)):
                    self._add(sets)
                    kinds = []
        if (sets := _sets_in(kinds)) is None:
            raise _no_meld(text)
        self._add(sets)

    def _add(self, sets: list[TypedMeld]) -> None:
        if not sets:
            return
        if self._is_concealed:
            if sets[0].form not in (KONG, CONCEALED_KONG):
                raise InputError(
                    _("only a kong can be concealed, as in 5555sc. A held set belongs in the hand.")
                )
            sets[0] = replace(sets[0], form=CONCEALED_KONG)
        self._melds += [replace(meld, owner=self._owner) for meld in sets]
        self._owner, self._is_concealed = None, False


def _sets_in(kinds: list[int]) -> list[TypedMeld] | None:
    if not kinds:
        return []
    for count in (COPIES, SET_SIZE) if len(kinds) <= _MOST_TILES else ():
        form = form_of_kinds(kinds[:count]) if len(kinds) >= count else None
        if form and (rest := _sets_in(kinds[count:])) is not None:
            return [TypedMeld(form, min(kinds[:count])), *rest]
    return None


def read_bracketed(text: str) -> TypedMeld:
    """Three tiles are exposed, and four are concealed unless a digit names their supplier."""
    inner = text[1:-1]
    if re.search("[@c]", inner) and len(marked := _TextReader(SEATS).read(inner)) == 1:
        return marked[0]
    with suppress(InputError):
        kinds = read_kinds("melds", inner)
        if form := form_of_kinds(kinds):
            return TypedMeld(CONCEALED_KONG if form == KONG else form, min(kinds))
    found = _SUPPLIER_DIGIT.fullmatch(inner)
    kinds = read_kinds("melds", found[1] if found else inner)
    if not found or not (form := form_of_kinds(kinds)):
        raise InputError(
            _(
                "{text} is no meld. Brackets hold one chow, pung or kong, as in [123m] or [EEEE,2]. "
                "Leave the held tiles outside them.",
                text=quote(text),
            )
        )
    is_added, place = divmod(int(found[2]), _PLACES + 1)
    if form == KONG and not is_added and not place:
        return TypedMeld(CONCEALED_KONG, kinds[0])
    if not place or is_added > (form == KONG):
        raise InputError(
            _(
                "the digit in {text} must be 1, 2 or 3; or 5, 6 or 7 for a kong that was added.",
                text=quote(text),
            )
        )
    # In a chow the digit only says which of its tiles was claimed.
    return TypedMeld(form, min(kinds), supplier_place=None if form == CHOW else place)


def _from_object(item: object, seats: int) -> TypedMeld:
    fields = read_fields(_("field of a meld"), item, _FIELDS)
    kinds = read_kinds(_("the tiles of a meld"), fields.get("tiles", ""))
    form = form_of_kinds(kinds)
    is_concealed = read_switch(term("concealed", "meld"), fields.get("concealed", False))
    named = _FORMS[read_name(_("type of meld"), fields["type"], _FORMS)] if "type" in fields else form
    if form is None or form != named or (is_concealed and form != KONG):
        raise InputError(
            _(
                "{item} is no meld. A chow or a pung has three tiles, a kong has four, and only a kong "
                "can be concealed.",
                item=quote(item),
            )
        )
    owner, supplier = (
        read_seat(term(name, "meld"), fields[name], seats) if name in fields else None
        for name in ("seat", "from")
    )
    return TypedMeld(CONCEALED_KONG if is_concealed else form, min(kinds), owner, supplier)
