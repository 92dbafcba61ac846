from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np
import pytest
from distributed import LocalCluster

import paiju
from paiju import experiments
from paiju.tournaments.training.learner import Learner
from paiju.tournaments.training.selfplay import DECISIONS
from paiju.tournaments.training.shards import Terms

from support import NO_BIDDING, OPENING, rows_in

pytestmark = pytest.mark.usefixtures("no_plots")
SMALL = {"settings": {"width": 64, "batch": 8}, "deals": 20}


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    whole = paiju.train("doudizhu", out=tmp_path / "whole", games=400, **SMALL)
    stop = Event()
    part = paiju.train(
        "doudizhu",
        out=tmp_path / "parts",
        games=400,
        stop=stop,
        progress=lambda done, _: done > 300 and stop.set(),
        **SMALL,
    )
    assert (part.interrupted, part.games) == (True, 304)
    assert paiju.train("doudizhu", out=tmp_path / "parts", games=400, **SMALL).curve == whole.curve
    paiju.train("doudizhu", out=tmp_path / "other", games=400, seed=1, **SMALL)
    first, second, other = (
        (tmp_path / name / "weights.npz").read_bytes() for name in ("whole", "parts", "other")
    )
    assert first == second != other
    assert [row["games"] for row in rows_in(tmp_path / "parts", "curve.csv")] == ["400"]
    with pytest.raises(paiju.InputError, match="400 games already"):
        paiju.train("doudizhu", out=tmp_path / "parts", games=100, **SMALL)
    checkpoint = tmp_path / "parts" / "checkpoint.npz"
    for damage in (lambda: checkpoint.write_bytes(b"PK"), checkpoint.unlink):
        damage()
        with pytest.raises(paiju.InputError, match="--start"):
            paiju.train("doudizhu", out=tmp_path / "parts", games=400, **SMALL)
        assert checkpoint.with_name("weights.npz").read_bytes() == first


def test_a_run_from_the_shipped_weights_goes_on_after_those_have_changed(tmp_path, monkeypatch):
    def shipping(games):
        weights = paiju.train("doudizhu", out=tmp_path / str(games), games=games, **SMALL).weights
        monkeypatch.setattr(experiments, "shipped_path", lambda _: Path(weights))

    terms = {"out": tmp_path / "run", "start": "shipped", **SMALL}
    shipping(8)
    assert paiju.train("doudizhu", games=8, **terms).games == 16
    shipping(80)
    assert paiju.train("doudizhu", games=16, **terms).games == 24


def test_a_few_seconds_of_self_play_beat_random_and_can_be_built_on(tmp_path):
    weights = paiju.train("doudizhu", out=tmp_path / "first", games=10_000, **SMALL).weights
    top = paiju.tournament(
        "doudizhu", [f"net:weights={weights}", "random"], options=NO_BIDDING, deals=60, jobs=1
    )
    assert top.standings[0].strategy != "random" and top.standings[0].win_rate_ci[0] > 0.8
    more = paiju.train(
        "doudizhu", out=tmp_path / "more", games=8, start=weights, settings={"batch": 8}, deals=2
    )
    assert more.games == 10_008
    assert paiju.choose_move("doudizhu", strategy=f"best:nodes=5000,weights={more.weights}", **OPENING)


def test_the_weights_are_the_same_on_any_threads_and_on_a_cluster(tmp_path):
    def weights(name, **where):
        settings = {"width": 64, "batch": 10, "shard": 4}
        result = paiju.train("doudizhu", out=tmp_path / name, games=30, settings=settings, deals=2, **where)
        with np.load(Path(result.weights).with_name("checkpoint.npz")) as checkpoint:
            return checkpoint["arrays"].tobytes(), result.curve

    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        there = weights("cluster", cluster=cluster.scheduler_address)
    assert weights("one", jobs=1) == weights("three", jobs=3) == there


def test_sparring_partners_play_but_are_not_learned_from():
    def decisions(sparring):
        terms = Terms("doudizhu", {"width": 64, "batch": 300, "sparring": sparring}, 0)
        with ThreadPoolExecutor(1) as threads:
            (learner := Learner(terms, None, threads)).step()
        return learner.tally[DECISIONS]

    assert 0 < decisions(1) < 0.7 * decisions(0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"settings": {"width": 100}}, "multiple of 64"),
        ({"settings": {"widht": 64}}, "Did you mean 'width'"),
        ({"start": "shipped", "settings": {"width": 64}}, "Leave the width out"),
        ({"start": "missing.npz"}, "cannot read"),
        ({"games": 0}, "games"),
    ],
)
def test_bad_arguments_are_refused_before_any_file_is_made(arguments, message, tmp_path):
    with pytest.raises(paiju.InputError, match=message):
        paiju.train("doudizhu", out=tmp_path / "run", **arguments)
    assert not (tmp_path / "run").exists()
