import itertools
import math
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

import paiju
from paiju.tournaments.formats.fixed_deals import FixedDeals
from paiju.tournaments.formats.knockout import Knockout, KnockoutRules
from paiju.tournaments.formats.swiss import Swiss, SwissRules, standard_score

from support import NO_BIDDING, rows_in

pytestmark = pytest.mark.usefixtures("no_plots")


class Script:
    """A hall that draws no lots, and in which `score(round, table)` gives the raw scores."""

    def __init__(self, size, score):
        self.size, self.score, self.rounds = size, score, []

    def shuffled(self, entrants, purpose=""):
        return tuple(entrants)

    def play_apart(self, tables):
        self.rounds.append(list(tables))
        return [self.score(len(self.rounds), table) for table in tables]

    def play_boards(self, tables, boards):
        return [self.play_apart(tables)] * boards


def lower_number_wins(_, table):
    return [len(table) - 1 if entrant == min(table) else -1 for entrant in table]


def lines(stage):
    return [(line.entrant, line.score) for line in stage.lines()]


def field(count):
    return {chr(ord("a") + number): ("rule", "random")[number % 2] for number in range(count)}


def test_the_bands():
    tops = [12, 16, 21, 26, 32, 40, 49, 65, 84, 104, 144, 199]
    for value, top in enumerate(tops, start=1):
        assert [standard_score(Fraction(size), 1) for size in (top, top + 1, -top)] == [
            value,
            value + 1,
            -value,
        ]
    halves = [Fraction(text) for text in ("0", "0.49", "0.5", "12.49", "-12.5", "5000")]
    assert [standard_score(size, 1) for size in halves] == [0, 0, 1, 1, -2, 13]
    assert standard_score(Fraction(5, 4), 10) == 2


@pytest.mark.parametrize(("banding", "scores"), [(True, [8, 0, -2, -7]), (False, [60, 0, -15, -45])])
def test_four_tables_that_score_120_60_45_and_15(banding, scores):
    stage, raw = Swiss(SwissRules(rounds=1, banding=banding)), {0: 120, 2: 60, 4: 45, 6: 15}
    stage.run(Script(2, lambda _, table: [raw[table[0]], -raw[table[0]]]), range(8))
    assert [dict(lines(stage))[entrant] for entrant in range(8)] == [
        way * score for score in scores for way in (1, -1)
    ]


def test_byes_go_to_the_lowest_who_have_had_fewest_and_ties_to_more_boards_then_entry():
    hall, stage = Script(2, lambda *_: [0, 0]), Swiss(SwissRules(rounds=3, min_boards=3))
    assert stage.run(hall, range(5)) == [0, 1, 2, 3, 4]
    assert [set(range(5)) - set(itertools.chain(*tables)) for tables in hall.rounds] == [{4}, {3}, {2}]
    assert [(line.boards, line.is_ranked) for line in stage.lines()] == [(3, True)] * 2 + [(2, False)] * 3


def test_a_lone_table_replays_the_board_in_every_rotation():
    hall, stage = Script(3, lower_number_wins), Swiss(SwissRules(rounds=1, banding=False))
    stage.run(hall, range(3))
    assert hall.rounds == [[(0, 1, 2), (2, 0, 1), (1, 2, 0)]] and lines(stage) == [(0, 2), (1, -1), (2, -1)]


def test_a_newcomer_starts_on_an_average_of_zero():
    hall = Script(2, lambda _, table: [{0: 30, 2: 0}.get(table[0], 0), 0 if table[0] else -30])
    Swiss(SwissRules(rounds=2, joins={4: 2, 5: 2})).run(hall, range(6))
    assert hall.rounds == [[(0, 1), (2, 3)], [(0, 3), (4, 5), (1, 2)]]


def test_matching_avoids_the_rematches_that_plain_pairing_has():
    def most_meetings(pairing):
        hall = Script(2, lambda _, table: [9 * (table[1] - table[0]) - table[0], 9 * (table[0] - table[1])])
        Swiss(SwissRules(rounds=5, pairing=pairing)).run(hall, range(10))
        return max(Counter(frozenset(table) for tables in hall.rounds for table in tables).values())

    assert most_meetings("matching") == 1 < most_meetings("groups")


def test_the_base_rises_and_the_line_with_it():
    # Losing 1 a tick at bases 100, 100, 130, 130, 169, 169, 220 leaves 900, 800, 670, 540, 371, 202, -18.
    hall, stage = (
        Script(2, lower_number_wins),
        Knockout(KnockoutRules(qualifiers=2, cutoff=2, start_chips=1000)),
    )
    assert stage.run(hall, range(4)) == [0, 2]
    assert hall.rounds == [[(0, 1), (2, 3)]] * 7
    assert lines(stage) == [(0, 2018), (2, 2018), (1, -18), (3, -18)]


