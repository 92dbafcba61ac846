"""Cards as people and other programs write them. A doubtful spelling is settled, or its reading is said."""

import json
from threading import Event

import pytest

import paiju
from paiju import engine
from paiju.games.catalog import load_game
from paiju.games.climbing.text.cards import read_cards, write_cards
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.text.notices import collecting
from paiju.games.two_decks.names import read_names

RULES = load_game("doudizhu").rules


def noticed(read):
    """The result, and whether the user was told how the text was read."""
    with collecting() as notices:
        return read(), bool(notices)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("KQJ09", "9TJQK"),
        ("kqjo9", "9TJQK"),
        ("J1098", "89TJ"),
        ("aa11xd", "TTAABR"),
        ("xw dw 2", "2BR"),
        ("xwdw22", "22BR"),
        ("D2AKK", "KKA2R"),
        ("X D 2", "2BR"),
        ("As-Ac-9c-10d", "9TAA"),
        ("10h10s10d", "TTT"),
        ("S2 HT D2 CJ BJ RJ", "TJ22BR"),
        ("s0 d2 jo Jo", "T2BR"),
        ("3D 4D 5D", "345"),
        ("HJ SJ", "JJ"),
        ("Jo d3", "3R"),
        ("BJ CJ", "BR"),
        ("LJ HJ", "BR"),
        ("LJ BJ", "BR"),
        ("SJ BJ 3", "3BR"),
        ("BJRJ", "BR"),
        ("RBJ", "JBR"),
        ("🂡🂺🃋🃝🃞🃟🃏", "TJQKABR"),
        ("勾 圈 尖 老K 十 二", "TJQKA2"),
        ("鬼王", "BR"),
        ("对王 对三 对四", "3344BR"),
        ("一对K，三个8，黑桃5", "5888KK"),
        ("3到7 KK", "34567KK"),
        ("3-7-9", "379"),
        ("['3', '4', '10']", "34T"),
    ],
)
def test_a_hand_that_can_mean_one_thing(typed, cards):
    assert noticed(lambda: write_cards(RULES, read_cards(RULES, "the hand", typed))) == (cards, False)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("D2", "2R"),
        ("dw 3", "3R"),
        ("BJ", "JB"),
        ("3 BJ", "3B"),
        ("3 4 CJ", "34R"),
        ("10h-CJ", "TR"),
        ("HJ", "J"),
        ("王 3", "3R"),
        ("K11", "TTK"),
        ("jo Jo", "BR"),
        ("5x3", "35B"),
        ("3-7", "34567"),
    ],
)
def test_a_hand_that_could_mean_another_says_how_it_was_read(typed, cards):
    assert noticed(lambda: write_cards(RULES, read_cards(RULES, "the hand", typed))) == (cards, True)


@pytest.mark.parametrize(
    "typed",
    [
        "♠♥A",
        "3 4 ♠ ♥",
        "1 2 10",
        "9 11 12",
        [3, 20, 30],
        "2-6",
        "3(2)",
        "3*2",
        "对",
        "顺子",
        "两对345",
        "55炸",
        "🂬",
        "3" * 3000,
    ],
)
def test_nothing_in_a_hand_is_skipped(typed):
    with pytest.raises(paiju.InputError):
        read_cards(RULES, "the hand", typed)


@pytest.mark.parametrize(
    ("play", "spoken"),
    [
        ("5", "单5 一张5 一个五 出5 D5 5d"),
        ("B", "BJ LJ 小王"),
        ("55", "对5 一对5 对儿5 对5！ 对五 對5 对子5 5一对 俩5 两个5 2张5 对55 一对红桃5 5-5"),
        ("TT", "对10 对十 一对0"),
        ("KK", "一对K 对k 对老K"),
        ("888", "三个8 3个8 仨8 三张八 三个888"),
        ("4555", "555带4 555带个4 三个5带一个4 三个五带四 三带一:5554 5554三带一 555-4"),
        ("33344", "三个三带一对四 333对4 333带对4 三带二33344"),
        ("44888", "三个8带一对4 888带44 三个8带俩4 888带两个4"),
        (
            "34567",
            "3-7 7-3 3~7 3到7 三到七",
        ),
        (
            "34567",
            "顺子3到7 顺子3-7 五顺34567 从3到7 3/4/5/6/7 顺子34567 3至7的顺子 3-4-5-6-7 ３－７",
        ),
        ("TJQKA", "10-A 10到尖 顺子十到尖 十勾圈K尖"),
        ("334455", "33-55 连对3到5 三连对345 3连对334455 连对345 连对334455 三对345 对3对4对5 3到5连对"),
        ("555666", "飞机56 飞机5到6 555-666"),
        ("35556669", "飞机555666带39 飞机带翅膀55566639"),
        ("35556669", "飞机56带3和9 555666带两张39 三个5三个6带3带9"),
        ("3355566699", "飞机555666带两对39 飞机56带对3对9 555666带一对3一对9"),
        ("8888", "8炸 炸8 炸弹8 八炸 四个8 四个八炸 四条8 8888炸 炸弹8888"),
        ("358888", "四个8带35 8888带两个35 四带二888835"),
        ("BR", "王炸 对王 一对王 双鬼"),
    ],
)
def test_plays_as_they_are_spoken(play, spoken):
    for text in spoken.split():
        assert (text, write_play(RULES, read_play(RULES, text))) == (text, play)


