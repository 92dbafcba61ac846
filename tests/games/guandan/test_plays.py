"""Guandan's move generator against a slow classifier, and its plays as people write them."""

import random

import pytest

import paiju
from paiju import IllegalMoveError, InputError
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.guandan.core.shapes import cards_of, shape_of
from paiju.games.guandan.core.state import cards_held, level_of, put_held
from paiju.games.guandan.text.cards import names_in
from paiju.games.guandan.text.readings import write_reading
from paiju.games.text.messages import CHINESE, localised
from paiju.games.two_decks.names import PALETTE
from paiju.heuristics.learned.features import list_choices

from references import guandan as reference
from support import random_states

SWITCHES = ("joker_pair_kicker", "flush_as_straight", "low_wilds")
HAND = "3S 3D 4C 4D 5C 5H 6C 6D 7C 8C 8D 8H 9S 9D 9H 9C AS AD 2S 2D 7H B B R R"


def position(hand, level="7", options=None, **fields):
    """The other seats hold a card each, whatever the hand has left."""
    game = load_game("guandan", options)
    spare = [card for card in PALETTE if card not in f"{hand} {fields.get('last', '')}".split()]
    return game, game.read_open_position({"hands": [hand, *spare[:3]], "level": level, **fields}).state


def dense_hand(rng, level):
    """Few ranks and suits, so that there are runs, flushes and bombs."""
    start, suits = rng.randrange(10), rng.choice(["H", "SH", "SHCD", "SHCD"])
    ranks = reference.RUN_ORDER[start : start + rng.choice([1, 2, 3, 5, 6])] + rng.choice(["", "BR", level])
    pool = [card for card in PALETTE if card[0] in ranks and card[1:] in suits and card != level + "H"] * 2
    return rng.sample(pool, min(len(pool), 8)) + [level + "H"] * rng.choice(
        [1, 2, 2] if not pool else [0, 1, 2, 2]
    )


def described(state, moves):
    plays = (move for move in moves if shape_of(move))
    return [
        (tuple(sorted(names_in(cards_of(move)))), write_reading(shape_of(move), level_of(state)))
        for move in plays
    ]


def candidates(game, state):
    moves = kernel.new_move_list(game.max_moves)
    return kernel.as_moves(moves[: list_choices(game.rules, state, moves)])


@pytest.mark.parametrize("seed", range(4))
def test_the_moves_are_those_of_a_slow_classifier(seed):
    rng = random.Random(seed)
    for _ in range(25):
        level, options = rng.choice(reference.RANKS), {name: rng.random() < 0.5 for name in SWITCHES}
        hand = dense_hand(rng, level)
        game, state = position(" ".join(hand), level, options)
        plays = reference.plays(hand, level, options)
        assert sorted(described(state, game.moves(state))) == sorted(plays), (hand, level, options)
        assert set(candidates(game, state)) <= set(game.moves(state))
        for cards, reading in rng.sample(sorted(plays), min(len(plays), 3)):
            assert (
                reading
                in paiju.referee("guandan", "readings", options=options, level=level, cards=cards)["readings"]
            )
            led = game.notation.read_move(state, f"{' '.join(cards)}={reading}")
            # The same hand answers its own play, in the next seat.
            answering = game.after(state, led)
            put_held(answering, game.to_act(answering), cards_held(state, 0))
            assert sorted(described(state, game.moves(answering))) == sorted(
                play for play in plays if reference.beats(play[1], reading, level)
            )


def test_the_candidates_have_every_ordinary_play_once_but_for_its_suits():
    game = load_game("guandan", {"level": "random"})
    for state in (state for seed in range(3) for state in random_states(game, seed)[:-1]):
        listed, legal = candidates(game, state), game.moves(state)
        ranks = [(tuple(card[0] for card in cards), reading) for cards, reading in described(state, listed)]
        assert set(listed) <= set(legal)
        assert all(ranks.count(each) == 1 for each in ranks if not each[1].startswith("straight_flush"))
        missing = {reading for _cards, reading in described(state, legal)} - {
            reading for _ranks, reading in ranks
        }
        assert all(reading.startswith(("bomb", "full_house", "straight:")) for reading in missing)


