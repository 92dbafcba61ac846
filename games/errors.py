"""Refusals of bad input. Each message names the cause and the fix."""

import difflib
import functools
from collections.abc import Iterable
from typing import Self

from paiju.games.text.messages import Message, _, listing, sentences, term

_LONGEST_QUOTE = 60
_UNTRANSLATED = ("bot", "command", "entrant", "flag", "op", "parameter", "strategy")
"""The things whose names are the same in every language."""


class InputError(ValueError):
    """The input cannot be used."""

    @property
    def message(self) -> str:
        """Its text, which unlike `str` of it can still be translated."""
        message: str = self.args[-1]
        return message

    def at(self, place: str) -> Self:
        """The same refusal, saying where in a longer input it arose."""
        *details, message = self.args
        return type(self)(*details, _("{place}: {message}", place=place, message=message))


class IllegalMoveError(InputError):
    """A readable move that the rules do not allow here. `code` names the rule that it breaks."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def quote(value: object) -> str:
    """Show a user's value in a message: short, and on one line."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def printable(text: str) -> str:
    """Another program's text, with nothing in it that could drive a terminal or break a line."""
    return "".join(char if char.isprintable() else " " for char in text)


def meaning(english: object, message: Message) -> Message:
    """A library's or the system's own English, for which the Chinese says `message`."""
    return Message(str(english), message.in_chinese)


def unknown_name(what: str, name: object, known: Iterable[str], context: str = "") -> InputError:
    """`context` is that of the known names in the catalogue, where it is not `what`."""
    typed, choices = str(name)[:_LONGEST_QUOTE].lower(), list(known)
    english = _unknown(what, quote(name), _nearest(typed, choices), choices)
    in_chinese = functools.partial(_unknown_in_chinese, what, quote(name), typed, choices, context or what)
    return InputError(Message(english, in_chinese))


def _nearest(typed: str, choices: list[str]) -> str | None:
    return next(iter(difflib.get_close_matches(typed, choices, n=1, cutoff=0.5)), None)


def _unknown(what: str, quoted: str, nearest: str | None, choices: list[str]) -> Message:
    return sentences(
        _("unknown {what} {name}.", what=term(what), name=quoted),
        "" if nearest is None else _("Did you mean {nearest}?", nearest=repr(nearest)),
        _("Choose from: {choices}.", choices=listing(choices)) if choices else _("There are none."),
    )


def _unknown_in_chinese(what: str, quoted: str, typed: str, choices: list[str], context: str) -> str:
    """The guess is in the language that was typed."""
    is_translated = what.partition(" ")[0] not in _UNTRANSLATED
    shown = [term(choice, context).in_chinese() for choice in choices] if is_translated else choices
    return _unknown(what, quoted, _nearest(typed, choices if typed.isascii() else shown), shown).in_chinese()
