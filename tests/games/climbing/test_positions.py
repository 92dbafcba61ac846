import random

import numpy as np
import pytest

from paiju import InputError, Record
from paiju.games.catalog import load_game
from paiju.games.climbing.text.cards import read_cards, write_cards
from paiju.games.climbing.text.decomposition import fewest_plays
from paiju.games.record import current_position
from paiju.games.runtime.rng import new_stream

from references import doudizhu as reference
from references.doudizhu import DECK, ordered, without
from support import NO_BIDDING, OPENING, endgame, random_hands

GAME = load_game("doudizhu")
HAND = OPENING["hand"]


def view(**fields):
    return GAME.read_position(fields).state


@pytest.mark.parametrize(
    "typed",
    [
        "33TJA2BR",
        "r b 2 a j 10 3 3",
        "3,3,10,J,A,2,小王,大王",
        "３，３，１０，Ｊ，Ａ，２、王炸",
        "♠3 ♥3 10♦ ♣️J 红桃A 2♤ x d",
        "黑桃3 ❤️3 方塊10 梅花J 紅桃A 紅心2 小鬼 大鬼",
        "\ufeff33tja2\u3000wW\u200b",
        "3 3 T J A 2 BJ RJ",
        "w33TJA2W",
        [3, 3, 10, "J", "A", 2, "Y", "Z"],
    ],
)
def test_cards_are_read_as_players_type_them(typed):
    assert write_cards(GAME.rules, read_cards(GAME.rules, "hand", typed)) == "33TJA2BR"


@pytest.mark.parametrize(
    "history",
    [
        "55 pass 1010 pass",
        "55,过,TT,不要",
        "5 5，不出，10 10，P",
        "5,5; pass; 10,10; -",
        ["55,", "过，", "TT", ",", "pass"],
        [55, "", ["T", "T"], []],
    ],
)
def test_turns_are_read_as_players_type_them(history):
    fields = {"hand": HAND, "bottom": "49R"}
    clean = view(**fields, history=["55", "pass", "TT", "pass"])
    assert np.array_equal(view(**fields, history=history), clean)


def test_passes_may_follow_a_bid_of_three():
    assert np.array_equal(view(**OPENING, bids="3 pass pass"), view(**OPENING, bids=[3]))


def test_one_turn_may_have_spaces():
    assert np.array_equal(view(hand=HAND, history="3 4 5 6 7"), view(hand=HAND, history=["34567"]))
    assert np.array_equal(view(**OPENING | {"history": "5 5"}), view(**OPENING))


def test_the_cards_gone_may_leave_out_the_play_to_beat():
    summary = {"hand": HAND, "seat": 1, "bottom": "49R", "counts": "18 17 17", "last": "55"}
    assert np.array_equal(view(**summary, gone="55"), view(**OPENING))
    assert np.array_equal(view(**summary), view(**OPENING))


def test_a_typed_history_or_summary_gives_what_the_seat_saw_in_the_game():
    game, rng = load_game("doudizhu", NO_BIDDING), random.Random(5)
    for deal in range(10):
        bottom = Record("doudizhu", deal=deal).state["bottom"]
        record = Record("doudizhu", options=NO_BIDDING, deal=deal)
        while record.to_act is not None:
            table, seen = record.state, current_position(record).hidden()
            history = [turn.move for turn in record.turns]
            typed = game.read_position(
                {"hand": table["hands"][record.to_act], "bottom": bottom, "history": history}
            )
            assert typed.facts() == seen.facts()
            assert worlds_match(game, typed, seen)
            known = {name: table[name] for name in ("last", "last_by", "bombs")}
            summary = game.read_position(endgame(table["hands"], record.to_act, bottom=bottom, **known))
            assert summary.facts() == seen.facts()
            record.play(rng.choice(record.legal_moves()))


