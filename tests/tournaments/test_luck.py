"""The luck-corrected score."""

import numpy as np
import pytest

import paiju
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.wall import reserve_end, tile_at, wall_kinds
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.rng import new_stream

GAME, PAIR = "mahjong-northeast", ["rule:claim=0", "rule"]


@entry_point
def shuffle_wall(rules, state, stream):
    kernel.shuffle_wall(rules, state, stream)


def corrected(result):
    return {
        row.strategy: (row.style["corrected_score"], row.style["corrected_score_ci"])
        for row in result.standings
    }


def test_it_agrees_with_the_plain_mean_of_many_more_deals_and_is_narrower_than_that_of_as_many():
    few = paiju.tournament(GAME, PAIR, deals=25, correct_luck="rule", jobs=1)
    truth = {
        row.strategy: row.mean_score for row in paiju.tournament(GAME, PAIR, deals=5000, jobs=1).standings
    }
    for row in few.standings:
        low, high = corrected(few)[row.strategy][1]
        assert low < truth[row.strategy] < high and high - low < np.ptp(row.mean_score_ci)
    assert corrected(few)["rule:claim=0"][1][1] < 0


@pytest.mark.parametrize("name", ["rule", "net"])
def test_a_table_of_the_reference_has_nothing_left(name):
    result = paiju.tournament("mahjong-mcr", [name, name], deals=2, correct_luck=name, jobs=1)
    assert list(corrected(result).values()) == [(0, (0, 0))] * 2


@pytest.mark.usefixtures("no_plots")
def test_it_is_stored_and_a_folder_is_not_continued_with_another_reference(tmp_path):
    asked = {"jobs": 1, "correct_luck": "rule"}
    paiju.tournament(GAME, PAIR, deals=1, out=tmp_path / "event", **asked)
    resumed = paiju.tournament(GAME, PAIR, deals=2, out=tmp_path / "event", **asked)
    assert resumed.stored_games == 8
    assert corrected(resumed) == corrected(paiju.tournament(GAME, PAIR, deals=2, **asked))
    assert "corrected score" in (tmp_path / "event/report.html").read_text("utf-8")
    with pytest.raises(paiju.InputError, match="correct_luck"):
        paiju.tournament(GAME, PAIR, deals=3, out=tmp_path / "event", jobs=1)


@pytest.mark.parametrize(
    ("game", "asked", "words"),
    [
        ("doudizhu", {}, "only in single hands"),
        (GAME, {"matches": True}, "single hands"),
        (GAME, {"correct_luck": "best"}, "rule"),
    ],
)
def test_it_is_refused_where_it_cannot_be_had(game, asked, words):
    with pytest.raises(paiju.InputError, match=words):
        paiju.tournament(game, ["rule", "rule"], **{"correct_luck": "rule"} | asked)


@pytest.mark.parametrize("name", ["mahjong-mcr", "mahjong-two-player"])
def test_a_shuffle_moves_only_the_tiles_yet_to_be_drawn(name):
    game = load_game(name)
    before = game.deal(0, 0)
    shuffle_wall(game.rules, after := before.copy(), new_stream(1))
    places = {*range(before[at.HEAD], before[at.TAIL]), *range(72, reserve_end(game.rules))}
    assert wall_kinds(after) != wall_kinds(before)
    assert sorted(tile_at(after, place) for place in places) == sorted(
        tile_at(before, place) for place in places
    )
    assert all(
        np.array_equal(game.observe(after, seat), game.observe(before, seat)) for seat in range(game.seats)
    )
