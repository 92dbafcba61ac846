"""Refusals of bad input. Each message names the cause and the fix."""

import difflib
from collections.abc import Iterable
from typing import Self

from paiju.games.text.messages import _

_LONGEST_QUOTE = 60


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


def unknown_name(what: str, name: object, known: Iterable[str]) -> InputError:
    choices = list(known)
    nearest = difflib.get_close_matches(str(name)[:_LONGEST_QUOTE].lower(), choices, n=1, cutoff=0.5)
    guess = _(" Did you mean {nearest}?", nearest=repr(nearest[0])) if nearest else ""
    listing = _(" Choose from: {choices}.", choices=", ".join(choices)) if choices else _(" There are none.")
    return InputError(
        _("unknown {what} {name}.{guess}{listing}", what=what, name=quote(name), guess=guess, listing=listing)
    )
