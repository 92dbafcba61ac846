"""Typed positions, and the worlds that are sampled for them."""

import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

import paiju
from paiju import InputError, Record
from paiju.games.catalog import load_game
from paiju.games.record import current_position
from paiju.games.runtime.rng import new_stream

from references.shengji import DECK, Table, without
from support import SHENGJI_PLAY_OPTIONS, shengji_ending

GAME = load_game("shengji")
HAND = "R B 2H 2S AH KH KH 9H 5H 4H AS AS KS QS QS 7S 3S TD 4D 3D AC 8C 8C 5C 3C"


def hands_in(game, world):
    table = game.notation.write_state(world)
    return [hand.split() for hand in table["hands"]], table["kitty"].split()


def played_deal(options, deal):
    """Before each play: the record, the declarations, and the plays so far as (seat, tried, played, lead)."""
    record, rng = Record("shengji", options=options, seed=8, deal=deal), random.Random(deal)
    declared, history = [], []
    while record.to_act is not None:
        seat, before = record.to_act, record.state
        in_play = record.view["decision"] == "play"
        if in_play:
            yield record, declared, history
        by_chance = rng.random() < 0.15
        move = rng.choice(record.legal_moves()) if by_chance else paiju.choose_move(record, strategy="rule")
        record.play(move)
        if in_play:
            played = without(before["hands"][seat].split(), record.state["hands"][seat].split())
            history.append(
                (seat, move.split(), played, before["plays"][0].split()[1:] if before["plays"] else None)
            )
        elif move != "pass" and before["trump"] is None:
            declared.append(f"{seat}:{move}")


@pytest.mark.parametrize(
    "typed",
    [
        "TH AS B",
        "10h as b",
        "H10 SA 小王",
        "♥10 ♠A B",
        "♥️10，♠️A，小王",
        "红桃10 黑桃A 小王",
        "红桃 10 黑桃 A B",
        "10♥A♠B",
        "THASB",
        "１０Ｈ　ＡＳ　Ｂ",
        "10 H, A S, B",
        "H:10 S:A B",
        ["10H", "sa", "B"],
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert GAME.read_position({"hand": typed}).facts()["hand"] == "B AS TH"


def test_a_suit_may_head_several_ranks():
    for typed in ("♠AKK10 ♥3", "S A K K 10 H 3", "AKKTS 3H"):
        assert GAME.read_position({"hand": typed}).facts()["hand"] == "AS KS KS TS 3H"


@pytest.mark.parametrize(
    "history",
    [
        "9D 9D, 5D 6D, 7D 8D",
        ["9D9D", "5D6D", "7D8D"],
        "1:9D 9D 2:5D 6D 3:7D 8D",
        ["1:", "9D", "9D", "2:", "5D", "6D", "3:", "7D", "8D"],
        ["9D", "9D,", "5D", "6D", ",", "7D", "8D"],
        [["9D", "9D"], ["5D", "6D"], ["7D", "8D"]],
        [[["9D", "9D"], ["5D", "6D"], ["7D", "8D"]]],
        ["1: 9D 9D", {"seat": 2, "cards": ["5D", "6D"]}, "3:7D8D"],
    ],
)
def test_a_history_is_read_in_any_usual_form(history):
    position = GAME.read_position({"hand": HAND, "trump": "红桃", "banker": 1, "history": history})
    assert (position.seat, position.facts()["plays"]) == (0, ["1: 9D 9D", "2: 6D 5D", "3: 8D 7D"])


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS, ids=str)
def test_a_typed_history_gives_the_view_of_the_record(options):
    game = load_game("shengji", options)
    for deal in range(2):
        for record, declared, history in played_deal(options, deal):
            view = record.view
            plays = [
                " ".join(tried) + ("" if sorted(tried) == led else "=" + " ".join(led))
                for _, tried, led, _ in history
            ]
            fields = {name: view[name] for name in ("hand", "trump", "kitty")}
            typed = game.read_position({**fields, "standing": declared, "history": plays})
            assert np.array_equal(typed.state, current_position(record).hidden().state)


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS, ids=str)
def test_every_play_so_far_would_have_gone_the_same_in_a_sampled_world(options):
    game, stream, failed_throws = load_game("shengji", options), new_stream(0), 0
    for deal in range(5):
        for record, declared, history in played_deal(options, deal):
            if len(history) % 5:
                continue
            table = Table("2", record.view["trump"], **options)
            hands, kitty = hands_in(game, game.sample(current_position(record).hidden().state, stream))
            for seat, tried, played, lead in reversed(history):
                hands[seat] += played
                assert not without(tried, hands[seat])
                if lead:
                    assert table.follow_fault(lead, hands[seat], played) is None
                else:
                    assert table.throw(tried, hands[:seat] + hands[seat + 1 :]) == played
                    failed_throws += len(tried) > len(played)
            assert sorted(kitty + [card for hand in hands for card in hand]) == sorted(DECK)
            hands[0] += kitty
            assert not any(without(shown[2:].split(), hands[int(shown[0])]) for shown in declared)
    assert failed_throws > 20


