import shutil
import time
from collections import defaultdict

import numpy as np
import pytest
from scipy import stats

import paiju
from paiju.tournaments.play import runner

from support import HERE, NO_BIDDING, rows_in, stored_bytes

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.mark.parametrize(
    ("strategies", "deals"), [(["rule", "random", "rule:bid_1=5"], 900), (["mcts:nodes=2000", "random"], 6)]
)
def test_rows_do_not_depend_on_jobs_or_chunks(strategies, deals, tmp_path, monkeypatch):
    def stored(name, jobs, seed=4):
        paiju.tournament("doudizhu", strategies, deals=deals, seed=seed, jobs=jobs, out=tmp_path / name)
        return stored_bytes(tmp_path / name)

    one = stored("one", 1)
    assert stored("two", 2) == one
    monkeypatch.setattr(runner, "GAMES_PER_CHUNK", 11)
    assert stored("small chunks", 2) == one
    assert stored("other seed", 1, seed=5)["games.csv"] != one["games.csv"]


def test_a_stored_row_is_the_game_that_the_strategies_play(tmp_path):
    paiju.tournament("doudizhu", ["rule", "rule:bid_1=-20,block_rank=3"], deals=3, seed=9, out=tmp_path)
    for row in rows_in(tmp_path):
        record = paiju.Record("doudizhu", seed=9, deal=int(row["deal"]))
        while record.to_act is not None:
            record.play(paiju.choose_move(record, strategy=row[f"strategy_{record.to_act}"]))
        assert record.payoffs == [int(row[f"score_{seat}"]) for seat in range(3)]
        assert len(record.turns) == int(row["turns"])
        assert paiju.stored_game(tmp_path, row["game"]).turns == record.turns


@pytest.mark.parametrize("options", [NO_BIDDING, {}], ids=["fixed sides", "bidding"])
def test_standings_can_be_recounted_from_the_rows(options, tmp_path):
    names = ["rule:bid_1=6,bid_2=7,bid_3=8", "rule:bid_1=5,bid_2=9,bid_3=9,guard_cards=0"]
    result = paiju.tournament("doudizhu", names, options=options, deals=400, out=tmp_path)
    rows = rows_in(tmp_path)
    assert len(rows) == result.games == 400 * (2 if options else 6)
    assert result.void_games == sum(row["side_0"] == "-1" for row in rows)
    assert bool(result.void_games) == (not options)
    scores, by_role = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for row in (row for row in rows if row["side_0"] != "-1"):
        seated = [row[f"strategy_{seat}"] for seat in range(3)]
        alone = next(seat for seat in range(3) if seated.count(seated[seat]) == 1)
        for seat in (0, 1) if options else (alone,):
            own = int(row[f"score_{seat}"])
            assert int(row[f"won_{seat}"]) == (own > 0)
            scores[seated[seat]][row["deal"]].append(own if row[f"side_{seat}"] == "0" else 2 * own)
            by_role[seated[seat], ("landlord", "peasants")[int(row[f"side_{seat}"])]].append(own > 0)
    for standing in result.standings:
        games = np.concatenate(list(scores[standing.strategy].values()))
        assert standing.games == len(games)
        assert standing.win_rate == pytest.approx((games > 0).mean())
        assert standing.mean_score == pytest.approx(games.mean())
        for role, figures in standing.roles.items():
            wins = by_role[standing.strategy, role]
            assert (figures.games, figures.win_rate) == (len(wins), pytest.approx(np.mean(wins)))
        if options:
            by_deal = np.array(list(scores[standing.strategy].values()))
            expected = stats.ttest_1samp(by_deal.mean(axis=1), 0).confidence_interval()
            assert standing.mean_score_ci == pytest.approx(tuple(expected))


def test_a_strategy_draws_with_itself_because_each_deal_is_played_from_both_sides():
    standings = paiju.tournament("doudizhu", ["rule", "rule"], options=NO_BIDDING, deals=200).standings
    assert [(row.strategy, row.win_rate, row.mean_score) for row in standings] == [
        ("rule", 0.5, 0),
        ("rule #2", 0.5, 0),
    ]


def test_equals_are_even_head_to_head_even_with_bidding():
    result = paiju.tournament("doudizhu", ["rule", "rule"], deals=200)
    assert result.standings[0].win_rate != 0.5
    assert [(pair.win_rate, pair.mean_score) for pair in result.head_to_head] == [(0.5, 0)] * 2
    assert (result.tiers, result.swings, result.standings[0].rating) == ([["rule", "rule #2"]], [], 0)


