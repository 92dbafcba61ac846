"""What every format has in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from paiju.games.text.settings import Settings
from paiju.tournaments.director import Director
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.stats.sprt import Hypotheses, SequentialTest


def exactly(number: float) -> Fraction:
    """The decimal as it was typed, so that 130 times 1.3 rounds up to 169 and not to 170."""
    return Fraction(str(number))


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
