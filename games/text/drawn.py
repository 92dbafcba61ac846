"""Messages whose cards are marked, so that a page can draw them among the words."""

import functools
import re
from collections.abc import Callable
from typing import Any

from paiju.games.text import messages
from paiju.games.text.messages import Message, _, ngettext, spelt

# The page's faces.js knows these two, which are of Unicode's private area.
OPENS, CLOSES = "\ue000", "\ue001"
_MARKED = re.compile(f"{OPENS}[^{CLOSES}]*{CLOSES}")


def marked(cards: list[str]) -> str:
    return OPENS + " ".join(cards) + CLOSES


def with_cards_marked(value: Any, mark: Callable[[str], str]) -> Any:
    """`mark` is only given what `spelt` made, so a count is never taken for a card."""
    made = value.in_chinese if isinstance(value, Message) else None
    if not isinstance(made, functools.partial):
        return value
    if made.func is str:
        english = mark(value)
        # Words beside the cards have their own order in Chinese, which names the cards well enough.
        has_words = any(map(str.isalpha, _MARKED.sub("", english)))
        return spelt(english, made() if has_words or english == value else english)
    if made.func is messages._joined_in_chinese:
        return _marked_list(value, made.args[0], made.args[1], mark)
    if made.func not in (messages._translated, messages._translated_plural):
        return value
    *templates, given = made.args
    values = {name: with_cards_marked(each, mark) for name, each in given.items()}
    again: Callable[..., Message] = _ if len(templates) == 1 else ngettext
    return again(*templates, **values)


def _marked_list(english: str, separator: str, items: list[object], mark: Callable[[str], str]) -> Message:
    start = len(str(items[0])) if items else 0
    gap = (len(english) - sum(len(str(item)) for item in items)) // max(len(items) - 1, 1)
    changed = (with_cards_marked(item, mark) for item in items)
    return messages._joined(changed, english[start : start + gap], separator)
