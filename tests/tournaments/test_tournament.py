import csv
import json
import shutil
import time
from collections import defaultdict
from threading import Event

import numpy as np
import pytest
from scipy import stats

import paiju
from paiju.games.catalog import load_game
from paiju.tournaments import runner
from paiju.tournaments.schedule import lineups
from paiju.tournaments.tally import SCORE, WINS, Tally

from support import HERE, NO_BIDDING


def rows_in(folder):
    with (folder / "games.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("strategies", "deals"), [(["rule", "random", "rule:bid_1=5"], 900), (["mcts:nodes=2000", "random"], 6)]
)
def test_rows_do_not_depend_on_jobs_or_chunks(strategies, deals, tmp_path, monkeypatch):
    def stored(name, jobs, seed=4):
        paiju.tournament("doudizhu", strategies, deals=deals, seed=seed, jobs=jobs, out=tmp_path / name)
        return [(tmp_path / name / file).read_bytes() for file in ("games.csv", "tournament.json")]

    one = stored("one", 1)
    assert stored("two", 2) == one
    monkeypatch.setattr(runner, "_GAMES_PER_CHUNK", 100)
    assert stored("small chunks", 2) == one
    assert stored("other seed", 1, seed=5)[0] != one[0]


def test_a_stored_row_is_the_game_that_the_strategies_play(tmp_path):
    paiju.tournament("doudizhu", ["rule", "rule:bid_1=-20,block_rank=3"], deals=3, seed=9, out=tmp_path)
    for row in rows_in(tmp_path):
        record = paiju.Record("doudizhu", seed=9, deal=int(row["deal"]))
        while record.to_act is not None:
            record.play(paiju.choose_move(record, strategy=row[f"strategy_{record.to_act}"]))
        assert record.payoffs == [int(row[f"score_{seat}"]) for seat in range(3)]
        assert len(record.turns) == int(row["turns"])


@pytest.mark.parametrize("options", [NO_BIDDING, {}], ids=["fixed sides", "bidding"])
def test_standings_can_be_recounted_from_the_rows(options, tmp_path):
    names = ["rule:bid_1=6,bid_2=7,bid_3=8", "rule:bid_1=5,bid_2=9,bid_3=9,guard_cards=0"]
    result = paiju.tournament("doudizhu", names, options=options, deals=400, out=tmp_path)
    rows = rows_in(tmp_path)
    assert len(rows) == result.games == 400 * (2 if options else 6)
    assert result.void_games == sum(row["side_0"] == "-1" for row in rows)
    assert bool(result.void_games) == (not options)
    scores = defaultdict(lambda: defaultdict(list))
    for row in (row for row in rows if row["side_0"] != "-1"):
        seated = [row[f"strategy_{seat}"] for seat in range(3)]
        alone = next(seat for seat in range(3) if seated.count(seated[seat]) == 1)
        for seat in (0, 1) if options else (alone,):
            own = int(row[f"score_{seat}"])
            assert int(row[f"won_{seat}"]) == (own > 0)
            scores[seated[seat]][row["deal"]].append(own if row[f"side_{seat}"] == "0" else 2 * own)
    for standing in result.standings:
        games = np.concatenate(list(scores[standing.strategy].values()))
        assert standing.games == len(games)
        assert standing.win_rate == pytest.approx((games > 0).mean())
        assert standing.mean_score == pytest.approx(games.mean())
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


@pytest.mark.parametrize(("deals", "edge"), [(30, 0.1), (200, 0.3), (200, 0.45)])
def test_intervals_cover_the_truth_when_the_games_of_a_deal_are_linked(deals, edge):
    seating = lineups(load_game("doudizhu", NO_BIDDING), [(0, 1)])
    rng, covered = np.random.default_rng(0), np.zeros(2)
    for _ in range(600):
        cards = rng.uniform(edge, 1 - edge, (deals, 1))
        landlord_wins = rng.random((deals, 2)) < cards + np.array([edge, -edge])
        scores = np.where(landlord_wins, 1, -1)[:, :, None] * np.array([2, -1, -1])
        tally = Tally(2)
        outcomes = np.stack([np.broadcast_to([0, 1, 1], scores.shape), scores > 0, scores], axis=2)
        tally.add_games(seating, outcomes, np.zeros((deals, 2), int))
        for column, (figure, truth) in enumerate([(WINS, 0.5 + edge), (SCORE, 4 * edge)]):
            low, high = tally.mean(0, figure).interval
            covered[column] += low <= truth <= high
    assert covered / 600 == pytest.approx([0.95, 0.95], abs=0.03)


def test_a_stopped_tournament_keeps_whole_deals(tmp_path):
    stop = Event()
    result = paiju.tournament(
        "doudizhu",
        ["rule", "random"],
        deals=10**9,
        out=tmp_path,
        stop=stop,
        progress=lambda done, _: done and stop.set(),
    )
    assert result.interrupted and len(rows_in(tmp_path)) == 6 * result.deals > 0
    assert json.loads((tmp_path / "tournament.json").read_text())["result"]["deals"] == result.deals


def test_a_folder_with_anything_in_it_is_left_alone(tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    with pytest.raises(paiju.InputError, match="not empty"):
        paiju.tournament("doudizhu", ["rule", "random"], deals=1, out=tmp_path)
    assert (tmp_path / "games.csv").read_text() == "mine"


def test_a_file_name_stays_text_in_the_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = '=1+1,%d "牌".json'
    shutil.copy(HERE / "stored" / "parameters-1.json", name)
    paiju.tournament("doudizhu", [name, "rule"], deals=1, out="event")
    assert rows_in(tmp_path / "event")[0]["strategy_0"] == f"'{name}"


def test_workers_wait_for_a_slow_reader(monkeypatch):
    played, leads, play_deals = [], [], runner.play_deals
    monkeypatch.setattr(runner, "_GAMES_PER_CHUNK", 1)
    monkeypatch.setattr(runner, "play_deals", lambda *args: played.append(1) or play_deals(*args))

    def dawdle(done, total):
        time.sleep(0.01)
        leads.append(len(played) - done)

    assert paiju.tournament("doudizhu", ["rule", "random"], deals=100, jobs=2, progress=dawdle).deals == 100
    assert max(leads) <= 2 * runner._CHUNKS_AHEAD_PER_JOB