def worlds_match(game, one, other):
    sampled = (
        game.notation.write_state(game.sample(position.state, new_stream(0))) for position in (one, other)
    )
    return next(sampled) == next(sampled)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "cards that you hold"),
        ({"hand": "77777"}, "5 cards of rank 7"),
        ({"hand": "3" * 1024}, "1024 cards of rank 3"),
        ({"hand": "BB"}, "2 cards of rank B"),
        ({"hand": "34U"}, "cannot read 'U'"),
        ({"hand": {"3": 1}}, "must be text"),
        ({"hand": "345"}, "has 3 cards"),
        ({"hnad": HAND}, "Did you mean 'hand'"),
        (OPENING | {"history": ["777"]}, "turn 1.*5 cards of rank 7"),
        (OPENING | {"history": ["55", "44"]}, "turn 2.*does not beat"),
        (OPENING | {"history": ["pass"]}, "cannot pass"),
        (OPENING | {"history": ["35"]}, "no type of play"),
        (OPENING | {"history": ["9999BR"], "hand": HAND[:-1] + "3"}, "kickers=any"),
        (OPENING | {"history": ["5", "pass", "R", "pass"]}, "bottom cards"),
        (OPENING | {"seat": 2}, "turn of seat 1"),
        (OPENING | {"seat": 3}, "from 0 to 2"),
        (OPENING | {"seat": True}, "whole number"),
        (OPENING | {"bottom": "49"}, "3 cards, not 2"),
        (OPENING | {"bottom": "49B"}, "bottom cards"),
        (OPENING | {"gone": "66"}, "not both"),
        (OPENING | {"bids": [1]}, "not over"),
        (OPENING | {"bids": [3, 1]}, "was over"),
        ({"hand": HAND, "seat": 1, "gone": "55", "counts": [18, 17, 17]}, "cannot lead"),
        (endgame(["345", "67", "89"], 2, last="B", bottom="34B"), "bottom cards"),
        (OPENING | {"bids": [3], "landlord": 1}, "landlord 0"),
        ({"hand": HAND, "bids": [2, 2]}, "higher than 2"),
        ({"hand": HAND, "bids": [4]}, "cannot read the bid"),
        ({"hand": HAND, "bids": [0, 0, 0]}, "dealt again"),
        ({"hand": HAND, "seat": 1, "gone": "55", "counts": [17, 17, 17]}, "3 must be gone"),
        ({"hand": HAND, "seat": 1, "gone": "55", "counts": [18, 17]}, "each seat"),
        ({"hand": HAND, "seat": 1, "gone": "55", "counts": [17, 17, 18]}, "from 1 to 17"),
        ({"hand": HAND, "seat": 1, "gone": "55", "counts": [18, 17, 17], "last": "66"}, "not among"),
        ({"hand": HAND, "seat": 1, "counts": [18, 17, 17], "last": "55", "last_by": 2}, "too few"),
        ({"hand": HAND, "seat": 1, "counts": [18, 17, 17], "last": "55", "last_by": 1}, "its own play"),
        ({"hand": HAND, "seat": 1, "counts": [18, 17, 17], "last": "55", "bombs": 1}, "hold 1 bomb. Correct"),
        ({"hand": HAND, "counts": [18, 17, 17], "last": "55"}, "Give your seat"),
        ({"hands": ["34"]}, "two or three"),
        ({"hands": ["34", ""]}, "empty"),
        ({"hands": ["333", "3"], "last": "3"}, "5 cards of rank 3"),
        ({"hands": ["3", "4"], "turn": 2}, "from 0 to 1"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(fields, message):
    with pytest.raises(InputError, match=message):
        view(**fields)


def test_the_fewest_plays_match_a_full_search():
    rng = random.Random(6)
    for _ in range(40):
        (hand,) = random_hands(rng, [rng.randint(1, 12)], without(DECK, "JJJJQQQQKKKK"))
        split = [
            write_cards(GAME.rules, cards)
            for cards, _ in fewest_plays(GAME.rules, read_cards(GAME.rules, "hand", hand))
        ]
        assert ordered("".join(split)) == hand
        assert all(map(reference.readings, split))
        assert len(split) == reference.fewest_plays(hand)
