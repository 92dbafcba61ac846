"""A form or a spreadsheet leaves the fields that it does not need blank."""

import pytest

import paiju
from paiju.games.catalog import load_game

from support import OPENING

POSITIONS = [
    ("doudizhu", OPENING),
    ("doudizhu", {"hands": ["3455KK", "345522"]}),
    ("paoyao", {"hands": ["45K", "66", "7", "9T3"]}),
    ("shengji", {"hand": "2H 2H AH", "seat": 1, "standing": "0:2S"}),
    ("shengji", {"hands": ["AS 5S", "KS 3H", "4S 9D", "TS TS"], "trump": "H"}),
    ("mahjong-qiqihar", {"hand": "123m4568p1123789s", "wall": 40}),
]
BLANKS = ["", " \u200b", []]


def padded(fields, known, blank):
    return {field.name: blank for field in known} | fields


@pytest.mark.parametrize("blank", BLANKS)
@pytest.mark.parametrize(("name", "fields"), POSITIONS)
def test_a_blank_field_of_a_position_is_left_out(name, fields, blank):
    game = load_game(name)
    blanked = game.read_position(padded(fields, game.spec.position_fields, blank))
    assert blanked.state.tolist() == game.read_position(fields).state.tolist()


@pytest.mark.parametrize("blank", BLANKS)
def test_a_hand_with_a_blank_table_is_just_a_hand(blank):
    game, fields = load_game("mahjong-qiqihar"), {"hand": "123m4568p1123789s"}
    assert (
        game.insights.study(padded(fields, game.spec.position_fields, blank)).moves
        == game.insights.study(fields).moves
    )


@pytest.mark.parametrize("blank", BLANKS)
def test_a_blank_field_of_a_win_is_left_out(blank):
    fields = {"winner": 1, "kind": "closed", "discarder": 2}
    known = load_game("mahjong-qiqihar").spec.score_fields
    assert paiju.score("mahjong-qiqihar", **padded(fields, known, blank))["deltas"] == [-4, 8, -2, -2]