def test_the_candidates_of_the_richest_hands_fit_their_list():
    rng, game = random.Random(0), load_game("guandan")
    for ranks in (7, 9, 11, 13):
        pool = [card for card in PALETTE if card[0] in reference.RANKS[:ranks] and card != "2H"] * 2
        for _ in range(10):
            state = position(" ".join([*rng.sample(pool, 25), "2H", "2H"]), "2")[1]
            assert list_choices(game.rules, state, kernel.new_move_list(0)) < game.max_moves // 2


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("对3", "3D 3S"),
        ("对子 3", "3D 3S"),
        ("♠3♦3", "3D 3S"),
        ("S3 D3", "3D 3S"),
        ("三个8带一对3", "8C 8D 8H 3D 3S"),
        ("三带二 88833", "8C 8D 8H 3D 3S"),
        ("33配带AA", "3D 3S 7H AD AS=full_house:3"),
        ("33 AA 配", "AD AS 7H 3D 3S=full_house:A"),
        ("3S 3D AS AD 7H=33 3AA", "3D 3S 7H AD AS=full_house:3"),
        ("顺子A到5", "AS 2S 3S 4D 5H"),
        ("同花顺 45678", "4C 5C 6C 7C 8C"),
        ("梅花同花顺4到8", "4C 5C 6C 7C 8C"),
        ("4C 5C 6C 7C 7H", "4C 5C 6C 7C 7H=straight_flush:4"),
        ("4C 5C 6C 7C 7H=顺子3", "7H 4C 5C 6C 7C=straight:3"),
        ("4C 5C 6C 7C 7H = straight 4", "4C 5C 6C 7C 7H=straight:4"),
        ("4C 5C 6C 7C 7H=4C 5C 6C 7C 8D", "4C 5C 6C 7C 7H=straight:4"),
        ("木板345", "3D 3S 4C 4D 5C 5H"),
        ("三连对 AA2233", "AD AS 2D 2S 3D 3S"),
        ("钢板89", "8C 8D 8H 9D 9H 9S"),
        ("9炸", "9C 9D 9H 9S"),
        ("五炸9 配", "9C 9D 9H 9S 7H"),
        ("9炸 配", "9C 9D 9H 9S 7H"),
        ("bomb4:9", "9C 9D 9H 9S"),
        ("tube:3", "3D 3S 4C 4D 5C 5H"),
        ("三个8带配", "8C 8D 8H 7H"),
        ("8887", "8C 8D 8H 7H"),
        ("888 7H", "8C 8D 8H 7H"),
        ("四个9 逢人配", "9C 9D 9H 9S 7H"),
        ("天王炸", "B B R R"),
        ("对大王", "R R"),
        ("pair of 3s", "3D 3S"),
        ("888 with 33", "8C 8D 8H 3D 3S"),
        ("straight A to 5", "AS 2S 3S 4D 5H"),
        ("3S and 3D", "3D 3S"),
        ("7", "7C"),
        ("4", "4D"),
        ("ＡＳ　ａｄ", "AD AS"),
    ],
)
def test_plays_are_read_as_people_say_them(typed, written):
    game, state = position(HAND)
    move = game.notation.read_move(state, typed)
    assert game.notation.write_move(state, move) == written
    assert game.notation.read_move(state, localised(game.notation.say(written), CHINESE)) == move


@pytest.mark.parametrize(
    ("typed", "last", "code"),
    [
        ("pass", "", "must_lead"),
        ("KS", "", "not_in_hand"),
        ("8888", "", "not_in_hand"),
        ("8883", "", "not_a_play"),
        ("钢板 334455", "", None),
        ("4C 5C 6C 7C 8C=straight:4", "", "not_a_play"),
        ("33", "KS KD", "does_not_beat"),
        ("45678", "9S TD JS QS KS", "does_not_beat"),
        ("9999", "TS JS QS KS AS", "does_not_beat"),
        ("3X", "", None),
        ("bomb6:9", "", "not_in_hand"),
        ("9999=bomb6:9", "", "not_a_play"),
        ("六炸9999", "", None),
    ],
)
def test_a_play_is_refused_with_its_reason(typed, last, code):
    game, state = position(HAND, last=last)
    with pytest.raises(IllegalMoveError if code else InputError) as refusal:
        game.notation.read_move(state, typed)
    assert code is None or refusal.value.code == code


def test_ranks_alone_neither_spend_a_wild_nor_turn_into_a_bomb_unasked():
    game, state = position("3S 4S 5S 6S 7S 7H")
    assert game.notation.write_move(state, game.notation.read_move(state, "34567")) == "3S 4S 5S 6S 7S"
    assert not paiju.referee("guandan", "beats", play="34567", last="56789")["beats"]
    assert not paiju.referee("guandan", "beats", play="8S 8D 8C 配配=888RR")["beats"]


def test_the_engine_says_what_the_wilds_stand_for():
    answer = paiju.referee("guandan", "readings", level="2", cards="5S 6S 7S 8S 2H")
    assert answer["stands_for"]["straight_flush:4"] == "4S 5S 6S 7S 8S"
    assert answer["stands_for"]["straight:5"] == "5S 6S 7S 8S 9H"


@pytest.mark.parametrize(
    ("hand", "plays"),
    [
        ("3S 3D 3C 4S 4D 9H", ["9H", "3C 3D 3S 4D 4S"]),
        ("3S 4S 5S 6S 7H 9C 9D 9H 9S KC", ["KC", "9C 9D 9H 9S", "3S 4S 5S 6S 7H=straight_flush:3"]),
        ("3S 4D 5C 6C 7S QS QD QC 7H", ["3S 4D 5C 6C 7S", "QC QD QS 7H"]),
        ("B B R R 3S", ["3S", "B B R R"]),
    ],
)
def test_a_hand_is_arranged_around_its_bombs(hand, plays):
    game, state = position(hand)
    assert game.insights.facts(state, True)["arrangement"] == plays


def test_an_arrangement_is_legal_plays_of_just_the_hand():
    game = load_game("guandan", {"level": "random"})
    for state in (state for seed in range(12) for state in random_states(game, seed)[:-1:7]):
        facts = game.insights.facts(state, True)
        lead = position(facts["hand"], facts["level"])[1]
        moves = [game.notation.read_move(lead, play) for play in facts["arrangement"]]
        assert sorted(card for move in moves for card in names_in(cards_of(move))) == sorted(
            facts["hand"].split()
        )
