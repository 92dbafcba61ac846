"""Turns that a shell or a list has split at their spaces, such as `1:chow` and `456m`."""

import re
from typing import NamedTuple

from paiju.games.errors import InputError
from paiju.games.mahjong.text.moves import parse_move
from paiju.games.text.seats import split_label
from paiju.games.text.values import tidy

_LABEL = r"(?:\d+\s*:\s*)"
_NEEDS_TILES = re.compile(
    f"{_LABEL}|{_LABEL}?(?:chow|chi|吃|ready|discard|play|打牌?|[报報]?[听聽]|听牌打?)", re.IGNORECASE
)
_MAY_HAVE_TILES = re.compile(f"{_LABEL}?(?:pung|peng|pong|kong|[a-z]*gang|碰|.?[杠槓])", re.IGNORECASE)


class CutMeld(NamedTuple):
    """A pung or a kong with no tiles, and then a lone tile, which may be its own or the next discard."""

    word: str
    tile: int
    is_one: bool | None
    """Whether the two are one turn, if the seat of the entry after them shows that."""


def rejoined(entries: list[object]) -> list[object]:
    """With the halves put together where there can be no doubt."""
    turns: list[object] = []
    for entry in entries:
        last = turns[-1] if turns and isinstance(turns[-1], str) else ""
        text = tidy(entry) if isinstance(entry, str) else ""
        has_set = _MAY_HAVE_TILES.fullmatch(last) and re.match(r"\d{3}|(\D)\1\1", text)
        if text and not re.match(_LABEL, text) and (has_set or _NEEDS_TILES.fullmatch(last)):
            turns[-1] = f"{last} {text}"
        else:
            turns.append(text or entry)
    return turns


def cut_meld(entries: list[object], seats: int) -> CutMeld | None:
    """From an entry and the two after it."""
    first, second, third = (*entries, None, None)[:3]
    if not (isinstance(first, str) and isinstance(second, str) and _MAY_HAVE_TILES.fullmatch(first)):
        return None
    try:
        (seat, text), next_seat = split_label(first, seats), split_label(third, seats)[0]
        (word, _), (other_word, kinds) = parse_move(text), parse_move(second)
    except InputError:
        return None
    if not word or other_word:
        return None
    return CutMeld(word, kinds[0], None if None in (seat, next_seat) else seat == next_seat)
