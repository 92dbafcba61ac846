"""Fixed-deal rounds (定局积分): the better half goes on, until one table plays the final."""

import math
from collections.abc import Sequence
from fractions import Fraction

from paiju.games.errors import InputError
from paiju.games.text.messages import _, term
from paiju.games.text.settings import Setting
from paiju.tournaments.formats.base import Entry
from paiju.tournaments.formats.rounds import RoundPlayer, in_groups, read_table_size, rotated
from paiju.tournaments.formats.stage import LAST_DEAL, TIE_BREAKS, Line, Sheet, Stage, Staged

MAX_CHIPS, MAX_DEALS = 10**12, 100_000


class FixedDeals(Stage):
    def __init__(self, deals: int, base: int, tie_break: str) -> None:
        self._deals, self._base, self._tie_break = deals, base, tie_break
        self._rounds: list[tuple[str, dict[int, Sheet]]] = []

    def run(self, round_player: RoundPlayer, entrants: Sequence[int]) -> list[int]:
        while True:
            is_final = len(entrants) == round_player.size
            sheets = {entrant: Sheet(entrant) for entrant in entrants}
            self._rounds.append(("final" if is_final else _("last {count}", count=len(entrants)), sheets))
            groups = [round_player.shuffled(group) for group in in_groups(entrants, round_player.size)]
            for deal in range(self._deals):
                tables = [rotated(group, deal) for group in groups]
                for table, payoffs in zip(tables, round_player.play_apart(tables), strict=True):
                    for entrant, payoff in zip(table, payoffs, strict=True):
                        sheets[entrant].book(Fraction(payoff), self._base)
            ranked = [sheet.entrant for sheet in self._ranked(sheets)]
            if is_final:
                return ranked
            entrants = ranked[: math.ceil(len(groups) / 2) * round_player.size]

    def _ranked(self, sheets: dict[int, Sheet]) -> list[Sheet]:
        return sorted(sheets.values(), key=lambda sheet: (-sheet.total, sheet.tie_key(self._tie_break)))

    def lines(self) -> list[Line]:
        """An entrant has one for each round that it played, the latest first."""
        return [
            Line(sheet.entrant, name, sheet.total, sheet.boards)
            for name, sheets in reversed(self._rounds)
            for sheet in self._ranked(sheets)
        ]


def read_fixed_deals(entry: Entry) -> FixedDeals:
    settings = entry.settings
    return FixedDeals(
        settings.read(Setting("deals", 2, limits=(1, MAX_DEALS))), read_base(entry), read_tie_break(entry)
    )


def read_base(entry: Entry) -> int:
    if entry.deals:
        raise InputError(
            _(
                "the settings of {format} decide how many deals it takes. Leave out --deals.",
                format=term(entry.name),
            )
        )
    return entry.settings.read(Setting("base", 100, limits=(1, MAX_CHIPS)))


def read_tie_break(entry: Entry) -> str:
    return entry.settings.read(Setting("tie_break", LAST_DEAL, choices=TIE_BREAKS))


class FixedDealsEvent(Staged):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self.size, self.stages = read_table_size(entry), [read_fixed_deals(entry)]
        if odd := len(entry.conditions.roster.entrants) % self.size:
            raise InputError(
                _(
                    "fixed_deals needs full tables of {size}. Add {lacking} more, or drop {extra}.",
                    size=self.size,
                    lacking=self.size - odd,
                    extra=odd,
                )
            )
