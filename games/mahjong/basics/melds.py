"""Up to four sets in one word, in the order made. Each has a form, its lowest kind, and who supplied it."""

from paiju.games.mahjong.basics.tiles import (
    COPIES,
    HAND_SETS,
    NOTHING,
    RUN,
    SET_SIZE,
    Kinds,
    Tiles,
    copies,
    each,
    plus,
)
from paiju.games.runtime.bits import highest_index
from paiju.games.runtime.jit import compiled

Meld = int
Melds = int

CHOW, PUNG, KONG, CONCEALED_KONG = range(1, 5)
NO_MELDS = 0

_KIND_BITS, _FORM_BITS, _SEAT_BITS = 6, 3, 2
_MELD_BITS = _KIND_BITS + _FORM_BITS + _SEAT_BITS
UNSEEN_KIND = (1 << _KIND_BITS) - 1
"""The kind of another seat's concealed kong, in a view."""


@compiled
def new_meld(form: int, kind: int, supplier: int) -> Meld:
    """`kind` is a chow's lowest. For a set that nobody supplied, any seat will do as `supplier`."""
    return (supplier << _FORM_BITS | form) << _KIND_BITS | kind


@compiled
def kind_of(meld: Meld) -> int:
    return meld & (1 << _KIND_BITS) - 1


@compiled
def form_of(meld: Meld) -> int:
    return meld >> _KIND_BITS & (1 << _FORM_BITS) - 1


@compiled
def supplier_of(meld: Meld) -> int:
    return meld >> _KIND_BITS + _FORM_BITS


@compiled
def meld_count(melds: Melds) -> int:
    return (highest_index(melds) + _MELD_BITS) // _MELD_BITS


@compiled
def sets_needed(melds: Melds) -> int:
    return HAND_SETS - meld_count(melds)


@compiled
def meld_at(melds: Melds, index: int) -> Meld:
    return melds >> index * _MELD_BITS & (1 << _MELD_BITS) - 1


@compiled
def with_meld(melds: Melds, meld: Meld) -> Melds:
    """Append a meld. `meld` may also be several melds, packed in the same way."""
    return melds | meld << meld_count(melds) * _MELD_BITS


@compiled
def with_meld_at(melds: Melds, index: int, meld: Meld) -> Melds:
    return melds ^ (meld_at(melds, index) ^ meld) << index * _MELD_BITS


@compiled
def tiles_of(meld: Meld) -> Tiles:
    kind, form = kind_of(meld), form_of(meld)
    if form == CHOW:
        return each(RUN << kind, 1)
    return NOTHING if kind == UNSEEN_KIND else copies(kind, SET_SIZE if form == PUNG else COPIES)


@compiled
def melded_tiles(melds: Melds) -> Tiles:
    tiles = NOTHING
    for index in range(meld_count(melds)):
        tiles = plus(tiles, tiles_of(meld_at(melds, index)))
    return tiles


@compiled
def count_form(melds: Melds, form: int) -> int:
    count = 0
    for index in range(meld_count(melds)):
        count += form_of(meld_at(melds, index)) == form
    return count


@compiled
def kinds_of_form(melds: Melds, form: int) -> Kinds:
    """The lowest kind of each set that has this form."""
    kinds = 0
    for index in range(meld_count(melds)):
        if form_of(meld_at(melds, index)) == form:
            kinds |= 1 << kind_of(meld_at(melds, index))
    return kinds


@compiled
def exposed_count(melds: Melds) -> int:
    return meld_count(melds) - count_form(melds, CONCEALED_KONG)


@compiled
def with_fourth(melds: Melds, kind: int) -> Melds:
    """The melds, with the pung of this kind turned into a kong."""
    for index in range(meld_count(melds)):
        meld = meld_at(melds, index)
        if form_of(meld) == PUNG and kind_of(meld) == kind:
            melds = with_meld_at(melds, index, new_meld(KONG, kind, supplier_of(meld)))
    return melds
