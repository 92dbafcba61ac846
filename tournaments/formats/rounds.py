"""Play in rounds: tables of entrants go in, and a raw score for each comes out."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from paiju.games.errors import InputError
from paiju.games.text.messages import _, term
from paiju.games.text.settings import Setting
from paiju.tournaments.director import Director
from paiju.tournaments.formats.base import Entry
from paiju.tournaments.play.loop import PAYOFF, POINTS, SIDE, Numbers
from paiju.tournaments.play.results import Results
from paiju.tournaments.play.schedule import Schedule, seat

Table = tuple[int, ...]
"""The entrant in each direction: a seat, or with partnerships a side."""
T = TypeVar("T")

SIDES = 2


def read_table_size(entry: Entry, needs_sides: bool = False) -> int:
    game, entrants = entry.conditions.game, entry.conditions.roster.entrants
    if entry.sprt:
        raise InputError(
            _(
                "a sequential test needs a round robin of two, not the format {format}.",
                format=term(entry.name),
            )
        )
    needs_sides = needs_sides or any(len(entrant.members) > 1 for entrant in entrants)
    has_sides = entry.settings.read(Setting("partnerships", needs_sides))
    if needs_sides and not has_sides:
        raise InputError(
            _("mixed entrants and pairing=matching need partnerships=true. Leave that setting out.")
        )
    if has_sides and not game.fixed_sides:
        raise InputError(_no_fixed_sides(game.spec.sides_option))
    size = SIDES if has_sides else game.seats
    if len(entrants) < size:
        raise InputError(_too_few(size, len(entrants), bool(game.fixed_sides)))
    return size


def _no_fixed_sides(option: str | None) -> str:
    if option:
        return _(
            "partnerships need sides that are fixed before the deal, as with --rule {option}.", option=option
        )
    return _("partnerships need sides that are fixed before the deal. Leave them out in this game.")


def _too_few(size: int, count: int, could_have_sides: bool) -> str:
    if could_have_sides:
        return _(
            "a table takes {size} entrants here, and there are {count}. Add some, or set partnerships=true.",
            size=size,
            count=count,
        )
    return _("a table takes {size} entrants here, and there are {count}. Add some.", size=size, count=count)


def rotated(table: Table, steps: int) -> Table:
    return tuple(table[(place - steps) % len(table)] for place in range(len(table)))


def in_groups(entrants: Sequence[T], size: int) -> list[tuple[T, ...]]:
    return [tuple(entrants[start : start + size]) for start in range(0, len(entrants), size)]


class RoundPlayer:
    def __init__(self, director: Director, size: int) -> None:
        self.size, self._director = size, director
        self._next_deal = self._rounds = 0

    def shuffled(self, entrants: Iterable[int], purpose: str = "seats") -> Table:
        """A draw that depends on the seed and the round alone, in every version of Python."""
        draw = f"{self._director.conditions.seed} {self._rounds} {purpose}"
        return tuple(
            sorted(entrants, key=lambda entrant: hashlib.sha256(f"{draw} {entrant}".encode()).digest())
        )

    def play_boards(self, tables: Sequence[Table], boards: int) -> list[list[list[int]]]:
        """Every table plays the same deals. The scores are by board, table and direction: points, if any."""
        results = self._play(tables, boards, shared=True)
        scores = self._payoffs(results)
        if self._director.conditions.points:
            signs = np.where(self._by_direction(results.outcomes[:, SIDE]) == 0, -1, 1)
            scores = signs * results.totals[:, POINTS, None]
        by_board: list[list[list[int]]] = scores.reshape(boards, len(tables), self.size).tolist()
        return by_board

    def play_apart(self, tables: Sequence[Table]) -> list[list[int]]:
        """Every table plays a deal of its own. The payoffs are by table and direction."""
        payoffs: list[list[int]] = self._payoffs(self._play(tables, 1, shared=False)).tolist()
        return payoffs

    @property
    def _directions(self) -> Sequence[int]:
        """Of each seat."""
        game = self._director.conditions.game
        return game.fixed_sides if game.fixed_sides and self.size < game.seats else range(game.seats)

    def _play(self, tables: Sequence[Table], boards: int, shared: bool) -> Results:
        roster = self._director.conditions.roster
        lineups = [seat(roster, [table[way] for way in self._directions], self._rounds) for table in tables]
        self._rounds += 1
        schedule = Schedule(lineups, self._next_deal, boards, shared, self._rounds)
        self._next_deal += schedule.deals
        return Results.joined(list(self._director.play(schedule)))

    def _by_direction(self, by_seat: Numbers) -> Numbers:
        return by_seat[:, [self._directions.index(way) for way in range(self.size)]]

    def _payoffs(self, results: Results) -> Numbers:
        """A side's is that of one seat of the smaller side, so that the two cancel."""
        seats = np.bincount(self._directions)
        payoffs: Numbers = self._by_direction(results.outcomes[:, PAYOFF]) * seats // seats.min()
        return payoffs