@pytest.mark.parametrize(
    "spoken", ["三带一", "三带二 5553", "555带", "三个5带一", "顺子3到5", "四连对345", "555带一对34"]
)
def test_a_spoken_play_that_lacks_cards_is_refused(spoken):
    with pytest.raises(paiju.InputError):
        read_play(RULES, spoken)


def test_the_bombs_of_other_climbing_games():
    laizi = {"game": "doudizhu-laizi", "op": "beats", "wild": "7", "last": "22"}
    assert all(paiju.referee(**laizi, play=play)["beats"] for play in ("5557炸", "5577炸", "炸弹5577"))
    assert paiju.referee("paoyao", "beats", play="中幺", last="幺44")["beats"]


def test_one_field_settles_the_spelling_of_another():
    def hands(*typed):
        return noticed(lambda: paiju.solve("doudizhu", hands=list(typed)).position["hands"])

    assert hands("D2", "S3 H4") == (["2", "34"], False)
    assert hands("HJ", "LJ 3") == (["R", "3B"], False)
    assert hands("CJ", "S3") == (["J", "3"], False)
    assert hands("BJ", "RJ") == (["JB", "JR"], True)
    assert hands("BJ", "CJ") == (["B", "R"], False)


def test_a_history_may_be_spoken_and_name_its_seats():
    game, position = load_game("doudizhu"), {"hand": "3456778TJJQKKA22B"}
    plain = game.read_position({**position, "landlord": 2, "history": "55 pass"})
    spoken = game.read_position({**position, "history": "2：对5 0：管不上"})
    assert spoken.state.tolist() == plain.state.tolist()


@pytest.mark.parametrize(
    ("typed", "cards", "is_doubtful"),
    [
        ("s0 h0 jo Jo", "TS TH B R", False),
        ("OS 0H", "TS TH", False),
        ("🃞🃞🃑🃟🃏", "KC KC AC B R", False),
        ("LJ5♠", "B 5S", False),
        ("LJLJ HJHJ", "B B R R", False),
        ("H3 HJ", "3H JH", False),
        ("JHJH", "JH JH", False),
        ("S3 BJ RJ", "3S B R", False),
        ("H3 BJ", "3H B", False),
        ("BJ CJ", "B R", False),
        ("黑桃尖 红桃勾 方块圈 梅花十", "AS JH QD TC", False),
        ("一对黑桃K 红桃5一对 对大王 梅花对3", "KS KS 5H 5H R R 3C 3C", False),
        ("3S-7S-9S", "3S 7S 9S", False),
        ("3S-7S", "3S 7S", True),
        ("3-5H", "3H 4H 5H", True),
        ("红桃拖拉机5566 2个黑桃5", "5H 5H 6H 6H 5S 5S", False),
        ("S3-H7", "3S 7H", False),
        ("♠3到5", "3S 4S 5S", False),
        ("♠3-5", "3S 4S 5S", True),
        ("5♠HJ", "5S R", True),
        ("HJ", "JH", True),
        ("AS HJ", "AS JH", True),
        ("AS BJ", "AS B", True),
    ],
)
def test_shengji_cards(typed, cards, is_doubtful):
    assert noticed(lambda: sorted(read_names("the hand", typed).elements())) == (
        sorted(cards.split()),
        is_doubtful,
    )


@pytest.mark.parametrize("typed", ["♠A(2)", "S3 2:H4", "♠A 0:♥K", "♠A×2", "对", "拖拉机♠34"])
def test_nothing_in_shengji_is_taken_for_a_rank(typed):
    with pytest.raises(paiju.InputError):
        read_names("the hand", typed)


def test_the_engine_answers_with_its_notices():
    def ask(*plays):
        request = {"op": "winner", "game": "shengji", "trump": "S", "plays": plays}
        return engine.answer(json.dumps(request).encode(), Event())

    doubtful, settled = ask("A♠", "HJ"), ask("A♠", "LJ", "HJ")
    assert doubtful["winner"] == 1 and "HJ was read as the big joker" in doubtful["notices"][0]
    assert settled["winner"] == 2 and "notices" not in settled
    assert ask("SA", "HJ") == {"winner": 0, "points": 0, "messages": ["", ""]}
