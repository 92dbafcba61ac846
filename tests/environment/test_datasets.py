import shutil
from threading import Event

import numpy as np
import pandas as pd
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.tournaments.datasets import writing

from support import HERE, NO_BIDDING, played_record


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(writing, "_QUICK_DEALS", 2)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "name", ["doudizhu", "doudizhu-laizi", "paoyao", "shengji", "guandan", "mahjong-mcr"]
)
def test_the_rows_are_what_the_environment_shows(name, tmp_path):
    paiju.dataset(name, ["net", "random"], deals=1, seed=3, labels="net,hidden", out=tmp_path)
    rows, env = pd.read_parquet(tmp_path), paiju.VectorEnv(name, 1, 3, hidden=True)
    batch = env.reset()
    for row in rows.itertuples():
        assert (row.seat, row.source) == (batch.seats[0], ["net", "random"][row.seat % 2])
        assert np.array_equal(row.observation, batch.observations[0]) and np.array_equal(
            row.hidden, batch.hidden[0]
        )
        assert np.array_equal(np.stack(row.moves), batch.moves) and len(row.net_win) == len(batch.moves)
        assert batch.actions is None or np.array_equal(row.actions, batch.actions)
        batch = env.step([row.choice])
    assert batch.done[0] and rows.payoff.tolist() == batch.payoffs[0, rows.seat].tolist()
    assert rows.turn.iloc[-1] == len(env.record(0, finished=True).turns) - 1


def test_net_plays_the_move_that_its_labels_rate_highest(tmp_path):
    paiju.dataset("mahjong-mcr", deals=2, labels=["net"], out=tmp_path)
    rows = pd.read_parquet(tmp_path)
    assert rows.choice.tolist() == [scores.argmax() for scores in rows.net_score]


def test_records_get_the_labels_that_analyse_and_solve_give(tmp_path):
    record = played_record("doudizhu", "rule", 1, NO_BIDDING)
    record.save(tmp_path / "whole.json")
    for _ in range(4):
        record.undo()
    record.save(tmp_path / "unfinished.json")
    (tmp_path / "other.json").write_text("{}")
    paiju.dataset(
        "doudizhu", records=tmp_path / "whole.json", labels="search solver", nodes=3000, out=tmp_path / "a"
    )
    row, legal = pd.read_parquet(tmp_path / "a").iloc[-4], record.legal_moves()
    winning = paiju.solve(record).winning_moves
    assert row.solver_win.tolist() == [move in winning for move in legal]
    rated = {move.move: move.win_probability for move in paiju.analyse(record, nodes=3000, jobs=1).moves}
    assert row.search_win == pytest.approx([rated[move] for move in legal])
    assert np.isnan(pd.read_parquet(tmp_path / "a").solver_win[0]).any()
    paiju.dataset("doudizhu", records=tmp_path, out=tmp_path / "b")
    results = pd.read_parquet(tmp_path / "b").groupby("source").payoff.count()
    assert results.to_dict() == {"unfinished.json": 0, "whole.json": len(record.turns) + 4}
    with pytest.raises(paiju.InputError, match=r"whole\.json: it is for the game doudizhu"):
        paiju.dataset("paoyao", records=tmp_path / "whole.json", out=tmp_path / "c")


def test_the_files_depend_on_neither_the_jobs_nor_a_stop_nor_an_earlier_size(tmp_path, small_shards):
    def write(out, positions=400, **more):
        return paiju.dataset("doudizhu", ["rule"], positions=positions, out=tmp_path / out, **more)

    stop = Event()
    assert write("a", jobs=1).positions == len(pd.read_parquet(tmp_path / "a")) == 400
    assert write("b", 150, jobs=3).positions == 150
    assert write("b", jobs=1, stop=stop, progress=lambda done, _all: done > 150 and stop.set()).interrupted
    (tmp_path / "b" / "part-000001.parquet").unlink()
    assert write("b", jobs=3).stored_positions > 0
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b")
    assert write("b").stored_positions == 400


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"positions": 10}, "has 50 positions"),
        ({"seed": 1}, "seed is 0 there and 1 here"),
        ({"labels": "net"}, "other settings"),
        ({"labels": "nett"}, "nett"),
        ({"nodes": 5}, "nodes are for"),
        ({"records": "missing.json", "strategies": None}, "missing.json"),
        ({"records": [], "strategies": None}, "no move"),
        ({"records": "."}, "Leave out the strategies"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_is(changes, words, tmp_path, small_shards):
    asked = {"strategies": ["rule"], "positions": 50, "out": tmp_path}
    paiju.dataset("doudizhu", **asked)
    before = files_in(tmp_path)
    with pytest.raises(paiju.InputError, match=words):
        paiju.dataset("doudizhu", **asked | changes)
    assert files_in(tmp_path) == before


def test_a_policy_that_is_asked_a_position_at_a_time_gives_positions_too(tmp_path):
    paiju.dataset("doudizhu", [lambda view, moves: moves[-1]], deals=2, out=tmp_path)
    rows = pd.read_parquet(tmp_path)
    assert set(rows.deal) == {0, 1} and (rows.choice == rows.moves.map(len) - 1).all()


def test_a_stored_dataset_opens_and_goes_on(tmp_path):
    folder = shutil.copytree(HERE / "stored" / "dataset-1", tmp_path / "data")
    stored = pd.read_parquet(folder)
    assert len(stored.observation[0]) > load_game("doudizhu").encoding.view.width
    assert paiju.dataset("doudizhu", ["rule"], positions=20, out=folder).stored_positions == 20
    paiju.dataset("doudizhu", ["rule"], positions=30, out=folder)
    assert pd.read_parquet(folder).head(20).to_json() == stored.to_json()
