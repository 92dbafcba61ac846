from threading import Event

import pytest

import paiju

from support import NO_BIDDING


def tune(strategy, params, **settings):
    return paiju.tune("doudizhu", strategy, params, **{"options": NO_BIDDING, "deals": 3000} | settings)


def test_a_crippled_threshold_is_mended_and_the_file_plays(tmp_path):
    result = tune("rule:overtake_below=3,guard_cards=1", {"overtake_below": "3..11"}, steps=3, out=tmp_path)
    assert [trial.parameters["overtake_below"] for trial in result.grid] == [3, 7, 11]
    assert result.best == {"overtake_below": 11}
    assert result.confirmed and 0 < result.gain_ci[0] < result.gain < result.gain_ci[1]
    assert result.gain != pytest.approx(result.grid[-1].value - result.grid[0].value), (
        "the deals must be fresh"
    )
    assert (tmp_path / "parameters.png").read_bytes().startswith(b"\x89PNG")
    same = [result.parameter_file, "rule:overtake_below=11,guard_cards=1"]
    assert paiju.tournament("doudizhu", same, options=NO_BIDDING, deals=500).standings[0].mean_score_ci == (
        0,
        0,
    )


def test_a_parameter_without_effect_gains_nothing_and_keeps_its_value():
    result = tune("rule", {"w_two": [1, 2, 3]}, against="random", metric="mean_score")
    assert len({trial.value for trial in result.grid}) == 1, "every point plays the same deals"
    assert (result.best, result.gain, result.confirmed) == ({"w_two": 2}, 0, False)


def test_a_stopped_run_reports_the_points_that_it_finished(tmp_path):
    stop = Event()
    params = {"block_rank": "3..17", "danger_cards": "1,2"}
    result = tune(
        "rule", params, stop=stop, progress=lambda done, _: done == 6000 and stop.set(), out=tmp_path
    )
    assert (result.interrupted, len(result.grid), result.gain, result.confirmed) == (True, 2, None, False)


def test_a_parameter_file_is_never_overwritten(tmp_path):
    (tmp_path / "mine.json").write_text("mine")
    with pytest.raises(paiju.InputError, match="exists already"):
        tune("rule", {"w_two": "1,2"}, out=tmp_path / "mine.json")
    assert (tmp_path / "mine.json").read_text() == "mine"


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({}, "name a parameter"),
        ({"w_two": ""}, "no values"),
        ({"w_two": "5..1"}, "backwards"),
        ({"w_two": "1..11"}, "from 0 to 10"),
        ({"w_tow": "1"}, "Did you mean 'w_two'"),
        (dict.fromkeys(["w_two", "w_ace", "w_bomb", "w_plays", "bid_1", "bid_2"], "0..5"), "limit is 10,000"),
    ],
)
def test_a_bad_grid_is_refused(params, message):
    with pytest.raises(paiju.InputError, match=message):
        tune("rule", params)
