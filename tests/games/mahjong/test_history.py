"""A typed history of mahjong is held to the rules of play."""

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.mahjong.core import state
from paiju.games.record import current_position
from paiju.games.text.notices import collecting

DRAWN, RESTING, MELDED = "2459m1368p2358s77z", "2459m1368p235s77z", "2459m1368p77z8s"


def view(game, history, hand=DRAWN, **fields):
    game = load_game(f"mahjong-{game}")
    return game.notation.write_view(game.read_position({"hand": hand, "history": history, **fields}).state)


@pytest.mark.parametrize(
    ("game", "history", "fields", "message"),
    [
        ("mcr", "0:5m 2:chow456m 2:9m 3:9p", {}, "seat 2 can chow only from seat 1"),
        ("mcr", "0:1m 2:2m 3:3m", {}, "seat 1 is to play, and not seat 2"),
        ("mcr", "0:1m 2:pung 3:3m", {}, "seat 2 must discard after its claim"),
        ("mcr", "0:1m 2:pung 2:kong 2:3m 3:3m", {}, "must discard after its claim"),
        ("mcr", "0:1m 0:pung", {}, "another seat's discard"),
        ("mcr", "0:1m 2:pung222m", {}, "no pung of the last discard"),
        ("mcr", "0:1m 1:chow1234m", {}, "no chow of the last discard"),
        ("mcr", "0:1m 1:1m 2:1m 3:pung", {}, "a fifth 1m"),
        ("mcr", "0:1m 1:kong123p", {}, "of one kind"),
        ("mcr", "0:1m 1:9m 3:暗杠 3:9p", {}, "seat 2 is to play"),
        ("mcr", "0:1m 1:9m 2:暗杠9m", {}, "a fifth 9m"),
        ("mcr", "0:1m 1:补杠", {}, "no such added kong"),
        ("mcr", "2:chow456m 2:9m 3:9p", {"wall": 50}, "Start with the discard"),
        ("mcr", "0:1m 1:9m 2:9p 3:1p", {"melds": "2:111z", "wall": 87}, "the history is whole"),
        ("qiqihar", "0:1m 1:9m 2:9p 3:1p", {"old_treasures": "9p"}, "once a seat has declared"),
        ("mcr", "0:1m 1:ready1p 2:1s 3:1s", {}, "nobody declares"),
        ("mcr", "0:1m 1:pass1p 2:1s 3:1s", {}, "a pass shows no tile"),
        ("mcr", "0:1m 1:1p", {}, "turn of seat 2, but seat 0 holds"),
        ("mcr", "2:1m 3:1p", {"dealer": 0}, "the dealer, seat 0, plays first"),
        ("mcr", "0:1m", {"hand": RESTING, "last": "9s", "last_by": 3}, "seat 1 is to play"),
        ("mcr", "0:1m 1:1p 2:1s 3:1s", {"special": "kong_draw"}, "goes against the history"),
        ("mcr", "0:1m 3:1z", {}, "seat 1 is to play"),
        ("mcr", "0:1m 1:1z 0:pung", {"hand": MELDED, "drawn": "8s"}, "goes against the history"),
        ("mcr", "0:1m 1:1z 0:pung", {"hand": MELDED, "wall": 0}, "last discard cannot"),
        ("mcr", "0:1m 1:kong 1:kong 1:kong 1:kong 1:kong", {}, "four melds already"),
        ("mcr", [], {"special": "kong_draw", "wall": 50}, "needs a kong"),
        ("qiqihar", "0:1m 1:ready5m 2:9s 3:1s 0:1p 1:kong", {}, "seat 1 has declared"),
        ("qiqihar", "0:ready1m 1:5m 2:9s 3:1s 0:ready1p", {}, "seat 0 has declared"),
        ("wuhan", "0:2z 2:pung", {"indicator": "1z"}, "cannot be melded"),
    ],
)
def test_what_cannot_happen_is_refused(game, history, fields, message):
    with pytest.raises(paiju.InputError, match=message):
        view(game, history, **fields)


