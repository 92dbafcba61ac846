"""What every format has in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeVar

from paiju.games.errors import InputError, quote, unknown_name
from paiju.games.text.values import plain_name, read_int, read_name, read_number, read_switch
from paiju.tournaments.director import Director
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.stats.sprt import Hypotheses, SequentialTest

T = TypeVar("T")


class Settings:
    """A format's own settings. Each is known from the moment that it is asked for."""

    def __init__(self, given: object) -> None:
        if not isinstance(given, Mapping):
            raise InputError(
                f'each setting must be given by name, as in {{"rounds": 12}}, not {quote(given)}.'
            )
        self.given = {plain_name(name): value for name, value in given.items()}
        self.chosen: dict[str, Any] = {}

    def keep(self, name: str, value: T) -> T:
        self.chosen[name] = value
        return value

    def whole(self, name: str, default: int, low: int, high: int) -> int:
        return self.keep(name, read_int(name, self.given.get(name, default), low, high))

    def fraction(self, name: str, default: float, low: float, high: float) -> Fraction:
        """Exact, so that 130 times 1.3 rounds up to 169 and not to 170."""
        return Fraction(str(self.keep(name, read_number(name, self.given.get(name, default), low, high))))

    def switch(self, name: str, default: bool) -> bool:
        return self.keep(name, read_switch(name, self.given.get(name, default)))

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        return self.keep(name, read_name(f"value of {name}", self.given.get(name, default), choices))

    def refuse_others(self, format_name: str) -> None:
        for name in self.given.keys() - self.chosen.keys():
            raise unknown_name(f"setting of {format_name}", name, self.chosen)


@dataclass(frozen=True)
class Entry:
    """What the user asked of a format."""

    name: str
    conditions: Conditions
    settings: Settings
    deals: int | None = None
    sprt: Hypotheses | None = None
    first_deal: int = 0


@dataclass(frozen=True)
class Placing:
    place: int | None
    """None for an entrant with too few boards to be ranked."""
    strategy: str
    stage: str
    """The last that it played in."""
    score: float
    """In that stage: the mean standard score, or the chips."""
    boards: int


class Format(ABC):
    """One event's course. After a stop, its ranking is that of the rounds that were finished."""

    planned_deals = 0
    """As far as that is known beforehand."""
    open_ended: tuple[str, ...] = ()
    """Settings that a later run may change, since they alter no game already played."""
    joins: Mapping[int, int] = MappingProxyType({})
    """Each entrant's first round, in a format that takes newcomers."""
    test: SequentialTest | None = None
    is_ordered_by_rating = False

    def __init__(self, entry: Entry) -> None:
        self.entry = entry

    @abstractmethod
    def run(self, director: Director) -> None: ...

    def ranking(self) -> list[Placing]:
        """Empty if the standings say it all."""
        return []
