from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np
import pytest
from distributed import LocalCluster

import paiju
from paiju import experiments
from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import WIN, Evaluator
from paiju.heuristics.learned.features import FOR_WIN
from paiju.heuristics.learned.quantised import quantise
from paiju.heuristics.learned.weights import as_networks, load_weights, shipped_path
from paiju.heuristics.policies import profile_of
from paiju.tournaments.training.buffers import DECISIONS
from paiju.tournaments.training.learner import Learner
from paiju.tournaments.training.shards import ShardPlayer, Terms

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


def test_exploring_teaches_no_seat_to_count_on_blunders():
    """Both sides' chances add up to one, however many moves of training were random."""
    game = load_game("doudizhu-2p", NO_BIDDING)
    terms = Terms(game.spec.name, {"width": 64, "batch": 16, "exploration": 0.5}, 0)
    with ThreadPoolExecutor(1) as threads:
        learner = Learner(terms, None, threads)
        while learner.games < 30_000:
            learner.step()
    evaluator, sums = Evaluator(*map(quantise, learner.networks)), []
    for deal in range(300):
        state, chances = game.deal(0, deal), []
        for _ in range(game.seats):
            advice = advise(Position(game, state, True).hidden(), evaluator, FOR_WIN)
            state, chances = game.after(state, advice.moves[0]), [*chances, advice.ratings[0, WIN]]
        sums.append(sum(chances))
    assert np.mean(sums) == pytest.approx(1, abs=0.1)


def test_looking_ahead_teaches_the_critic_and_leaves_the_game_as_it_was():
    def slopes(lookahead):
        game = load_game("doudizhu")
        player = ShardPlayer(Terms("doudizhu", {"lookahead": lookahead}, 0))
        gradient, tally = player.play(load_weights(game, shipped_path(game)).flat, range(20))
        return as_networks(profile_of(game).feature_set, 256, gradient), tally

    (plain, plain_tally), (ahead, ahead_tally) = slopes(0), slopes(1)
    assert plain_tally.tolist() == ahead_tally.tolist()
    assert np.array_equal(plain.player.first, ahead.player.first)
    assert np.count_nonzero(ahead.critic.first) > np.count_nonzero(plain.critic.first)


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
