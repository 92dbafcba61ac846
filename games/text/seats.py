"""Seats, as people give them: by their numbers from 0."""

import re

from paiju.games.errors import quote
from paiju.games.text.messages import _
from paiju.games.text.values import Fields, read_int, read_list

_LABELLED = re.compile(r"(\d+)\s*:\s*(.*)", re.DOTALL)


def read_seat(name: str, value: object, seats: int) -> int:
    return read_int(name, value, 0, seats - 1)


def seat_field(fields: Fields, name: str, default: int, seats: int) -> int:
    return read_seat(name, fields.get(name, default), seats)


def read_seats(name: str, value: object, seats: int) -> list[int]:
    """A list of seats, without repeats."""
    return list(dict.fromkeys(read_seat(name, seat, seats) for seat in read_list(name, value)))


def split_label(item: object, seats: int) -> tuple[int | None, object]:
    """The seat of an entry that starts with one, as `1:AS` does, and the rest of the entry."""
    if isinstance(item, str) and (found := _LABELLED.fullmatch(item)):
        return read_seat(_("the seat in {item}", item=quote(item)), found[1], seats), found[2]
    return None, item
