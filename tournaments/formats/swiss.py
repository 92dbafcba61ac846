"""Swiss with duplicate scoring (瑞士移位): similar scores meet, and every table plays the same board."""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import networkx as nx

from paiju.games.errors import InputError, unknown_name
from paiju.games.text.messages import _, counted
from paiju.games.text.settings import Setting
from paiju.games.text.values import read_int, read_list
from paiju.tournaments.formats.base import Entry, exactly
from paiju.tournaments.formats.rounds import RoundPlayer, Table, in_groups, read_table_size, rotated
from paiju.tournaments.formats.stage import ENTRY, TIE_BREAKS, Line, Sheet, Stage, Staged, without_byes

BAND_STARTS = (1, 13, 17, 22, 27, 33, 41, 50, 66, 85, 105, 145, 200)
"""The least size of a difference that gets the standard score 1, 2, 3…"""
NAME = "swiss"
GROUPS, MATCHING = PAIRINGS = "groups", "matching"
OPEN_ENDED = ("rounds", "min_boards", "joins")
MAX_ROUNDS, MAX_BOARDS = 100_000, 1000

_USUAL_ROUNDS = 12
_FIRST_MATCH_SCALE = 10


@dataclass(frozen=True)
class SwissRules:
    rounds: int
    boards_per_round: int = 1
    banding: bool = True
    scale: Fraction = Fraction(1)
    min_boards: int = 0
    tie_break: str = ENTRY
    pairing: str = GROUPS
    joins: Mapping[int, int] = field(default_factory=dict)
    """The first round, counted from 1, of each entrant that comes late."""


