"""Flags, as the `paiju` command and the table's paste box read them.

The parser is optparse. Unlike argparse and click, it lets a flag take words for as long as they fit, as in
`--hands A B doudizhu` and `--sprt -5 5 new old`, and keeps the other words in their order.
"""

import optparse
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NoReturn

from paiju.games.errors import InputError
from paiju.games.text.messages import CHINESE, _, localised, spelt, term
from paiju.games.text.values import normalise_name, read_name

_OWN_HELP = {
    "--help": _("show this help message and exit"),
    "--version": _("show program's version number and exit"),
}


@dataclass(frozen=True)
class Flag:
    """Its value is passed on as text, so that the API checks it as it does for every other caller."""

    name: str
    metavar: str = ""
    """Empty for a flag that takes no value."""
    help: str = ""
    """Empty for a flag that the help leaves out."""
    key: str = ""
    """The name of its value, if that is not the flag's own."""
    is_list: bool = False
    """Its values add up to a list. Of any other flag that is repeated, the last counts."""
    takes: Callable[[str], bool] | None = None
    """For a flag of open length, whether the next word belongs to it."""
    separator: str = " "
    """What joins those words, unless they are a list."""
    bare: str | bool | None = None
    """What a flag of open length means with no word after it. None if it needs one."""


def flag_name(key: str) -> str:
    return "--" + key.replace("_", "-")


def in_capitals(usage: str) -> str:
    """Text such as NAME=VALUE, with each word in capitals translated."""
    return re.sub("[A-Z]{2,}", lambda word: str(localised(term(word[0]))), usage)


class FlagParser(optparse.OptionParser):
    def __init__(self, flags: Iterable[Flag], **layout: Any) -> None:
        super().__init__(**layout)
        self._has_equals = False
        for option in self.option_list:
            option.help = _OWN_HELP[option.get_opt_string()]
        for flag in flags:
            self.add_option(
                flag.name,
                dest=flag.key or normalise_name(flag.name.removeprefix("--")),
                metavar=in_capitals(flag.metavar),
                help=flag.help or optparse.SUPPRESS_HELP,
                **self._action(flag),
            )

    def read(self, args: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        """The flags that are set, and the other words."""
        values, words = self.parse_args(list(args))
        return {key: value for key, value in vars(values).items() if value is not None}, words

    def error(self, msg: str) -> NoReturn:
        """The Chinese names only the flag, since optparse has words of its own."""
        flag = next(iter(re.findall(r"(?<!\w)-[\w-]+", msg)), "")
        cause = spelt(msg, localised(_("{flag} is not written right", flag=flag), CHINESE))
        raise InputError(
            _("{cause}. `{command} --help` lists the flags.", cause=cause, command=self.get_prog_name())
        )

    def _action(self, flag: Flag) -> dict[str, Any]:
        if flag.takes is None:
            return {"action": "store_true" if not flag.metavar else "append" if flag.is_list else "store"}
        return {
            "action": "callback",
            "type": "string",
            "nargs": 1 if flag.bare is None else 0,
            "callback": lambda option, _name, first, _parser: self._take_words(flag, option.dest, first),
        }

    def _take_words(self, flag: Flag, key: str, first: str) -> None:
        """The recipe of optparse's manual for a variable number of arguments."""
        assert flag.takes and self.rargs is not None
        if flag.bare is None and first.startswith("--"):
            self.error(f"{flag.name} needs a value")
        words: list[Any] = [first] if flag.bare is None else [self.rargs.pop(0)] if self._has_equals else []
        more = list(takewhile(flag.takes, self.rargs))
        del self.rargs[: len(more)]
        words += more
        if flag.is_list:
            setattr(self.values, key, (getattr(self.values, key) or []) + (words or [flag.bare]))
        else:
            setattr(self.values, key, flag.separator.join(words) if words else flag.bare)

    def _process_long_opt(self, rargs: list[str], values: optparse.Values) -> None:
        """Refuse abbreviations, which a new flag could break. optparse has no switch for that."""
        typed, equals, value = rargs[0].partition("=")
        names = [option.get_opt_string() for option in self.option_list]
        rargs[0], self._has_equals = read_name("flag", typed, names) + equals + value, bool(equals)
        super()._process_long_opt(rargs, values)
