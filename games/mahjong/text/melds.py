"""Melds as text, such as `123m`, `777p@2` (from seat 2), `5555sc` (concealed) and `3:111z` (of seat 3)."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics import melds
from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    KONG,
    NO_MELDS,
    PUNG,
    UNSEEN_KIND,
    Meld,
    Melds,
)
from paiju.games.mahjong.basics.rules import Rules, seat_before
from paiju.games.mahjong.basics.tiles import CHOW_STARTS, COPIES, FLOWER, HAND_SETS, SET_SIZE, has
from paiju.games.mahjong.text.tiles import read_kinds, write_tiles
from paiju.games.text.seats import read_seat
from paiju.games.text.values import read_fields, read_list, read_name, read_switch, tidy

_FORMS = {"chow": CHOW, "pung": PUNG, "kong": KONG}
_CONCEALED = re.compile(r"concealed|暗[杠槓]?|c")
_FORM_WORDS = re.compile(r"chow|pung|kong|[吃碰明杠槓]")
_OWNER, _SUPPLIER = re.compile(r"^(\d+)\s*:"), re.compile(r"@\s*(\d+)")
_GLUED = re.compile(r"\s*([:@])\s*|(concealed|暗[杠槓]?)\s+(?=\d+[mpsz])")
_MOST_TILES = HAND_SETS * COPIES


@dataclass(frozen=True)
class TypedMeld:
    form: int
    kind: int
    owner: int | None = None
    supplier: int | None = None


def read_melds(value: object, seats: int) -> list[TypedMeld]:
    """Read melds from text, or objects with `tiles` and any of `type`, `concealed`, `from` and `seat`."""
    items = read_list("melds", [value] if isinstance(value, Mapping) else value)
    return [
        meld
        for item in _regrouped(items)
        for meld in (_from_object(item, seats) if isinstance(item, Mapping) else _from_text(item, seats))
    ]


def _regrouped(items: Iterable[object]) -> Iterator[object]:
    """Spaces may lie within a meld, so text is cut only after a mark, and around a meld with an owner."""
    text = ""
    for item in items:
        if isinstance(item, Mapping):
            yield from (text, item)
            text = ""
            continue
        for part in _GLUED.sub(r"\1\2", tidy(str(item)).lower()).split():
            if _OWNER.match(part):
                yield text
                text = ""
            text = f"{text} {part}".strip()
            bare = _FORM_WORDS.sub("", text)
            is_marked = _SUPPLIER.search(bare) or _CONCEALED.search(bare)
            if is_marked or (
                _OWNER.match(bare) and len(read_kinds("melds", _OWNER.sub("", bare))) >= SET_SIZE
            ):
                yield text
                text = ""
    yield text


def _seat(name: str, value: object, seats: int) -> int | None:
    return None if value is None else read_seat(name, value, seats)


def _from_text(item: object, seats: int) -> list[TypedMeld]:
    text = _FORM_WORDS.sub("", str(item))
    owner, supplier = (
        _seat("the seat of a meld", found[1], seats) if (found := mark.search(text)) else None
        for mark in (_OWNER, _SUPPLIER)
    )
    is_concealed = _CONCEALED.search(text) is not None
    kinds = read_kinds("melds", _CONCEALED.sub("", _SUPPLIER.sub("", _OWNER.sub("", text))))
    if is_concealed and not kinds and owner is not None:
        return [TypedMeld(CONCEALED_KONG, UNSEEN_KIND, owner)]
    found_sets = _sets_in(kinds) if len(kinds) <= _MOST_TILES else None
    if found_sets is None or (is_concealed and [meld.form for meld in found_sets[-1:]] != [KONG]):
        raise InputError(
            f"{quote(item)} is no meld. Write a chow as 123m, a pung as 777p, a kong as 5555s, "
            "and a concealed kong as 5555sc."
        )
    for last in found_sets[-1:]:
        found_sets[-1] = replace(last, form=CONCEALED_KONG if is_concealed else last.form, supplier=supplier)
    return [replace(meld, owner=owner) for meld in found_sets]


def _sets_in(kinds: list[int]) -> list[TypedMeld] | None:
    if not kinds:
        return []
    for count in (COPIES, SET_SIZE):
        form, rest = form_of_kinds(kinds[:count]), _sets_in(kinds[count:])
        if form and rest is not None and len(kinds) >= count:
            return [TypedMeld(form, min(kinds[:count])), *rest]
    return None


def form_of_kinds(kinds: list[int]) -> int | None:
    if not kinds or FLOWER in kinds:
        return None
    if len(set(kinds)) == 1:
        return {SET_SIZE: PUNG, COPIES: KONG}.get(len(kinds))
    lowest = min(kinds)
    return CHOW if has(CHOW_STARTS, lowest) and sorted(kinds) == [lowest, lowest + 1, lowest + 2] else None


def _from_object(item: object, seats: int) -> list[TypedMeld]:
    fields = read_fields("field of a meld", item, ("type", "tiles", "concealed", "from", "seat"))
    kinds = read_kinds("the tiles of a meld", fields.get("tiles", ""))
    form, is_concealed = form_of_kinds(kinds), read_switch("concealed", fields.get("concealed", False))
    named = _FORMS[read_name("type of meld", fields["type"], _FORMS)] if "type" in fields else form
    if form is None or form != named or (is_concealed and form != KONG):
        raise InputError(
            f"{quote(item)} is no meld. A chow or a pung has three tiles, a kong has four, "
            "and only a kong can be concealed."
        )
    owner, supplier = (_seat(name, fields.get(name), seats) for name in ("seat", "from"))
    return [TypedMeld(CONCEALED_KONG if is_concealed else form, min(kinds), owner, supplier)]


def packed(rules: Rules, typed: Iterable[TypedMeld], owner: int) -> Melds:
    """Pack one seat's melds into a word. Where a meld's supplier is not known, its owner stands in."""
    result = NO_MELDS
    for meld in typed:
        if melds.meld_count(result) == HAND_SETS:
            raise InputError(f"seat {owner} has more than {HAND_SETS} melds. Take some out.")
        supplier = owner if meld.supplier is None or meld.form == CONCEALED_KONG else meld.supplier
        supplier = seat_before(rules, owner) if meld.form == CHOW and meld.supplier is None else supplier
        result = melds.with_meld(result, melds.new_meld(meld.form, meld.kind, supplier))
    return result


def each_meld(packed_melds: Melds) -> list[Meld]:
    return [melds.meld_at(int(packed_melds), index) for index in range(melds.meld_count(int(packed_melds)))]


def write_meld(meld: Meld, owner: int) -> str:
    tiles, supplier = write_tiles(melds.tiles_of(meld)), melds.supplier_of(meld)
    if melds.form_of(meld) == CONCEALED_KONG:
        return f"{owner}:{tiles}c"
    return f"{owner}:{tiles}" + ("" if supplier == owner else f"@{supplier}")
