"""Files that a release wrote must open in every later one. Add to `tests/stored`; never rewrite it."""

import json

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.search.strategies import read_strategy

from support import HERE

STORED = HERE / "stored"


def test_a_version_1_record_replays_to_the_same_end(tmp_path):
    record = paiju.Record.load(STORED / "record-1.json")
    assert record.payoffs == [4, -2, -2]
    record.save(tmp_path / "copy.json")
    assert paiju.Record.load(tmp_path / "copy.json").turns == record.turns


def test_a_version_1_parameter_file_sets_every_value_that_it_holds():
    path = STORED / "parameters-1.json"
    stored = json.loads(path.read_text())["parameters"]
    assert stored["danger_cards"] == 10
    assert read_strategy(load_game("doudizhu"), path).parameters.items() >= stored.items()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Upgrade paiju"),
        ({"format": "other"}, "not a paiju-record"),
        ({"seed": 4}, "not what its seed"),
        ({"moves": ["3", "BBB"]}, "move 2"),
        ({"moves": None}, "lacks its 'moves'"),
    ],
)
def test_a_damaged_record_is_refused(change, message):
    content = json.loads((STORED / "record-1.json").read_text())
    with pytest.raises(paiju.InputError, match=message):
        paiju.Record.from_dict(content | change)


def test_every_public_name_loads():
    assert all(getattr(paiju, name).__name__ == name for name in paiju.__all__)


def test_a_version_1_match_of_shengji_replays_to_the_same_standing():
    match = paiju.Match.load(STORED / "match-1.json")
    assert match.standing == {"levels": ["4", "3"], "banker": 0}
    assert [record.state["points"] for record in match.records] == [130, 155, 155]
