"""Each seat's discards on the table, from the field `discards` and from the history."""

from collections import Counter
from itertools import chain

from paiju.games.mahjong.text.tiles import read_kinds
from paiju.games.text.messages import _
from paiju.games.text.notices import notify
from paiju.games.text.seats import split_label
from paiju.games.text.values import read_list

Rows = list[list[int]]
"""Kinds, for each seat."""


def read_discards(value: object, own_seat: int, noted: Rows) -> Rows:
    """Those that are given include the history's, which are `noted`, or else they came before them."""
    items, seats = read_list("discards", value), len(noted)
    entries = [split_label(item, seats) for item in items]
    if any(label is not None for label, _tiles in entries):
        given: Rows = [[] for _row in noted]
        seat = own_seat
        for label, tiles in entries:
            seat = seat if label is None else label
            given[seat] += read_kinds("discards", tiles)
    elif len(items) == seats:
        given = [read_kinds("discards", item) for item in items]
    else:
        return _shared_out(read_kinds("discards", [str(item) for item in items]), noted)
    if all(Counter(later) <= Counter(row) for row, later in zip(given, noted, strict=True)):
        return given
    return _before(given, noted)


def _shared_out(kinds: list[int], noted: Rows) -> Rows:
    """Whose these are is not known."""
    has_noted = Counter(chain(*noted)) <= Counter(kinds)
    for kind in chain(*noted) if has_noted else ():
        kinds.remove(kind)
    rows = [kinds[seat :: len(noted)] for seat in range(len(noted))]
    return _joined(rows, noted) if has_noted else _before(rows, noted)


def _before(earlier: Rows, noted: Rows) -> Rows:
    if any(earlier):
        notify(
            _("the discards lack some of the history's, so all of them were taken to have come before it.")
        )
    return _joined(earlier, noted)


def _joined(earlier: Rows, later: Rows) -> Rows:
    return [first + second for first, second in zip(earlier, later, strict=True)]
