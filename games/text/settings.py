"""Named values with defaults and limits. Rule options, parameters and all other settings are checked here."""

import functools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from paiju.games.errors import unknown_name
from paiju.games.text.messages import NAME, _, term
from paiju.games.text.values import (
    find_name,
    normalise_name,
    read_fields,
    read_int,
    read_list,
    read_name,
    read_number,
    read_switch,
    tidy,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A switch, a whole number, a number, one of `choices` or a set of them, as its default shows."""

    context: ClassVar[str] = NAME
    """That of its name in the catalogue. The context of a choice is the setting's name."""

    name: str
    default: T
    help: str = ""
    choices: tuple[str, ...] = ()
    """For a number, words that may stand for the values from 0 up."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other ways to write a choice."""
    limits: tuple[float, ...] = ()
    """The lowest and the highest value of a number."""

    @functools.cached_property
    def shown_name(self) -> str:
        return term(self.name, self.context)

    def read(self, value: object) -> Any:
        if isinstance(self.default, bool):
            return read_switch(self.shown_name, value)
        if isinstance(self.default, str):
            return self._read_choice(value)
        if isinstance(self.default, tuple):
            chosen = {self._read_choice(item) for item in read_list(self.shown_name, value)}
            return [choice for choice in self.choices if choice in chosen]
        if self.choices and not tidy(str(value))[:1].isdigit():
            return self.choices.index(self._read_choice(value))
        if isinstance(self.default, int):
            return read_int(self.shown_name, value, *map(int, self.limits))
        return read_number(self.shown_name, value, *self.limits)

    def _read_choice(self, value: object) -> str:
        what = _("value of {name}", name=self.shown_name)
        return read_name(what, self.aliases.get(normalise_name(value), value), self.choices, self.name)


class Settings:
    """What a user gave by name, checked one setting at a time, so that a limit can depend on an earlier one.

    Names outside `known` are refused at once. Without that list, call `refuse_others` at the end.
    """

    def __init__(self, given: object, what: str = "setting", known: Collection[str] | None = None) -> None:
        self.given = read_fields(what, given, known)
        self.chosen: dict[str, Any] = {}
        """The value of each setting that has been read, in that order."""

    def get(self, name: str, default: object) -> Any:
        """What was given under a name or under its Chinese name, unchecked."""
        in_chinese = (typed for typed in self.given if not typed.isascii() and find_name(typed, (name,)))
        if name not in self.given and (typed := next(in_chinese, None)):
            self.given[name] = self.given.pop(typed)
        return self.given.get(name, default)

    def read(self, setting: Setting[T]) -> T:
        value: T = setting.read(self.get(setting.name, setting.default))
        return self.keep(setting.name, value)

    def keep(self, name: str, value: T) -> T:
        self.chosen[name] = value
        return value

    def refuse_others(self, owner: str) -> None:
        for name in self.given.keys() - self.chosen.keys():
            raise unknown_name(_("setting of {owner}", owner=term(owner)), name, self.chosen)


def read_settings(what: str, given: object, declared: Iterable[Setting[Any]]) -> dict[str, Any]:
    """The value of every declared setting."""
    by_name = {setting.name: setting for setting in declared}
    settings = Settings(given, what, by_name)
    return {name: settings.read(setting) for name, setting in by_name.items()}