def test_the_free_are_seated_again_and_later_exits_rank_higher():
    def score(_, table):
        return [{1: 30, 3: 10}.get(table[1], 20), -{1: 30, 3: 10}.get(table[1], 20)]

    hall, stage = Script(2, score), Knockout(KnockoutRules(qualifiers=4, cutoff=2, growth=Fraction(1)))
    assert stage.run(hall, range(5)) == [0, 2, 3, 4]
    assert hall.rounds == [[(0, 1), (2, 3)], [(2, 3), (0, 4)], [(2, 3), (0, 4)]]
    assert lines(stage) == [(0, 10000), (2, 6000), (3, 0), (4, -1000), (1, 0)]


def test_ass_rotates_a_table_and_breaks_it_up_after_its_deals():
    hall = Script(3, lower_number_wins)
    Knockout(KnockoutRules(qualifiers=3, cutoff=3, max_ticks=3, ass=True, ass_deals=2)).run(hall, range(6))
    assert hall.rounds == [[(0, 1, 2), (3, 4, 5)], [(2, 0, 1), (5, 3, 4)], [(0, 3, 1), (2, 4, 5)]]


@pytest.mark.parametrize(("tie_break", "first"), [("last_deal", 2), ("entry", 0)])
def test_a_tie_goes_to_the_last_deal_or_to_the_earlier_entry(tie_break, first):
    def score(tick, table):
        return [3, -3] if (tick == 1) == (table[0] == 0) else [1, -1]

    rules = KnockoutRules(qualifiers=2, cutoff=2, max_ticks=2, tie_break=tie_break)
    assert Knockout(rules).run(Script(2, score), range(4))[0] == first


def test_fixed_deal_rounds_halve_the_tables_until_the_final():
    hall, stage = Script(3, lower_number_wins), FixedDeals(deals=2, base=100, tie_break="entry")
    assert stage.run(hall, range(9)) == [0, 1, 2]
    assert [len(tables) for tables in hall.rounds] == [3, 3, 2, 2, 1, 1]
    assert lines(stage)[:3] == [(0, 400), (1, -200), (2, -200)]


@pytest.mark.parametrize(
    ("game", "scale", "settings"),
    [("doudizhu", 10, {}), ("shengji", 1, {}), ("shengji", 1, {"pairing": "matching"})],
)
def test_a_swiss_ranking_can_be_recounted_from_the_rows(game, scale, settings, tmp_path):
    result = paiju.tournament(
        game, field(9), format="swiss", settings={"boards_per_round": 2, **settings}, out=tmp_path
    )
    seats, scores = range(3 if game == "doudizhu" else 2 if settings else 4), defaultdict(list)

    def raw(row, seat):
        return (
            int(row[f"score_{seat}"]) if game == "doudizhu" else int(row["points"]) * (1 if seat % 2 else -1)
        )

    for _, tables in itertools.groupby(rows_in(tmp_path), lambda row: row["deal"]):
        tables = list(tables)
        for row, seat in itertools.product(tables, seats):
            average = Fraction(sum(raw(table, seat) for table in tables), len(tables))
            scores[row[f"strategy_{seat}"]].append(standard_score(raw(row, seat) - average, scale))
    assert result.deals == 24
    assert {row.strategy: (row.score, row.boards) for row in result.ranking} == {
        name: (sum(own) / len(own), len(own)) for name, own in scores.items()
    }
    assert [row.score for row in result.ranking] == sorted(
        (row.score for row in result.ranking), reverse=True
    )
    assert [row.strategy for row in result.standings] == [row.strategy for row in result.ranking]
    assert result.ranking[0].strategy in "acegi"


@pytest.mark.parametrize(("options", "partnerships"), [({}, False), (NO_BIDDING, True)])
def test_a_knockouts_chips_can_be_recounted_from_the_rows(options, partnerships, tmp_path):
    settings = {"final": "none", "partnerships": partnerships}
    result = paiju.tournament(
        "doudizhu", field(14), options=options, format="knockout", settings=settings, out=tmp_path
    )
    rows, chips, bases = rows_in(tmp_path), defaultdict(lambda: 3000), [100]
    for row in rows:
        while len(bases) <= int(row["round"]):
            bases.append(math.ceil(bases[-1] * 13 / 10))
        for seat in range(3):
            chips[row[f"strategy_{seat}"]] += int(row[f"score_{seat}"]) * bases[(int(row["round"]) - 1) // 2]
    assert {row.strategy: row.score for row in result.ranking} == chips
    assert [int(row["deal"]) for row in rows] == list(range(result.deals))


@pytest.mark.parametrize(
    ("final", "stages"), [("swiss", ["swiss"] * 6), ("fixed_deals", ["final"] * 3 + ["last 6"] * 3)]
)
def test_the_qualifiers_play_the_final_stage(final, stages):
    ranking = paiju.tournament("doudizhu", field(14), format="knockout", settings={"final": final}).ranking
    assert [row.stage for row in ranking[:6]] == stages and [row.place for row in ranking] == list(
        range(1, 15)
    )
