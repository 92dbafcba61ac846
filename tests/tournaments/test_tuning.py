from threading import Event

import numpy as np
import pytest

import paiju
from paiju.tournaments.reports.tables import tuning_verdict
from paiju.tournaments.tuning.searches import Method, start_search
from paiju.tournaments.tuning.space import Axis

from support import NO_BIDDING, rows_in

pytestmark = pytest.mark.usefixtures("no_plots")


def tune(strategy, params, **settings):
    return paiju.tune("doudizhu", strategy, params, **{"options": NO_BIDDING, "deals": 3000} | settings)


def test_a_crippled_threshold_is_mended_and_the_file_plays(tmp_path):
    result = tune("rule:overtake_below=3,guard_cards=1", {"overtake_below": "3..11"}, steps=3, out=tmp_path)
    assert [trial.parameters["overtake_below"] for trial in result.trials] == [3, 7, 11]
    assert result.best == {"overtake_below": 11}
    assert result.confirmed and 0 < result.gain_ci[0] < result.gain < result.gain_ci[1]
    assert result.gain != pytest.approx(result.trials[-1].value - result.trials[0].value), (
        "the deals must be fresh"
    )
    same = [result.parameter_file, "rule:overtake_below=11,guard_cards=1"]
    assert paiju.tournament("doudizhu", same, options=NO_BIDDING, deals=500).standings[0].mean_score_ci == (
        0,
        0,
    )


def test_a_parameter_without_effect_gains_nothing_and_keeps_its_value():
    result = tune("rule", {"w_two": [1, 2, 3]}, against="random", metric="mean_score")
    assert len({trial.value for trial in result.trials}) == 1, "every point plays the same deals"
    assert (result.best, result.gain, result.confirmed) == ({"w_two": 2}, 0, False)


def test_a_stopped_run_reports_the_points_that_it_finished(tmp_path):
    stop = Event()
    params = {"block_rank": "3..17", "danger_cards": "1,2"}
    result = tune(
        "rule", params, stop=stop, progress=lambda done, _: done == 6000 and stop.set(), out=tmp_path
    )
    assert (result.interrupted, len(result.trials), result.gain, result.confirmed) == (True, 2, None, False)


def test_a_parameter_file_is_never_overwritten(tmp_path):
    (tmp_path / "mine.json").write_text("mine")
    with pytest.raises(paiju.InputError, match="exists already"):
        tune("rule", {"w_two": "1,2"}, out=tmp_path / "mine.json")
    assert (tmp_path / "mine.json").read_text() == "mine"


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"w_two": ""}, "no values"),
        ({"w_two": "5..1"}, "backwards"),
        ({"w_two": "1..11"}, "from 0 to 10"),
        ({"w_tow": "1"}, "Did you mean 'w_two'"),
        (dict.fromkeys(["w_two", "w_ace", "w_bomb", "w_plays", "bid_1", "bid_2"], "0..5"), "limit is 10,000"),
    ],
)
def test_a_bad_grid_is_refused(params, message):
    with pytest.raises(paiju.InputError, match=message):
        tune("rule", params, method="grid")


@pytest.mark.parametrize(("method", "trials"), [("cmaes", 300), ("tpe", 120)])
def test_a_search_finds_an_optimum_planted_under_noise(method, trials):
    axes = [
        Axis("x", 1.0, 0, 10, False),
        Axis("n", 15, 0, 20, True),
        Axis("pick", 1, 1, 16, True, (1, 2, 4, 8, 16)),
    ]
    search, noise = start_search(axes, Method(method, trials), seed=3), np.random.default_rng(0)
    assert search.ask() == {"x": 1, "n": 15, "pick": 1}
    search = start_search(axes, Method(method, trials), seed=3)
    for _ in range(trials):
        point = search.ask()
        miss = (
            ((point["x"] - 7) / 10) ** 2
            + ((point["n"] - 6) / 20) ** 2
            + (np.log2(point["pick"] / 8) / 4) ** 2
        )
        search.tell(point, noise.normal(-miss, 0.003))
    assert search.best() == {"x": pytest.approx(7, abs=0.7), "n": pytest.approx(6, abs=1), "pick": 8}


@pytest.mark.parametrize("method", ["cmaes", "tpe"])
def test_a_stopped_search_goes_on_to_the_same_end(method, tmp_path):
    def run(name, **more):
        params = ["overtake_below", "break_cost"]
        return tune(
            "rule", params, **{"method": method, "trials": 20, "deals": 200, "out": tmp_path / name} | more
        )

    whole, stop = run("whole"), Event()
    cut = run("cut", stop=stop, progress=lambda done, _: done >= 13 * 200 and stop.set())
    assert cut.interrupted and not cut.confirmed and len(cut.trials) == 13
    with (tmp_path / "cut" / "trials.jsonl").open("a") as trials:
        trials.write('{"parameters": {"overt')
    resumed = run("cut")
    assert (resumed.trials, resumed.best, resumed.gain_ci) == (whole.trials, whole.best, whole.gain_ci)
    for name in ("trials.jsonl", "parameters.json", "match/games.csv"):
        assert (tmp_path / "cut" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()
    assert (
        run("cut", trials=30).trials[:20] == whole.trials
        and len(rows_in(tmp_path / "cut", "trials.csv")) == 30
    )
    with pytest.raises(paiju.InputError, match="30 trials already"):
        run("cut")
    with pytest.raises(paiju.InputError, match="deals is 200 there and 300 here"):
        run("cut", deals=300)


def test_a_gain_in_wins_that_costs_points_is_pointed_out():
    result = tune("rule", {"bid_2": [20], "bid_3": [20]}, options={}, confirm_deals=30_000)
    assert result.confirmed and "but the mean score is worse" in list(tuning_verdict(result))[-1]


def test_against_another_opponent_the_gain_is_the_difference_on_the_same_deals():
    result = tune("rule", {"straight_damage": [0]}, against="rule:guard_cards=0")
    shares = {
        pair.strategy: pair.win_rate for pair in result.match.head_to_head if pair.against == "opponent"
    }
    assert result.gain == pytest.approx(shares["tuned"] - shares["start"]) and result.confirmed


@pytest.mark.parametrize("game", ["doudizhu", "shengji"])
def test_the_tuned_values_that_ship_beat_those_of_rule(game):
    assert paiju.tournament(game, ["rule", "tuned"], deals=6000, seed=5).beats == [("tuned", "rule")]
