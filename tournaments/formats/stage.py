"""A stage of an event that is played in rounds, and each entrant's sheet in it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from paiju.tournaments.director import Director
from paiju.tournaments.formats.base import Format, Placing
from paiju.tournaments.formats.rounds import RoundPlayer

LAST_DEAL, ENTRY = TIE_BREAKS = "last_deal", "entry"


@dataclass
class Sheet:
    entrant: int
    total: Fraction = Fraction(0)
    last: Fraction = Fraction(0)
    """The score of its latest deal."""
    boards: int = 0
    byes: int = 0

    def book(self, score: Fraction, multiplier: int = 1) -> None:
        self.total += score * multiplier
        self.last = score
        self.boards += 1

    def tie_key(self, tie_break: str) -> tuple[Fraction, int]:
        return -self.last if tie_break == LAST_DEAL else Fraction(0), self.entrant


def without_byes(ranked: Sequence[Sheet], size: int) -> list[Sheet]:
    """Those left over are the lowest ranked of those who have sat out least."""
    from_the_bottom = reversed(ranked)
    resting = sorted(from_the_bottom, key=lambda sheet: sheet.byes)[: len(ranked) % size]
    for sheet in resting:
        sheet.byes += 1
    return [sheet for sheet in ranked if sheet not in resting]


@dataclass(frozen=True)
class Line:
    """An entrant's line in a stage's ranking."""

    entrant: int
    stage: str
    score: Fraction
    boards: int
    is_ranked: bool = True


class Stage(ABC):
    @abstractmethod
    def run(self, round_player: RoundPlayer, entrants: Sequence[int]) -> list[int]:
        """Play the stage, and return who goes on, best first."""

    @abstractmethod
    def lines(self) -> list[Line]:
        """Best first, as things stand."""


class Staged(Format):
    """Subclasses set the table's size and the stages."""

    size: int
    stages: Sequence[Stage]

    def run(self, director: Director) -> None:
        round_player, entrants = (
            RoundPlayer(director, self.size),
            list(range(len(director.conditions.roster.entrants))),
        )
        for stage in self.stages:
            entrants = stage.run(round_player, entrants)

    def ranking(self) -> list[Placing]:
        latest: dict[int, Line] = {}
        for stage in reversed(self.stages):
            for line in stage.lines():
                latest.setdefault(line.entrant, line)
        names = self.entry.conditions.roster.names
        return [
            Placing(
                place if line.is_ranked else None,
                names[line.entrant],
                line.stage,
                float(line.score),
                line.boards,
            )
            for place, line in enumerate(latest.values(), start=1)
        ]
