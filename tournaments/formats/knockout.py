"""Knockout with a rising base (打立出局), with or without Auto Shift Selection."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.games.text.settings import Setting, Settings
from paiju.tournaments.formats import swiss
from paiju.tournaments.formats.base import Entry, exactly
from paiju.tournaments.formats.fixed_deals import MAX_CHIPS, read_base, read_fixed_deals, read_tie_break
from paiju.tournaments.formats.rounds import RoundPlayer, Table, in_groups, read_table_size, rotated
from paiju.tournaments.formats.stage import LAST_DEAL, Line, Sheet, Stage, Staged, without_byes

FIXED_DEALS = "fixed_deals"
FINALS = FIXED_DEALS, swiss.NAME, "none"
MAX_TICKS = 10_000

_QUALIFYING_SHARE, _CUTOFF_RATIO = 0.25, 1.5
_LARGEST_BASE = 10**200
"""Chips are exact, but are reported as floats."""


@dataclass(frozen=True)
class KnockoutRules:
    qualifiers: int
    cutoff: int
    start_chips: int = 3000
    base: int = 100
    growth: Fraction = Fraction("1.3")
    grow_every: int = 2
    line_ratio: Fraction = Fraction(1)
    max_ticks: int = 100
    ass: bool = False
    ass_deals: int = 3
    tie_break: str = LAST_DEAL


def read_knockout(entry: Entry, size: int) -> KnockoutRules:
    settings, entrants = entry.settings, len(entry.conditions.roster.entrants)
    qualifiers = settings.read(
        Setting("qualifiers", math.ceil(entrants * _QUALIFYING_SHARE / size) * size, limits=(size, entrants))
    )
    if qualifiers % size:
        raise InputError(
            _(
                "the qualifiers must fill tables of {size}. Choose a multiple of that, not {qualifiers}.",
                size=size,
                qualifiers=qualifiers,
            )
        )
    usual = KnockoutRules(qualifiers, math.ceil(qualifiers * _CUTOFF_RATIO))
    # The chips and the line follow the stake, unless the user has counted the chips out.
    is_in_stakes = not entry.has_first_defaults and settings.get("start_chips", None) is None
    unit = entry.conditions.game.scoring.stake if is_in_stakes else 1
    return KnockoutRules(
        qualifiers=qualifiers,
        cutoff=settings.read(Setting("cutoff", usual.cutoff, limits=(size, max(entrants, usual.cutoff)))),
        start_chips=settings.read(Setting("start_chips", usual.start_chips * unit, limits=(1, MAX_CHIPS))),
        base=read_base(entry),
        growth=exactly(settings.read(Setting("growth", float(usual.growth), limits=(1, 10)))),
        grow_every=settings.read(Setting("grow_every", usual.grow_every, limits=(1, MAX_TICKS))),
        line_ratio=_read_line_ratio(settings, usual.line_ratio, unit),
        max_ticks=settings.read(Setting("max_ticks", usual.max_ticks, limits=(1, MAX_TICKS))),
        ass=settings.read(Setting("ass", usual.ass)),
        ass_deals=settings.read(Setting("ass_deals", usual.ass_deals, limits=(1, MAX_TICKS))),
        tie_break=read_tie_break(entry),
    )


def _read_line_ratio(settings: Settings, usual: Fraction, unit: int) -> Fraction:
    ratio = exactly(settings.read(Setting("line_ratio", float(usual), limits=(0, 1000)))) * unit
    settings.keep("line_ratio", float(ratio))
    return ratio


class Knockout(Stage):
    def __init__(self, rules: KnockoutRules) -> None:
        self._rules = rules
        self._sheets: dict[int, Sheet] = {}
        self._exits: dict[int, int] = {}
        """The tick at which each entrant that is out went."""
        self._tables: list[tuple[Table, int]] = []
        """Those that stay together, each with the deals that it has played."""

    def run(self, round_player: RoundPlayer, entrants: Sequence[int]) -> list[int]:
        rules, base = self._rules, self._rules.base
        self._sheets = {entrant: Sheet(entrant, Fraction(rules.start_chips)) for entrant in entrants}
        for tick in range(1, rules.max_ticks + 1):
            self._seat_the_free(round_player)
            tables = [table for table, _deals in self._tables]
            for table, payoffs in zip(tables, round_player.play_apart(tables), strict=True):
                for entrant, payoff in zip(table, payoffs, strict=True):
                    self._sheets[entrant].book(Fraction(payoff), base)
                    if self._sheets[entrant].total < rules.line_ratio * base:
                        self._exits[entrant] = tick
            self._break_up_tables()
            if len(entrants) - len(self._exits) <= rules.cutoff:
                break
            if tick % rules.grow_every == 0:
                base = min(math.ceil(base * rules.growth), _LARGEST_BASE)
        return [line.entrant for line in self.lines()[: rules.qualifiers]]

    def _seat_the_free(self, round_player: RoundPlayer) -> None:
        taken = {*self._exits, *(entrant for table, _deals in self._tables for entrant in table)}
        free = [sheet for sheet in self._sheets.values() if sheet.entrant not in taken]
        playing = without_byes(
            sorted(free, key=lambda sheet: (-sheet.total, sheet.entrant)), round_player.size
        )
        groups = in_groups([sheet.entrant for sheet in playing], round_player.size)
        self._tables += [(round_player.shuffled(group), 0) for group in groups]

    def _break_up_tables(self) -> None:
        """Without ASS a table lasts until somebody at it is out. With it, for `ass_deals` at most."""
        whole = [(table, deals + 1) for table, deals in self._tables if self._exits.keys().isdisjoint(table)]
        shifted = [(rotated(table, 1), deals) for table, deals in whole if deals < self._rules.ass_deals]
        self._tables = shifted if self._rules.ass else whole

    def lines(self) -> list[Line]:
        def key(sheet: Sheet) -> tuple[float, Fraction, tuple[Fraction, int]]:
            return (
                -self._exits.get(sheet.entrant, math.inf),
                -sheet.total,
                sheet.tie_key(self._rules.tie_break),
            )

        stages = {entrant: _("out at tick {tick}", tick=tick) for entrant, tick in self._exits.items()}
        return [
            Line(sheet.entrant, stages.get(sheet.entrant, "knockout"), sheet.total, sheet.boards)
            for sheet in sorted(self._sheets.values(), key=key)
        ]


class KnockoutEvent(Staged):
    open_ended = swiss.OPEN_ENDED

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        final, needs_sides = entry.settings.read(Setting("final", FIXED_DEALS, choices=FINALS)), False
        finals: list[Stage] = [read_fixed_deals(entry)] if final == FIXED_DEALS else []
        if final == swiss.NAME:
            rules = swiss.read_swiss(entry, {})
            finals, needs_sides = [swiss.Swiss(rules)], rules.pairing == swiss.MATCHING
        self.size = read_table_size(entry, needs_sides)
        self.stages = [Knockout(read_knockout(entry, self.size)), *finals]
