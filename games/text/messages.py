"""Text for people, which can be said in English or in Chinese.

A message is its English text, so JSON, stored files and the Python API never change with the language. It
also knows its template, and whoever shows it to a person calls `localised`. `scripts/messages.py` collects
the templates into the gettext catalogue in `locale/`.
"""

import functools
import gettext
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

ENGLISH, CHINESE = LANGUAGES = "en", "zh"
CATALOGUE = Path(__file__).with_name("locale") / "zh.po"
NAME, COUNTED = "name", "counted"
"""Contexts in the catalogue: for names in code, such as those of options; and for nouns with a count."""

_CONTEXT_END = "\x04"
_language = ENGLISH


class Message(str):
    in_chinese: Callable[[], str]

    def __new__(cls, english: str, in_chinese: Callable[[], str]) -> Self:
        message = super().__new__(cls, english)
        message.in_chinese = in_chinese
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (str(self), self.in_chinese)


def set_language(language: str) -> None:
    """That of all which this process shows to people."""
    global _language
    _language = language


def current_language() -> str:
    return _language


def localised(value: Any, language: str | None = None) -> Any:
    """A message in the language. Anything else, such as a user's own text, stays as it is."""
    is_translated = isinstance(value, Message) and (language or _language) == CHINESE
    return value.in_chinese() if is_translated else value


class Catalogue(gettext.GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]

    @functools.cached_property
    def entries(self) -> dict[str, str]:
        """Those without plurals. As in gettext, a context and the character 4 may start a key."""
        return {key: text for key, text in self._catalog.items() if key and isinstance(key, str)}

    @functools.cached_property
    def names(self) -> dict[str, set[str]]:
        """All the Chinese for each name, in whatever context."""
        names = defaultdict(set)
        for key, text in self.entries.items():
            names[key.partition(_CONTEXT_END)[2]].add(text.lower())
        return dict(names)


@functools.cache
def catalogue() -> Catalogue:
    with (CATALOGUE.with_suffix(".mo")).open("rb") as file:
        return Catalogue(file)


def _filled(template: str, values: Mapping[str, object]) -> str:
    if not values:
        return template
    return template.format(**{name: localised(value, CHINESE) for name, value in values.items()})


def _translated(template: str, values: Mapping[str, object]) -> str:
    return _filled(catalogue().gettext(template), values)


def _(template: str, /, **values: object) -> Message:
    """A whole message. Its values go in by name, as in `str.format`, and may be messages themselves."""
    english = template.format(**values) if values else template
    return Message(english, functools.partial(_translated, template, values))


def _translated_plural(one: str, many: str, count: int, values: Mapping[str, object]) -> str:
    return _filled(catalogue().ngettext(one, many, count), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> Message:
    """A message that has a `{count}`."""
    values["count"] = count
    english = (one if count == 1 else many).format(**values)
    return Message(english, functools.partial(_translated_plural, one, many, count, values))


def _chinese_name(name: str, context: str) -> str:
    entries = catalogue().entries
    return entries.get(context + _CONTEXT_END + name) or entries.get(NAME + _CONTEXT_END + name, name)


def term(name: str, context: str = NAME) -> Message:
    """A name in code, such as an option's. Its Chinese name may be typed in its place.

    `context` tells apart the meanings that only English runs together.
    """
    if isinstance(name, Message):
        return name
    return Message(name, functools.partial(_chinese_name, name, context))


def in_words(name: str, context: str = NAME) -> Message:
    """A name in code as a heading or as part of a sentence."""
    return Message(name.replace("_", " "), term(name, context).in_chinese)


def _counted_in_chinese(count: int, noun: str) -> str:
    return catalogue().pgettext(COUNTED, noun).format(count=count)


def counted(count: int, noun: str, plural: str = "") -> Message:
    """`1 deal`, `2,000 deals`. Give the plural if it takes more than an s."""
    english = f"{count:,} {noun if count == 1 else plural or noun + 's'}"
    return Message(english, functools.partial(_counted_in_chinese, count, noun))


def spelt(english: str, chinese: str) -> Message:
    """Text that needs no catalogue, such as cards."""
    return Message(english, functools.partial(str, chinese))


def _joined_in_chinese(separator: str, items: list[object]) -> str:
    return separator.join(str(localised(item, CHINESE)) for item in items)


def _joined(items: Iterable[object], english: str, chinese: str) -> Message:
    listed = list(items)
    return Message(english.join(map(str, listed)), functools.partial(_joined_in_chinese, chinese, listed))


def listing(items: Iterable[object], separator: str = ", ") -> Message:
    """Items with commas between them, or with another separator."""
    return _joined(
        items, separator, {", ": "、", " and ": "和", " or ": "或", "; ": "；"}.get(separator, separator)
    )


def sentences(*parts: str) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return _joined(filter(None, parts), " ", "")
