"""Text for people, which can be said in English or in Chinese.

A message is its English text, so JSON, stored files and the Python API never change with the language. It
also knows its template, and whoever shows it to a person calls `localised`. `scripts/messages.py` collects
the templates into the gettext catalogue in `locale/`.
"""

import functools
import gettext
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

ENGLISH, CHINESE = LANGUAGES = "en", "zh"
DOMAIN, LOCALE_FOLDER = "paiju", Path(__file__).with_name("locale")
NAME_CONTEXT = "name"
"""The catalogue's context for the names of games, options, fields and their values."""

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


@functools.cache
def catalogue() -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE_FOLDER, [CHINESE], fallback=True)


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


def chinese_name(name: str) -> str:
    return catalogue().pgettext(NAME_CONTEXT, name)


def term(name: str, shown: str | None = None) -> Message:
    """A name in code, such as an option's. It has a Chinese name too, which may be typed in its place."""
    return (
        name if isinstance(name, Message) else Message(shown or name, functools.partial(chinese_name, name))
    )


def in_words(name: str) -> Message:
    """A name in code as a heading."""
    return term(name, name.replace("_", " "))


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
