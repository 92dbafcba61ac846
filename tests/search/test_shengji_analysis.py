from math import comb

import pytest

import paiju

from support import shengji_ending

HAND = "R B 2H 2S AH KH 9H 6H 5H 4H AS AS KS QS QS 7S 3S TD 4D 3D JC 8C 7C 5C 3C"


def analyse(**fields):
    return paiju.analyse("shengji", nodes=40_000, **fields)


def test_each_kind_of_decision_is_rated_with_points():
    declaring, burying = analyse(hand="2H AH KH QH 9H 5H"), analyse(hand=HAND + " D 56789JQK", trump="H")
    assert sorted(move.move for move in declaring.moves) == ["2H", "pass"]
    assert len(burying.moves) > 3 and all(len(move.move.split()) == 8 for move in burying.moves)
    for move in declaring.moves + burying.moves:
        assert 0 < move.expected_points_ci[0] < move.expected_points < move.expected_points_ci[1] < 200


def test_a_play_is_ruled_on():
    fields = {"hand": HAND, "trump": "H", "banker": 3, "lead": "9S 9S"}
    refused, allowed = analyse(play="7S 3S", **fields).play, analyse(play="♠QQ", **fields).play
    assert (refused.legal, refused.reason) == (False, "must_play_pair") and "AS AS QS QS" in refused.message
    assert (allowed.legal, allowed.move) == (True, "QS QS")


def test_the_chance_that_a_throw_stands_is_that_of_its_spoiler_being_buried():
    # Of the spades above the queen only one king is unseen, and it may be among 8 of the 83 unseen cards.
    result = analyse(hand=HAND, trump="H", play="AS QS")
    chances = {move.move: move.chances for move in result.moves}
    # A banker buries a king less often than a fair deal would.
    assert 0.01 < chances["AS QS"]["throw_stands"] < comb(82, 7) / comb(83, 8)
    assert chances["AS AS KS QS QS"] == {"throw_stands": 1}
    assert all(chance == {} for move, chance in chances.items() if " " not in move)


def test_a_banker_who_knows_the_kitty_gets_proofs():
    ending = shengji_ending(
        ["R 3C", "AC 6H", "4C 7H", "6C 8H"], 0, kitty="KS KS KD KD TS TS TD TD", points=20
    )
    best, worst = paiju.analyse("shengji", **ending).moves
    assert (best.move, best.exact, best.win_probability, best.expected_points) == (
        "3C",
        True,
        1,
        pytest.approx(20, abs=0.01),
    )
    assert (worst.move, worst.exact) == ("R", False)
