"""Tiles, melds and whole hands as other programs write them."""

import pytest

import paiju
from paiju import mahjong
from paiju.games.mahjong.basics.melds import CHOW, CONCEALED_KONG, KONG, PUNG
from paiju.games.mahjong.text.meld_reader import read_melds
from paiju.games.mahjong.text.moves import parse_move
from paiju.games.mahjong.text.tiles import read_kinds, write_row
from paiju.games.text.notices import collecting

SEVEN_FAN = {"winner": 1, "hand": "234s67p55s8p", "melds": "234m 567m"}


@pytest.mark.parametrize(
    ("typed", "tiles"),
    [
        ("ESWNCFP", "1234765z"),
        ("12SSS3PPP4WW", "12s22z3p55z4m3z"),
        ("WWW78m", "333z78m"),
        ("11zFF", "1166z"),
        ("1m f", "1mf"),
        ("W1 B4 T7 F1 F4 J1 J2 J3 H8", "1m4p7s14765zf"),
        ("w1,w2,w3", "123m"),
        ("W1W2W3T9", "123m9s"),
        ("W123 B456", "123m456p"),
        ("['1m', '2m', '3m', '4m', 'E']", "1234m1z"),
    ],
)
def test_letters_and_codes(typed, tiles):
    assert write_row(read_kinds("hand", typed)) == tiles


@pytest.mark.parametrize("typed", ["12E", "J4", "F5", "1 2 W3", "1m[2m]", "1m)", "1-9m", "eswn"])
def test_what_is_no_tile_is_refused(typed):
    with pytest.raises(paiju.InputError):
        read_kinds("hand", typed)


def test_a_lone_f_in_a_wall_is_a_flower_and_says_so():
    with collecting() as notices:
        assert write_row(read_kinds("wall", "1mF", with_flowers=True)) == "1mf"
        assert write_row(read_kinds("wall", "1mFE", with_flowers=True)) == "1m61z"
    assert len(notices) == 1


def test_a_move_keeps_the_case_of_its_tile():
    assert [parse_move(text) for text in ("P", "PLAY W1", "Pung CCC", "WIN")] == [
        (None, [31]),
        ("discard", [0]),
        ("pung", [33] * 3),
        ("win", []),
    ]


@pytest.mark.parametrize(
    "hand",
    [
        "[234m][567m]234s67p55s8p",
        "234s[234m,1]67p55s8p[567m3]",
        "［234m］【567m】234s67p55s8p",
        "[W2 W3 W4][五六七万] 234s 67p 55s + 8p",
        "[234m][567m]234s67p+8p 55s",
        "[234m][567m]234s67p(8p)55s",
        "(234m)(567m)234s67p55s8p",
        ["[234m]", "[567m]", "234s67p55s", "8p"],
    ],
)
def test_melds_among_the_held_tiles(hand):
    expected = paiju.score("mahjong-mcr", **SEVEN_FAN)
    assert expected["total"] == 7 and paiju.score("mahjong-mcr", winner=1, hand=hand) == expected


