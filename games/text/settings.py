"""Named values with defaults and limits. Rule options, parameters and all other settings are checked here."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from paiju.games.errors import unknown_name
from paiju.games.text.messages import _
from paiju.games.text.values import (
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

    name: str
    default: T
    help: str = ""
    choices: tuple[str, ...] = ()
    """For a number, words that may stand for the values from 0 up."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other ways to write a choice."""
    limits: tuple[float, ...] = ()
    """The lowest and the highest value of a number."""

    def read(self, value: object) -> Any:
        if isinstance(self.default, bool):
            return read_switch(self.name, value)
        if isinstance(self.default, str):
            return self._read_choice(value)
        if isinstance(self.default, tuple):
            chosen = {self._read_choice(item) for item in read_list(self.name, value)}
            return [choice for choice in self.choices if choice in chosen]
        if self.choices and not tidy(str(value))[:1].isdigit():
            return self.choices.index(self._read_choice(value))
        if isinstance(self.default, int):
            return read_int(self.name, value, *map(int, self.limits))
        return read_number(self.name, value, *self.limits)

    def _read_choice(self, value: object) -> str:
        return read_name(
            _("value of {name}", name=self.name), self.aliases.get(normalise_name(value), value), self.choices
        )


class Settings:
    """What a user gave by name, checked one setting at a time, so that a limit can depend on an earlier one.

    Names outside `known` are refused at once. Without that list, call `refuse_others` at the end.
    """

    def __init__(self, given: object, what: str = "setting", known: Collection[str] | None = None) -> None:
        self.given = read_fields(what, given, known)
        self.chosen: dict[str, Any] = {}
        """The value of each setting that has been read, in that order."""

    def read(self, setting: Setting[T]) -> T:
        value: T = setting.read(self.given.get(setting.name, setting.default))
        return self.keep(setting.name, value)

    def keep(self, name: str, value: T) -> T:
        self.chosen[name] = value
        return value

    def refuse_others(self, owner: str) -> None:
        for name in self.given.keys() - self.chosen.keys():
            raise unknown_name(_("setting of {owner}", owner=owner), name, self.chosen)


def read_settings(what: str, given: object, declared: Iterable[Setting[Any]]) -> dict[str, Any]:
    """The value of every declared setting."""
    by_name = {setting.name: setting for setting in declared}
    settings = Settings(given, what, by_name)
    return {name: settings.read(setting) for name, setting in by_name.items()}
