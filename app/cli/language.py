"""The language of a command: from `--lang`, from `PAIJU_LANG`, or the system's."""

import locale
import os
from collections.abc import Sequence
from contextlib import suppress

from paiju.arguments import Flag
from paiju.games.errors import InputError, quote
from paiju.games.text.messages import CHINESE, ENGLISH, _
from paiju.games.text.values import tidy

LANGUAGE = Flag("--lang", "zh|en", _("The language: by default that of PAIJU_LANG, or the system's."))

_STARTS = {CHINESE: ("zh", "cn", "chinese", "中文", "汉语"), ENGLISH: ("en", "英文", "英语")}
_SYSTEM_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def _named(name: str) -> str | None:
    return next((each for each, starts in _STARTS.items() if tidy(name).lower().startswith(starts)), None)


def system_language() -> str:
    name = next(filter(None, map(os.environ.get, _SYSTEM_VARIABLES)), None)
    # Windows has no such variables.
    with suppress(ValueError):
        name = name or locale.getlocale()[0]
    return _named(name or "") or ENGLISH


def chosen_language(args: Sequence[str]) -> str:
    """It is looked for before the command line is parsed, so that the faults of that are told in it."""
    asked = os.environ.get("PAIJU_LANG", "").strip()
    for word, following in zip(args, [*args[1:], ""], strict=False):
        flag, equals, value = tidy(word).partition("=")
        if flag.lower() == LANGUAGE.name:
            asked = value if equals else following
    if not asked:
        return system_language()
    if (language := _named(asked)) is None:
        raise InputError(_("unknown language {name}. Choose zh or en.", name=quote(asked)))
    return language