def test_a_gauntlet_pairs_the_first_with_each_of_the_others():
    names = {"hero": "rule", "weak": "random", "strong": "rule:straight_damage=0"}
    result = paiju.tournament("doudizhu", names, format="gauntlet", options=NO_BIDDING, deals=3000)
    assert {frozenset((pair.strategy, pair.against)) for pair in result.head_to_head} == {
        frozenset(("hero", other)) for other in ("weak", "strong")
    }
    assert [row.strategy for row in result.standings] == ["strong", "hero", "weak"]
    assert result.tiers == [["strong"], ["hero"], ["weak"]]


def test_partners_take_each_seat_of_each_side(tmp_path):
    result = paiju.tournament("shengji", ["mixed=rule+random", "rule", "random"], deals=300, out=tmp_path)
    assert [row.strategy for row in result.standings] == ["rule", "mixed", "random"]
    tables = [[row[f"strategy_{seat}"] for seat in range(4)] for row in rows_in(tmp_path)[:4]]
    good, bad = "rule in mixed", "random in mixed"
    assert tables == [
        [good, "rule", bad, "rule"],
        [bad, "rule", good, "rule"],
        ["rule", good, "rule", bad],
        ["rule", bad, "rule", good],
    ]


@pytest.mark.parametrize(
    ("typed", "name", "members"),
    [
        ("rule:w_two=1e+0", "rule:w_two=1e+0", 1),
        ("rule:w_two=1+random", "rule:w_two=1+random", 2),
        ("us = rule + random", "us", 2),
        (["rule", "random"], "rule+random", 2),
    ],
)
def test_names_and_partnerships_are_told_from_parameters(typed, name, members):
    result = paiju.tournament("doudizhu", [typed, "rule"], options=NO_BIDDING, deals=1)
    assert name in [row.strategy for row in result.standings] and result.games == 2 * members


def test_a_whole_match_is_one_game_and_comes_out_as_a_match(tmp_path):
    result = paiju.tournament("shengji", ["rule", "always_beat"], matches=True, deals=3, out=tmp_path)
    assert (result.games, result.standings[0].strategy, result.mean_points) == (6, "rule", None)
    row = rows_in(tmp_path)[3]
    match = paiju.stored_game(tmp_path, 3)
    assert match.standing["levels"][match.winner] == "A" and row[f"won_{match.winner}"] == "1"
    assert sum(record.payoffs[0] for record in match.records) == int(row["score_0"])


def test_the_biggest_swings_are_those_of_the_rows(tmp_path):
    result = paiju.tournament("doudizhu", ["rule", "random"], deals=3000, out=tmp_path)
    rows = rows_in(tmp_path)
    scores = np.array([[int(row[f"score_{seat}"]) for seat in range(3)] for row in rows]).reshape(3000, 6, 3)
    sizes = np.ptp(scores, axis=1).max(axis=1)
    assert [swing.deal for swing in result.swings] == np.argsort(-sizes, kind="stable")[:10].tolist()
    for swing in result.swings:
        best, worst = (int(rows[game][f"score_{swing.seat}"]) for game in swing.games)
        assert best - worst == swing.size == sizes[swing.deal]


def test_a_file_name_stays_text_in_the_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = '=1+1,%d "牌".json'
    shutil.copy(HERE / "stored" / "parameters-1.json", name)
    paiju.tournament("doudizhu", [name, "rule"], deals=1, out="event")
    assert rows_in(tmp_path / "event")[0]["strategy_0"] == f"'{name}"


def test_workers_wait_for_a_slow_reader(monkeypatch):
    played, leads, play_games = [], [], runner.play_games
    monkeypatch.setattr(runner, "GAMES_PER_CHUNK", 6)
    monkeypatch.setattr(runner, "_LEAST_WINDOW", 10)
    monkeypatch.setattr(runner, "play_games", lambda *args: played.append(1) or play_games(*args))

    def dawdle(done, total):
        time.sleep(0.005)
        leads.append(len(played) - done)

    assert paiju.tournament("doudizhu", ["rule", "random"], deals=100, jobs=2, progress=dawdle).deals == 100
    assert max(leads) <= 10