def test_worlds_under_tight_clues_are_as_likely_as_in_a_real_deal():
    hands, voids = ["3C 4C", "5S 5S", "6D 7H", "8H 9S"], {1: "D", 2: "S", 3: "D"}
    position = GAME.read_position(
        shengji_ending(hands, 0, voids=[f"{seat}:{suit}" for seat, suit in voids.items()])
    )
    deals = [
        [sorted(order[start : start + 2]) for start in (0, 2, 4)]
        for order in permutations(" ".join(hands[1:]).split())
    ]
    expected = Counter(
        str(deal)
        for deal in deals
        if not any(card[1] == suit for seat, suit in voids.items() for card in deal[seat - 1])
    )
    stream, draws = new_stream(1), 3000
    sampled = [hands_in(GAME, GAME.sample(position.state, stream))[0] for _ in range(draws)]
    seen = Counter(str([sorted(hand) for hand in world[1:]]) for world in sampled)
    listed = [
        str([sorted(hand) for hand in hands_in(GAME, world)[0][1:]])
        for world in GAME.worlds(position.state, 200)
    ]
    assert sorted(seen) == sorted(expected) == sorted(listed)
    shares = [expected[world] * draws / expected.total() for world in seen]
    assert chisquare(list(seen.values()), shares).pvalue > 0.001


