import copy
import json
import pickle

import pytest

import paiju
from paiju.games.catalog import game_specs, load_game
from paiju.games.climbing.doudizhu.insights import DouDizhuInsights
from paiju.games.record import current_position


def midway(name, turns=None):
    record = paiju.Record(name, seed=1)
    for _ in range(turns or (125 if name == "shengji" else 12)):
        record.play(paiju.choose_move(record, strategy="rule"))
    return record


def test_a_copy_goes_on_by_itself():
    record = midway("doudizhu")
    view, content = dict(record.view), record.to_dict()
    for twin in (record.copy(), copy.copy(record)):
        twin.play(twin.legal_moves()[0])
        assert len(twin.view["history"]) == len(view["history"]) + 1
        twin.undo(), twin.undo()
        assert (record.view, record.to_dict()) == (view, content)


@pytest.mark.parametrize("name", list(game_specs()))
def test_a_sample_has_the_same_view_and_other_hidden_cards_and_plays_to_the_end(name):
    record = midway(name)
    world = record.sample(3)
    assert world.view == record.view and world.state != record.state
    assert world.state == record.sample(3).state != record.sample(4).state
    assert world.sample(5).view == record.view
    assert paiju.choose_move(world, strategy="net") == paiju.choose_move(record, strategy="net")
    world.play(world.legal_moves()[0])
    assert world.view["seat"] == world.to_act
    world.undo()
    assert world.view == record.view
    while world.to_act is not None:
        world.play(paiju.choose_move(world, strategy="rule"))
    assert len(world.payoffs) == load_game(name).seats


def test_a_sample_keeps_nothing_of_the_true_hands_and_cannot_be_saved():
    record = midway("doudizhu")
    world, game = record.sample(), load_game("doudizhu")
    for state in current_position(world).past.states:
        assert (game.observe(state, record.to_act) == state).all()
    for call in (world.to_dict, lambda: paiju.review(world)):
        with pytest.raises(paiju.InputError, match="sampled"):
            call()


def test_a_view_works_out_the_fewest_plays_only_when_they_are_read(monkeypatch):
    calls, facts = [], DouDizhuInsights.facts
    monkeypatch.setattr(
        DouDizhuInsights, "facts", lambda *args, **more: calls.append(1) or facts(*args, **more)
    )
    record = midway("doudizhu")
    view = record.view
    assert view and view["hand"] and view.get("seat") == record.to_act and "history" in view and not calls
    record.play(record.legal_moves()[0])
    assert sorted("".join(view["fewest_plays"])) == sorted(view["hand"]) and len(calls) == 1


@pytest.mark.parametrize(
    "read",
    [
        dict,
        lambda view: {**view},
        lambda view: json.loads(json.dumps(view)),
        copy.deepcopy,
        lambda view: {} | view,
        lambda view: view | {},
        lambda view: pickle.loads(pickle.dumps(view)),
        lambda view: eval(repr(view)),
    ],
)
def test_a_view_is_a_whole_dict_to_whatever_reads_it(read):
    record = midway("mahjong-mcr", 1)
    whole = read(record.view)
    assert type(whole) is dict and "shanten" in whole
    assert whole == record.view == record.view and len(record.view) == len(whole)
    assert record.view.get("nothing", 1) == 1
    with pytest.raises(KeyError):
        record.view["nothing"]
