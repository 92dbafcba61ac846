from threading import Event

import numpy as np
import pytest

import paiju
from paiju.tournaments.play.conditions import Conditions

from support import NO_BIDDING, lines_in, rows_in

pytestmark = pytest.mark.usefixtures("no_plots")


def middle_of_one(view, moves):
    return moves[len(moves) // 2]


def middle_of_many(batch):
    return np.diff(batch.offsets) // 2


def by_observation(batch):
    return batch.observations.astype(np.int64).sum(axis=1) % np.diff(batch.offsets)


def games_of(folder, game, ours, rival="rule", **settings):
    result = paiju.tournament(game, {"ours": ours, "rival": rival}, out=folder, **{"deals": 3} | settings)
    return rows_in(folder), lines_in(folder / "moves.jsonl"), result.standings


@pytest.mark.parametrize("name", ["doudizhu", "paoyao", "mahjong-qiqihar"])
def test_a_batched_policy_plays_the_games_of_one_that_is_asked_a_position_at_a_time(name, tmp_path):
    assert games_of(tmp_path / "a", name, middle_of_many) == games_of(tmp_path / "b", name, middle_of_one)


@pytest.mark.parametrize("name", ["doudizhu", "doudizhu-laizi", "paoyao", "shengji", "mahjong-wuhan"])
def test_net_and_a_batched_policy_play_the_same_side_by_side_as_game_by_game(name, tmp_path, monkeypatch):
    together = games_of(tmp_path / "a", name, by_observation, "net", deals=2)
    monkeypatch.setattr(Conditions, "is_lockstep", False)
    assert games_of(tmp_path / "b", name, by_observation, "net", deals=2) == together


def test_a_network_is_called_once_for_hundreds_of_games():
    class Counting:
        def __init__(self):
            self.sizes = []

        def choose_batch(self, batch):
            assert batch.hidden is None
            self.sizes.append(len(batch))
            return middle_of_many(batch)

    policy = Counting()
    result = paiju.tournament("doudizhu", [policy, "rule"], options=NO_BIDDING, deals=300)
    assert {row.strategy for row in result.standings} == {"Counting", "rule"}
    assert policy.sizes[0] == 600 and len(policy.sizes) < 60


def test_a_class_gets_an_instance_for_each_seat_of_each_game():
    class Remembering:
        def choose(self, view, moves):
            assert vars(self).setdefault("seat", view["seat"]) == view["seat"]
            assert len(view["hand"]) <= vars(self).get("cards", 20)
            self.cards = len(view["hand"])
            return moves[0]

    assert paiju.tournament("doudizhu", [Remembering, "rule"], options=NO_BIDDING, deals=3).games == 6


@pytest.mark.parametrize(
    "policy", [lambda batch: np.where(batch.deals == 1, 10**6, 0), lambda view, moves: "none"]
)
def test_an_illegal_answer_forfeits_its_game(policy, tmp_path):
    result = paiju.tournament(
        "doudizhu", {"ours": policy, "rule": "rule"}, options=NO_BIDDING, deals=3, out=tmp_path
    )
    forfeited = {row["deal"] for row in rows_in(tmp_path) if row["forfeit"] != "-1"}
    assert forfeited == ({"1"} if policy.__code__.co_argcount == 1 else {"0", "1", "2"})
    assert (result.errors[0].strategy, result.errors[0].reason) == ("ours", "illegal")
    assert paiju.stored_game(tmp_path, 2).turns == []


def test_a_run_goes_on_from_its_folder_but_not_with_other_weights(tmp_path):
    weights, stop = np.ones(18), Event()

    def policy(batch):
        return batch.argmax(batch.moves @ weights)

    def play(out, deals, **more):
        return paiju.tournament("doudizhu", [policy, "rule"], deals=deals, out=tmp_path / out, **more)

    play("a", 4)
    stop.set()
    assert play("a", 9, stop=stop).interrupted
    resumed = play("a", 9)
    assert resumed.stored_games == 24 and resumed.standings == play("b", 9).standings
    weights[0] = 2
    with pytest.raises(paiju.InputError, match="have changed"):
        play("a", 12)


class Signed:
    parameters = {"sign": (1, -1, 1)}  # noqa: RUF012

    def __init__(self, sign=1, scale=1):
        self.sign, self.layers, self.calls = sign, [np.full(15, scale)], 0

    def choose_batch(self, batch):
        self.calls += 1
        return batch.argmax(self.sign * batch.moves[:, :15] @ self.layers[0])


def test_an_object_plays_with_its_own_values_and_may_count_its_calls(tmp_path):
    def win_rate(policy, **more):
        event = paiju.tournament("doudizhu", [policy, "random"], options=NO_BIDDING, deals=50, **more)
        return next(row.win_rate for row in event.standings if row.strategy == "Signed")

    policy = Signed()
    assert (
        win_rate(policy, out=tmp_path) == win_rate(policy, out=tmp_path) == win_rate(Signed(), out=tmp_path)
    )
    assert win_rate(Signed(sign=-1)) < 0.5 < win_rate(policy)
    for other in (Signed(sign=-1), Signed(scale=2)):
        with pytest.raises(paiju.InputError, match="other settings"):
            win_rate(other, out=tmp_path)


def test_tune_finds_the_better_value_of_an_objects_parameter():
    class Shedding:
        parameters = {"greed": (-1, -1, 1)}  # noqa: RUF012

        def choose_batch(self, batch):
            return batch.argmax(self.greed * batch.moves[:, :15].sum(axis=1))

    for policy in (Shedding, Shedding()):
        tuning = paiju.tune("doudizhu", policy, {"greed": [-1, 1]}, options=NO_BIDDING, deals=20)
        assert (tuning.best, tuning.confirmed) == ({"greed": 1}, True)


@pytest.mark.parametrize(
    ("policy", "more", "words"),
    [
        (lambda: 0, {}, "a policy is a function of"),
        (dict, {}, "a policy is a function of"),
        (lambda batch: [0], {}, "<lambda>: give one whole number"),
        (middle_of_many, {"cluster": "tcp://127.0.0.1:1"}, "cannot play on a cluster"),
    ],
)
def test_what_cannot_play_is_refused(policy, more, words):
    with pytest.raises(paiju.InputError, match=words):
        paiju.tournament("doudizhu", [policy, "rule"], deals=3, **more)


def test_a_policys_own_error_reaches_its_author():
    with pytest.raises(ZeroDivisionError):
        paiju.tournament("doudizhu", [lambda batch: 1 / 0, "rule"], deals=1)