@pytest.mark.parametrize(
    ("history", "melds", "discards"),
    [
        ("1m 2m 3m 4m", [], ["1m", "2m", "3m", "4m"]),
        ("0:5m chow 46m 9m 2:1z 1:pass 3:9p", ["1:456m@0"], ["", "9m", "1z", "9p"]),
        ("0:E 3:碰 3:打 W1", ["3:111z@0"], ["", "", "", "1m"]),
        ("0:1z 2:kong 2:1m 3:1s", ["2:1111z@0"], ["", "", "1m", "1s"]),
        ("0:1m 1:1z 2:明杠 2:9p 3:1p", ["2:1111z@1"], ["1m", "", "9p", "1p"]),
        ("0:1z 3:pung 1z 3:1m", ["3:111z@0"], ["", "", "", "1m"]),
        ("0:1z 3:pung 1m", ["3:111z@0"], ["", "", "", "1m"]),
        ("0:1z 3:碰 1z 1m 2z 2z 2z 补杠 1s", ["3:1111z@0"], ["2z", "2z", "2z", "1m1s"]),
        ("0:1z 1:kong 1:1m 2:2z 3:1s", ["1:c"], ["1z", "1m", "2z", "1s"]),
        ("0:1z 3:pung 3:1m 0:2z 1:2z 2:2z 3:kong1z 3:1s", ["3:1111z@0"], ["2z", "2z", "2z", "1m1s"]),
    ],
)
def test_what_can_happen_is_taken(history, melds, discards):
    seen = view("mcr", history)
    assert (seen["melds"], seen["discards"]) == (melds, discards)


def test_the_latest_turns_may_stand_alone_or_beside_the_table_before_them():
    with collecting() as notices:
        assert view("mcr", "2:1m 3:1p")["discards"] == ["", "", "1m", "1p"]
    assert "earlier turns were taken to be left out" in notices[0]
    earlier = {"melds": "3:111z@1", "discards": "2z 3z 4z 5z", "dealer": 0}
    seen = view("mcr", "2:1m 3:kong1z 3:1p", **earlier)
    assert (seen["melds"], seen["discards"]) == (["3:1111z@1"], ["2z", "3z", "1m4z", "1p5z"])


def test_words_and_tiles_may_be_apart():
    assert view("wuhan", "0:1m 1:2s 2:kong 4p 2:1z 3:7s", indicator="5p")["pi_kongs"] == [0, 0, 1, 0]
    assert view("qiqihar", "0:1m 1:5m听 2:听 9s 3:1s")["declared"] == [1, 2]


def test_discards_that_go_against_the_history_are_pointed_out():
    with collecting() as notices:
        assert view("mcr", "3:1p", discards="1p 9m 9p 4z", wall=60)["discards"] == ["1p", "9m", "9p", "1p4z"]
    assert "taken to have come before it" in notices[0]
    assert view("mcr", "3:1p", discards="1z1p2z", wall=60)["discards"] == ["1z", "2z", "", "1p"]


def test_melds_beside_a_history_do_not_wipe_out_its_own():
    seen = view("mcr", "0:1z 3:pung 3:1m", hand=MELDED, melds="999s")
    assert seen["melds"] == ["0:999s", "3:111z@0"]


def test_an_added_kong_can_be_robbed():
    seen = view("mcr", "0:3p 1:pung 1:1m 2:1z 3:1z 0:1z 1:kong3p", hand="2459m1268p235s77z")
    assert (seen["last"], seen["last_by"], seen["special"]) == ("3p", 1, "rob_kong")


@pytest.mark.parametrize("name", ["mahjong-northeast", "mahjong-wuhan"])
def test_the_trail_is_that_of_the_real_game_but_for_the_own_hand(name):
    record = paiju.Record(name, deal=1)
    while len(record.turns) < 40:
        record.play(paiju.choose_move(record, strategy="rule"))

    def turns(position):
        seen = [(view.copy(), move.tolist()) for view, move in zip(*position.past, strict=True)]
        for each, _ in seen:
            each[state.TILE], each[state.HAND : state.DISCARDS] = 0, 0
        return [(each.tolist(), move) for each, move in seen if each[state.PHASE] == state.ACTING]

    real = turns(current_position(record).hidden())
    assert len(real) > 20 and turns(load_game(name).read_position(record.view)) == real