def read_swiss(entry: Entry, joins: Mapping[int, int], deals: int | None = None) -> SwissRules:
    settings, conditions = entry.settings, entry.conditions
    boards = settings.read(Setting("boards_per_round", 1, limits=(1, MAX_BOARDS)))
    usual = math.ceil(deals / boards) if deals else _USUAL_ROUNDS
    if conditions.cards and not deals and entry.name == NAME:
        usual = max(len(conditions.cards) // boards, 1)
    rounds = settings.read(Setting("rounds", usual, limits=(1, MAX_ROUNDS)))
    if deals and deals != rounds * boards:
        raise InputError(
            _(
                "{rounds} of {boards:,} would make {deals}, not {asked:,}. Give just one.",
                rounds=counted(rounds, "round"),
                boards=boards,
                deals=counted(rounds * boards, "deal"),
                asked=deals,
            )
        )
    return SwissRules(
        rounds=rounds,
        boards_per_round=boards,
        banding=settings.read(Setting("banding", True)),
        scale=_read_scale(entry),
        min_boards=settings.read(
            Setting("min_boards", math.ceil(rounds * boards / 2), limits=(0, rounds * boards))
        ),
        tie_break=settings.read(Setting("tie_break", ENTRY, choices=TIE_BREAKS)),
        pairing=settings.read(Setting("pairing", GROUPS, choices=PAIRINGS)),
        joins=joins,
    )


def _read_scale(entry: Entry) -> Fraction:
    """The default is an exact fraction, so that no stake can round a score into another band."""
    usual = _usual_scale(entry)
    scale = exactly(entry.settings.read(Setting("scale", float(usual), limits=(1e-9, 1000))))
    return scale if "scale" in entry.settings.given else usual


def _usual_scale(entry: Entry) -> Fraction:
    game, matches = entry.conditions.game, entry.conditions.matches
    scoring, option = game.scoring, game.spec.match_length_option
    if entry.has_first_defaults:
        return exactly(_FIRST_MATCH_SCALE if matches else scoring.band_scale / scoring.stake)
    if not matches:
        return exactly(scoring.band_scale) / scoring.stake
    # A longer match has larger totals, which would all reach the top band.
    stretch = max(game.options[option] / game.spec.read_options({})[option], 1) if option else 1
    return exactly(scoring.match_band_scale / stretch) / scoring.stake


def standard_score(difference: Fraction, scale: Fraction) -> int:
    size = math.floor(abs(difference) * scale + Fraction(1, 2))
    return bisect.bisect_right(BAND_STARTS, size) * (1 if difference > 0 else -1)


class Swiss(Stage):
    def __init__(self, rules: SwissRules) -> None:
        self._rules = rules
        self._sheets: dict[int, Sheet] = {}
        self._meetings: Counter[frozenset[int]] = Counter()

    def run(self, round_player: RoundPlayer, entrants: Sequence[int]) -> list[int]:
        self._sheets = {entrant: Sheet(entrant) for entrant in entrants}
        for number in range(1, self._rules.rounds + 1):
            order = (
                self._ranked()
                if number > 1
                else map(self._sheets.get, round_player.shuffled(entrants, "order"))
            )
            present = [
                sheet for sheet in order if sheet and self._rules.joins.get(sheet.entrant, 1) <= number
            ]
            playing = [sheet.entrant for sheet in without_byes(present, round_player.size)]
            groups = (
                self._matched(playing)
                if self._rules.pairing == MATCHING
                else in_groups(playing, round_player.size)
            )
            tables = [round_player.shuffled(group) for group in groups]
            if len(tables) == 1:
                tables = [rotated(tables[0], steps) for steps in range(round_player.size)]
            for board in round_player.play_boards(tables, self._rules.boards_per_round):
                self._score(tables, board)
        return [line.entrant for line in self.lines()]

    def _matched(self, ranked: Sequence[int]) -> list[Table]:
        """The pairs with the fewest rematches, and among such the closest in rank."""
        graph, rematch = nx.Graph(), len(ranked) ** 3
        for upper, lower in itertools.combinations(range(len(ranked)), 2):
            met = self._meetings[frozenset((ranked[upper], ranked[lower]))]
            graph.add_edge(upper, lower, weight=met * rematch + (lower - upper) ** 2)
        pairs = [
            (ranked[upper], ranked[lower])
            for upper, lower in sorted(map(sorted, nx.min_weight_matching(graph)))
        ]
        self._meetings.update(map(frozenset, pairs))
        return list(pairs)

    def _score(self, tables: Sequence[Table], board: Sequence[Sequence[int]]) -> None:
        """Where a lone table has replayed the board, each entrant's replays make one board's score."""
        averages = [Fraction(sum(direction), len(tables)) for direction in zip(*board, strict=True)]
        scores: dict[int, list[Fraction | int]] = {}
        for table, raw_scores in zip(tables, board, strict=True):
            for entrant, raw, average in zip(table, raw_scores, averages, strict=True):
                score = (
                    standard_score(raw - average, self._rules.scale) if self._rules.banding else raw - average
                )
                scores.setdefault(entrant, []).append(score)
        for entrant, replays in scores.items():
            self._sheets[entrant].book(Fraction(sum(replays), len(replays)))

    def _ranked(self) -> list[Sheet]:
        tie_break = self._rules.tie_break
        return sorted(
            self._sheets.values(), key=lambda sheet: (-_mean(sheet), -sheet.boards, sheet.tie_key(tie_break))
        )

    def lines(self) -> list[Line]:
        least = self._rules.min_boards
        lines = [
            Line(sheet.entrant, NAME, _mean(sheet), sheet.boards, sheet.boards >= least)
            for sheet in self._ranked()
        ]
        return sorted(lines, key=lambda line: not line.is_ranked)


def _mean(sheet: Sheet) -> Fraction:
    return sheet.total / max(sheet.boards, 1)


class SwissEvent(Staged):
    open_ended = OPEN_ENDED

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        rules = read_swiss(entry, _read_joins(entry), entry.deals)
        self.size = read_table_size(entry, needs_sides=rules.pairing == MATCHING)
        if sum(first == 1 for first in rules.joins.values()) < self.size:
            raise InputError(_("the first round needs {size} entrants. Let fewer join late.", size=self.size))
        self.joins = rules.joins
        self.stages, self.planned_deals = [Swiss(rules)], rules.rounds * rules.boards_per_round


def _read_joins(entry: Entry) -> dict[int, int]:
    """From a mapping of names to rounds, or `NAME:ROUND,…`."""
    given, names = entry.settings.get("joins", {}), entry.conditions.roster.names
    if not isinstance(given, Mapping):
        given = dict(str(item).rpartition(":")[::2] for item in read_list("joins", given))
    for name in given.keys() - names:
        raise unknown_name(_("entrant in joins, which takes NAME:ROUND,"), name, names)
    rounds = [
        read_int(_("the round in which {name} joins", name=name), given.get(name, 1), 1, MAX_ROUNDS)
        for name in names
    ]
    return dict(enumerate(entry.settings.keep("joins", rounds)))
