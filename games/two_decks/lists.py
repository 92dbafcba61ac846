"""Lists of plays or hands whose cards have spaces between them, as people type them."""

import re
from collections.abc import Mapping
from typing import Any

from paiju.games.text.turns import read_turns
from paiju.games.text.values import read_list, tidy

_USUAL_LIMIT = 200
_MARKS = re.compile(r"[;/|\n]|[,、]")
_SEAT_WORD = re.compile(r"^seat\s*(?=\d+\s*:)", re.IGNORECASE)
_BEFORE_SEAT = re.compile(r"(?<!seat)\s+(?=(?:seat\s*)?\d\s*:)", re.IGNORECASE)


def read_items(name: str, value: object, most: int = _USUAL_LIMIT) -> list[Any]:
    """Spaces stand between cards, so in text only marks and labels such as `1:` can part the items.

    In a list an item may be empty, as a hand can be.
    """
    if isinstance(value, Mapping):
        return [value]
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = _undo_shell_splitting([tidy(item) for item in value])
    if isinstance(value, str):
        value = read_list(name, value) if _MARKS.search(tidy(value)) else _BEFORE_SEAT.split(tidy(value))
        value = [item for item in value if item]
    return read_turns(name, value, most)


def _undo_shell_splitting(items: list[str]) -> list[str] | str:
    """A shell splits `AS AS, 3S 4S` at the spaces, and leaves the comma on a card."""
    has_marks = any(_MARKS.fullmatch(end) for item in items for end in (item[:1], item[-1:]))
    return " ".join(items) if has_marks or any(item.endswith(":") for item in items) else items


def without_seat_word(item: object) -> object:
    """`seat 1: AS` as `1: AS`."""
    return _SEAT_WORD.sub("", tidy(item)) if isinstance(item, str) else item