def test_the_only_world_is_found_at_once():
    hands = [f"{suit} 3346789JQA" for suit in "CSDH"]
    voids = ["1:D", "1:H", "2:H"]
    view = GAME.read_position(shengji_ending(hands, 0, voids=voids)).state
    stream = new_stream(2)
    for _ in range(200):
        assert [{card[1] for card in hand} for hand in hands_in(GAME, GAME.sample(view, stream))[0]] == [
            {suit} for suit in "CSDH"
        ]


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS[:2], ids=str)
def test_a_view_can_be_typed_back_as_a_summary(options):
    game = load_game("shengji", options)
    names = "seat", "hand", "trump", "banker", "points", "plays", "counts", "kitty", "voids", "no_pair"
    for record, _, history in played_deal(options, 3):
        view = record.view
        gone = [card for _, _, played, _ in history[: len(history) // 4 * 4] for card in played]
        typed = game.read_position({**{name: view[name] for name in names}, "gone": gone}).facts()
        assert all(typed[name] == view[name] for name in (*names[1:], "unseen"))


@pytest.mark.parametrize(
    "voids", ["2:S 3:trump", ["2:", "spades", "3:", "trumps"], "2:黑桃, 3:主", ["2:S", "3:H"]]
)
def test_voids_are_read_in_any_usual_form(voids):
    position = GAME.read_position(shengji_ending(["3C 4C", "5S 5S", "6D 7H", "8D 9S"], 0, voids=voids))
    assert position.facts()["voids"] == ["2: spades", "3: trumps"]


def test_empty_fields_do_not_end_the_declaring():
    position = GAME.read_position({"hand": "2H AH", "trump": "", "history": [], "points": 0, "standing": ""})
    assert position.facts()["decision"] == "declare"


def test_a_long_tractor_that_spoiled_a_throw_is_in_every_world():
    fields = {"hand": "R B H 2AKK954 D AKQJT9843 C AK88543", "trump": "H", "banker": 3}
    view = GAME.read_position({**fields, "history": ["S A4455667788 = S 4455667788"]}).state
    table, stream = Table("2", "H"), new_stream(3)
    for _ in range(50):
        hands, _ = hands_in(GAME, GAME.sample(view, stream))
        assert any(table.units(table.suited(hand, "S"), 10) for hand in hands[1:3])


PLAY = {"hand": HAND, "trump": "H"}
TRACTORS = {"hand": "R B H AKK954 D AKQT43 C AKQ8853", "trump": "H"}
ENDING = ["3C 4C", "5S 5S", "6D 7H", "8H 9S"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hand": "AS 1S"}, "cannot read the hand"),
        ({"hand": "AS K"}, "a rank and a suit"),
        ({"hand": 5}, "must be cards"),
        ({"hand": "AS" * 2000}, "characters long"),
        ({"hand": "AS AS AS"}, "AS comes 3 times"),
        ({"hand": ""}, "from 1 to 25 cards"),
        ({"hand": HAND + " 9D"}, "not 26"),
        ({"hand": "AS", "level": "1"}, "rank from 2 to A"),
        ({"hand": "AS", "trump": "X"}, "S, H, D, C or NT"),
        ({"hand": "AS KS", "trump": "H"}, "must hold 25"),
        ({"hand": "2S 3S 4S", "standing": "1:2S 2S"}, "2S comes 3 times"),
        ({"hand": "3S", "seat": 0, "standing": "1:2S"}, "no deal fits"),
        ({"hand": "3S 4S", "standing": "0:2S"}, "you have shown 2S"),
        ({"hand": "3S 4S", "standing": "2S"}, "needs its seat"),
        ({"hand": "3S 4S", "standing": ["1:2S", "2:2H"]}, "no stronger"),
        ({"hand": HAND, "history": ["3D"]}, "give the trump suit"),
        ({**PLAY, "standing": "1:2D"}, "names D, not H"),
        ({**PLAY, "seat": 2}, "turn of seat 0"),
        ({**PLAY, "banker": 3, "history": ["AS"]}, "AS comes 3 times"),
        ({**PLAY, "banker": 3, "history": ["9S 9D"]}, "play 1, .* one side suit"),
        ({**PLAY, "banker": 2, "history": ["9S 9S", "4S"]}, "play 2, .* play as many"),
        ({**PLAY, "banker": 3, "history": ["9S 8S=7D"]}, "one of its units"),
        ({**PLAY, "banker": 3, "history": ["9S 8S"]}, "no deal fits"),
        ({**PLAY, "banker": 3, "history": ["9S"], "kitty": "D 55667788"}, "only the banker"),
        ({**PLAY, "plays": ["3:9S 9S", "0:4S 4S"]}, "marked as seat 3's"),
        ({**PLAY, "voids": "0:S"}, "your own hand goes against"),
        ({**PLAY, "voids": "1:X"}, "in voids, 'X' is no suit"),
        ({**PLAY, "counts": "25 25 25 24"}, "the counts are"),
        (
            {**TRACTORS, "history": "5S5S6S6S, 3S3S8S8S, 3C4C6D7D, 4S7S9SQS, ASASKSKS, TSTSJSJS"},
            "play 6, .* earlier trick",
        ),
        ({"hands": ["3C 4C", "5S", "6D 7H", "8H 9S"], "trump": "H", "plays": ["0:4S"]}, "marked as seat 0's"),
        ({**PLAY, "kitty": "5D"}, "all or none"),
        ({**PLAY, "points": 10}, "0 points at most"),
        ({**PLAY, "gone": "5D"}, "gone lists 1"),
        (
            {"hand": HAND[2:], "trump": "H", "banker": 3, "history": "9S, 9D, 4S, 5S, 6S"},
            "your own, does not fit",
        ),
        (shengji_ending(ENDING, 0, voids=["1:S", "3:S"]), "no deal fits"),
        (shengji_ending(ENDING, 0, points=7), "in fives"),
        ({"hands": ENDING}, "need the trump suit"),
        ({"hands": ENDING[:3], "trump": "H"}, "give 4 hands"),
        ({"hands": [*ENDING[:3], "9S"], "trump": "H"}, "same number of cards"),
        (
            {"hands": ["3C", "5S", "6D 7H", "8H 9S"], "trump": "H", "plays": ["4S", "4D"]},
            "seat 1 cannot have played",
        ),
    ],
)
def test_an_impossible_position_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        GAME.read_position(fields)
