"""Melds as they were typed: checked and packed for a state, and written back as text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from paiju.games.errors import InputError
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
from paiju.games.mahjong.basics.rules import SEATS, Rules, next_seat, seat_before
from paiju.games.mahjong.basics.tiles import CHOW_STARTS, COPIES, FLOWER, HAND_SETS, SET_SIZE, has
from paiju.games.mahjong.text.tiles import say_tiles, write_tiles
from paiju.games.text.messages import _

_BEFORE, _OPPOSITE, _AFTER = range(1, SEATS)


@dataclass(frozen=True)
class TypedMeld:
    form: int
    kind: int
    owner: int | None = None
    supplier: int | None = None
    supplier_place: int | None = None
    """Where the supplier sits, seen from the owner."""


def form_of_kinds(kinds: list[int]) -> int | None:
    if not kinds or FLOWER in kinds:
        return None
    if len(set(kinds)) == 1:
        return {SET_SIZE: PUNG, COPIES: KONG}.get(len(kinds))
    lowest = min(kinds)
    return CHOW if has(CHOW_STARTS, lowest) and sorted(kinds) == [lowest, lowest + 1, lowest + 2] else None


def packed(rules: Rules, typed: Iterable[TypedMeld], owner: int) -> Melds:
    """Pack one seat's melds into a word. Where a meld's supplier is not known, its owner stands in."""
    result = NO_MELDS
    for meld in typed:
        if melds.meld_count(result) == HAND_SETS:
            raise InputError(
                _("seat {seat} has more than {most} melds. Take some out.", seat=owner, most=HAND_SETS)
            )
        if meld.owner not in (None, owner):
            raise InputError(
                _(
                    "a meld is marked as seat {marked}'s. Give only those of seat {seat}.",
                    marked=meld.owner,
                    seat=owner,
                )
            )
        result = melds.with_meld(result, melds.new_meld(meld.form, meld.kind, _supplier(rules, meld, owner)))
    return result


def _supplier(rules: Rules, meld: TypedMeld, owner: int) -> int:
    before = seat_before(rules, owner)
    tiles = say_tiles(write_tiles(melds.tiles_of(melds.new_meld(meld.form, meld.kind, 0))))
    supplier = _seat_at(rules, owner, meld.supplier_place) if meld.supplier_place else meld.supplier
    if meld.supplier not in (None, supplier):
        raise InputError(_("{tiles} is given two suppliers. Keep one.", tiles=tiles))
    if supplier is None:
        return before if meld.form == CHOW else owner
    if meld.form == CHOW and supplier != before:
        raise InputError(
            _(
                "seat {owner} can chow only from seat {before}, so {tiles} cannot be from seat "
                "{supplier}. Check the seats, or leave out the supplier.",
                owner=owner,
                before=before,
                tiles=tiles,
                supplier=supplier,
            )
        )
    if meld.form == CONCEALED_KONG and supplier != owner:
        raise InputError(
            _("nobody supplies a concealed kong. Leave out the supplier of {tiles}.", tiles=tiles)
        )
    if meld.form != CONCEALED_KONG and supplier == owner:
        raise InputError(
            _(
                "seat {owner} cannot have claimed {tiles} from itself. Name the seat that discarded it.",
                owner=owner,
                tiles=tiles,
            )
        )
    return supplier


def _seat_at(rules: Rules, owner: int, place: int) -> int:
    if place == _OPPOSITE and rules.seats == SEATS - 1:
        raise InputError(_("with three players nobody sits opposite. Give the meld's supplier as 1 or 3."))
    if place == _OPPOSITE:
        return (owner + rules.seats // 2) % rules.seats
    return seat_before(rules, owner) if place == _BEFORE else next_seat(rules, owner)


def merged(listed: Iterable[TypedMeld], made: Melds, owner: int) -> list[TypedMeld]:
    """One seat's melds: those that are listed and those that its turns have made. Some may be both."""
    result, unmatched = list(listed), each_meld(made)
    for place, meld in enumerate(result):
        if (same := next((each for each in unmatched if _is_same(meld, each, owner)), None)) is not None:
            unmatched.remove(same)
            noted = _as_typed(same, owner)
            result[place] = noted if noted.supplier is not None else replace(meld, form=noted.form)
    return result + [_as_typed(meld, owner) for meld in unmatched]


def _is_same(typed: TypedMeld, meld: Meld, owner: int) -> bool:
    noted = _as_typed(meld, owner)
    if CONCEALED_KONG in (typed.form, noted.form):
        return typed.form == noted.form and (
            typed.kind == noted.kind or UNSEEN_KIND in (typed.kind, noted.kind)
        )
    is_same_set = typed.kind == noted.kind and (
        typed.form == noted.form or (typed.form, noted.form) == (PUNG, KONG)
    )
    return is_same_set and (None in (typed.supplier, noted.supplier) or typed.supplier == noted.supplier)


def _as_typed(meld: Meld, owner: int) -> TypedMeld:
    supplier = melds.supplier_of(meld)
    return TypedMeld(melds.form_of(meld), melds.kind_of(meld), owner, None if supplier == owner else supplier)


def each_meld(packed_melds: Melds) -> list[Meld]:
    return [melds.meld_at(int(packed_melds), index) for index in range(melds.meld_count(int(packed_melds)))]


def write_meld(meld: Meld, owner: int) -> str:
    tiles, supplier = write_tiles(melds.tiles_of(meld)), melds.supplier_of(meld)
    if melds.form_of(meld) == CONCEALED_KONG:
        return f"{owner}:{tiles}c"
    return f"{owner}:{tiles}" + ("" if supplier == owner else f"@{supplier}")