def test_brackets_are_melds_wherever_a_hand_is_read():
    apart, together = {"hand": "4568p23789s11z", "melds": "123m"}, {"hand": "[123m]4568p23789sEE"}
    assert paiju.analyse("mahjong-mcr", **together).position == paiju.analyse("mahjong-mcr", **apart).position
    table = paiju.analyse("mahjong-mcr", **together, wall=40, nodes=1).position
    assert table["melds"] == ["0:123m@3"]
    hands = "[123m,1]456p789s11123z; 1479m1479p147s45z; 258m258p258s4567z; [777p,2]369m369s4567z"
    melds = paiju.solve("mahjong-northeast", hands=hands, wall="1m").position["melds"]
    assert melds == ["0:123m@3", "3:777p@1"]
    assert mahjong.waits("['2m', '3m', '5p', '5p']") == mahjong.waits("[23m55p]") == ["1m", "4m"]
    assert mahjong.waits("[1111m]23m55p") == mahjong.waits("23m55p", melds="[1111m,1]") == ["4m"]


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("[1111m] [2222m,1] [3333m7] [EEE]", [CONCEALED_KONG, KONG, KONG, PUNG]),
        (["111m", "123m", "4444m"], [PUNG, CHOW, KONG]),
        ("5555sc CCCC PPPPc", [CONCEALED_KONG, KONG, CONCEALED_KONG]),
        ("1111m, concealed 5555s", [KONG, CONCEALED_KONG]),
        ("123m chow, 777p pung, 5555sC", [CHOW, PUNG, CONCEALED_KONG]),
        ("明杠1111m 暗杠5555s 3:c", [KONG, CONCEALED_KONG, CONCEALED_KONG]),
        (["[W1", "W2", "W3]", "[FFF,3]"], [CHOW, PUNG]),
        ("五万 五万 五万 五万", [KONG]),
        ("['555s', '123m']", [PUNG, CHOW]),
        ("[5555sc] [555m@2] 1111p C", [CONCEALED_KONG, PUNG, CONCEALED_KONG]),
    ],
)
def test_the_form_of_each_meld(typed, forms):
    assert [meld.form for meld in read_melds(typed, 4)] == forms


def test_the_digit_in_brackets_makes_its_seat_liable():
    def liable(digit):
        hand = f"[234m][456m][777m,{digit}]1178m9m"
        return paiju.score("mahjong-northeast", winner=1, discarder=2, hand=hand)["liable"]

    assert [liable(digit) for digit in (1, 2, 3)] == [0, 3, 2]


def test_winds_flags_and_flowers_after_the_bar():
    hand = "[SSSS,1]123m456p78sWW9s"
    facts = {"round_wind": "S", "seat_wind": "S", "self_drawn": True, "kong_win": True, "flowers": 2}
    expected = paiju.referee("mahjong-mcr", "fans", hand=hand, **facts)
    assert {"Prevalent Wind", "Seat Wind", "Flower Tiles"} <= {fan["name"] for fan in expected["fans"]}
    for flowers in ("2", "ac"):
        assert paiju.referee("mahjong-mcr", "fans", hand=f"{hand}|SS1001|{flowers}") == expected
    assert paiju.score("mahjong-mcr", hand=f"{hand}|SS1001|2")["deltas"][1] == 3 * (8 + expected["total"])
    waits = paiju.analyse("mahjong-mcr", hand="[SSS,1]123m456p78sWW |SS0000").position["wait_values"]
    # A mixed straight is 8, the two winds 2 each, and all five types 0 for want of a dragon.
    assert {row["wait"]: row["fan"] for row in waits} == {"6s": 4, "9s": 12}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hand": "[234m][567m]234s67p[55s]8p"}, "is no meld"),
        ({"hand": "[234m][567m234s67p55s8p"}, "not closed"),
        ({"hand": "[234m][555m,4]234s67p55s8p"}, "must be 1, 2 or 3"),
        ({"hand": "[234m][555m,6]234s67p55s8p"}, "must be 1, 2 or 3"),
        ({"hand": "[234m][567m]234s67p(55s)8p"}, "parentheses"),
        ({"hand": "[234m][567m]234s67p55s8p|EE1000", "self_drawn": False}, "goes against"),
        ({"hand": "[234m][567m]234s67p55s8p|EE100"}, "no suit"),
        ({**SEVEN_FAN, "melds": "234m@2 567m"}, "can chow only from seat 0"),
        ({**SEVEN_FAN, "melds": "234m 555m@1"}, "from itself"),
        ({**SEVEN_FAN, "melds": "234m 5555mc@2"}, "nobody supplies"),
        ({**SEVEN_FAN, "melds": "234m 2:567m"}, "marked as seat 2's"),
        ({**SEVEN_FAN, "melds": "234m 杠555m"}, "is no meld"),
        ({**SEVEN_FAN, "melds": "234m 555mc"}, "is no meld"),
    ],
)
def test_nothing_in_a_win_is_skipped(fields, message):
    with pytest.raises(paiju.InputError, match=message):
        paiju.score("mahjong-mcr", **{"winner": 1, **fields})
