"""The plays of Dou Dizhu's variants and house types, and how they are written."""

import functools
import itertools
import random
from collections import Counter

import numpy as np
import pytest

import paiju
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.climbing.core import cards
from paiju.games.climbing.core.moves import is_bomb, length_of, rank_of
from paiju.games.climbing.text.cards import read_cards, write_cards
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.climbing.text.readings import plays_of
from paiju.games.climbing.text.refusals import kind_name
from paiju.games.runtime.rng import new_stream
from paiju.heuristics.learned.features import list_choices

from references import doudizhu as reference
from references import doudizhu_variants as variant_reference
from references.doudizhu import DECK, RANKS, ordered
from support import nth_of, random_hands


def described(rules, move):
    name, shape = kind_name(rules, move[1]), move[1]
    strength = {"bomb": variant_reference.SOFT + length_of(shape), "rocket": variant_reference.ROCKET}
    body = RANKS[rank_of(shape) :][: 1 if name == "bomb" else length_of(shape)]
    return write_cards(rules, move[0]), (name, body, strength.get(name, 0))


def check_hand(variant, hand, wild="", **options):
    rng, rules = random.Random(hand), load_game(f"doudizhu-{variant}", options).rules
    held, wild_card = read_cards(rules, "hand", hand), read_cards(rules, "wild", wild)
    expected, leads = (
        variant_reference.leads(hand, variant, wild, **options),
        plays_of(rules, held, wild=wild_card),
    )
    assert Counter(described(rules, move) for move in leads) == Counter(expected)
    thrifty = plays_of(rules, held, wild=wild_card, thrifty=True)
    assert {move for move in leads if move[0] == held} <= set(thrifty) <= set(leads)
    for move in rng.sample(leads, min(len(leads), 150)):
        assert read_play(rules, write_play(rules, move, wild=wild_card), wild=wild_card) == move
    for last in rng.sample(leads, 6) + [move for move in leads if is_bomb(move[1])][::3]:
        follows = plays_of(rules, held, last[1], wild_card)[:-1]
        beating = [play for play in expected if variant_reference.beats(play[1], described(rules, last)[1])]
        assert Counter(described(rules, move) for move in follows) == Counter(beating)
        for move in follows[:: 1 + len(follows) // 20]:
            assert read_play(rules, write_play(rules, move, last[1], wild_card), last, wild=wild_card) == move


def narrow(rng, deck, ranks):
    """The cards of a few ranks in a row, and the highest ones."""
    low = rng.randrange(13 - ranks)
    return "".join(card for card in deck if card in RANKS[low : low + ranks] + "2BR")


HOUSE_RULES = [
    {},
    {"kickers": "loose", "house_types": True},
    {"kickers": "distinct", "shuttle": True, "house_types": True},
    {"kickers": "any", "shuttle": True, "house_types": True},
]


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
@pytest.mark.parametrize(("variant", "most"), [("2p", 23), ("short", 16)])
def test_one_deck_plays_match_a_slow_classifier(variant, most, options):
    rng, deck = random.Random(1), variant_reference.DECKS.get(variant, DECK)
    for size in (most, most - 3, 12, 9):
        check_hand(variant, *random_hands(rng, [size], narrow(rng, deck, 5)), **options)


def test_two_deck_plays_match_a_slow_classifier():
    rng, deck = random.Random(3), variant_reference.DECKS["4p"]
    for size, ranks in ((33, 4), (25, 4), (13, 12)):
        check_hand("4p", *random_hands(rng, [size], narrow(rng, deck, ranks)))
    check_hand("4p", "333333334444444455555555666666667")


@pytest.mark.parametrize("hand", ["33444555666777888999TTTJJQQKKAARR", "33333444445555666677778889999BBRR"])
def test_the_widest_hands_of_33_cards_match_a_slow_classifier(hand, monkeypatch):
    """These have millions of parts, so those are passed over that mix counts as no play does."""

    def parts_of(hand):
        for counts in ((0, 1), (0, 2, 3)):
            choices = [
                [rank * copies for copies in counts if copies <= held] for rank, held in Counter(hand).items()
            ]
            yield from map("".join, itertools.product(*choices))
        yield from (rank * copies for rank, held in Counter(hand).items() for copies in range(held + 1))

    monkeypatch.setattr(variant_reference, "parts_of", parts_of)
    check_hand("4p", hand)


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_wild_plays_match_a_slow_classifier(options):
    rng = random.Random(2)
    for wilds, size in ((1, 15), (1, 11), (2, 12), (2, 9), (3, 9), (4, 8)):
        deck = narrow(rng, DECK, 4)
        wild = rng.choice(deck[:-2] + "A")
        (naturals,) = random_hands(rng, [size - wilds], deck.replace(wild, ""))
        check_hand("laizi", ordered(naturals + wild * wilds), wild, **options)


def test_four_wilds_match_a_slow_classifier():
    check_hand("laizi", "333444555669999", "9")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "hand", "wild"),
    [("laizi", "3456788999TTJQKA2222", "2"), ("4p", "33444555666777888999TTTJJQQKKAARR", "")],
)
def test_every_part_of_the_worst_hands_matches_a_slow_classifier(variant, hand, wild, monkeypatch):
    # Millions of parts would not fit in the caches.
    for module, name in (
        (reference, "readings"),
        (variant_reference, "readings"),
        (variant_reference, "plain_readings"),
    ):
        monkeypatch.setattr(module, name, functools.lru_cache(1 << 20)(getattr(module, name).__wrapped__))
    check_hand(variant, hand, wild)


# Found by hill climbing on the number of leads.
WORST_HANDS = [
    ("doudizhu-laizi", {}, {"hands": ["3456788999TTJQKA2222", "A", "K"], "wild": "2"}),
    ("doudizhu-laizi", HOUSE_RULES[3], {"hands": ["345678999TTTJQKA2222", "A", "K"], "wild": "2"}),
    (
        "doudizhu-laizi",
        {"kickers": "loose", "shuttle": True},
        {"hands": ["333444455567772222BR", "A"], "wild": "2"},
    ),
    ("doudizhu-laizi", {"kickers": "distinct"}, {"hands": ["3334445556789T2222BR", "A"], "wild": "2"}),
    ("doudizhu-4p", {}, {"hands": ["33444555666777888999TTTJJQQKKAARR", "A", "K", "Q"]}),
    ("doudizhu-2p", HOUSE_RULES[3], {"hands": ["3456789TJQQQQKKKKAAAABR", "2"]}),
    ("doudizhu", HOUSE_RULES[3], {"hands": ["456777788889999TJQBR", "2"]}),
]


@pytest.mark.parametrize(("name", "options", "fields"), WORST_HANDS, ids=str)
def test_the_worst_hands_overflow_no_buffer(name, options, fields):
    game = load_game(name, options)
    state = game.read_position(fields).state
    leads = plays_of(game.rules, state[0], wild=read_cards(game.rules, "wild", fields.get("wild", "")))
    assert len(set(leads)) == len(leads) == len(game.moves(state)) > 200
    for room in (256, game.max_moves):
        guarded = np.full((room + 1, kernel.MOVE_WORDS), -1)
        for seed in range(60):
            index = nth_of(new_stream(seed), len(leads))
            assert kernel.random_move(game.rules, state, new_stream(seed), guarded[:room]) == leads[index]
            assert kernel.nth_move(game.rules, state, index, guarded[:room]) == leads[index]
        assert list_choices(game.rules, state, guarded[:room]) < room
        assert (guarded[room] == -1).all()
    assert list_choices(game.rules, state, guarded[:room]) < room - 1, "the likely plays are cut short"


def test_taking_cards_away_works_for_every_count_of_two_decks():
    for held in range(9):
        for taken in range(9):
            left = cards.minus(cards.ALL_RANKS * held, cards.SUITED_RANKS * taken)
            assert left == cards.SUITED_RANKS * max(held - taken, 0) + cards.JOKERS * held


def laizi(typed, last=""):
    rules = load_game("doudizhu-laizi").rules
    wild = read_cards(rules, "wild", "9")
    standing = read_play(rules, last, wild=wild) if last else (0, 0)
    return write_play(rules, read_play(rules, typed, standing, wild=wild), standing[1], wild)


@pytest.mark.parametrize(
    ("typed", "last", "written"),
    [
        ("45679", "", "45679=45678"),
        ("45679=34567", "", "45679=34567"),
        ("９ 7 6 5 4 ＝ 7 6 5 4 3", "", "45679=34567"),
        ("9TJQK", "", "9TJQK"),
        ("9TJQK", "9TJQK", "9TJQK=TJQKA"),
        ("5559", "", "5559=5555"),
        ("555+9", "", "555+9"),
        ("5559=555K", "", "555+9"),
        ("5559", "3444", "5559"),
        ("5559", "KK", "5559=5555"),
        ("55669", "", "55669=55666"),
        ("55669=55566", "", "55669=55566"),
        ("999+5", "", "999+5"),
        ("99", "", "99"),
        ("9999", "2222", "9999"),
    ],
)
def test_a_wild_play_is_written_with_its_reading(typed, last, written):
    assert laizi(typed, last) == written


@pytest.mark.parametrize(
    ("typed", "last", "message"),
    [
        ("99=22", "", "on their own keep their rank"),
        ("9B=BR", "", "any rank but a joker"),
        ("9B", "", "no type of play"),
        ("45679=56789", "", "no reading of these cards"),
        ("45679=34567", "34567", "does not beat"),
        ("2229", "3333", "higher bomb"),
        ("9999", "BR", "higher bomb"),
    ],
)
def test_a_wrong_reading_is_refused_with_the_reason(typed, last, message):
    with pytest.raises(paiju.IllegalMoveError, match=message):
        laizi(typed, last)


def test_a_typed_body_keeps_its_wilds_at_their_own_rank():
    check_hand("laizi", "777888999TTT", "7", kickers="loose")
    assert not paiju.referee("doudizhu-laizi", "beats", play="777888999+TTT", wild=7)["beats"]


def test_house_types_are_ordinary_plays():
    def moves(hand, last):
        return paiju.referee("doudizhu", "moves", options={"house_types": True}, hand=hand, last=last)

    assert moves("4444BR", "33335")["moves"] == ["4444B", "4444R", "4444", "BR", "pass"]
    assert moves("3333", "5BR")["moves"] == ["3333", "pass"]
    assert "5BR" not in moves("5BR", "KK")["moves"]
    assert moves("333344", "")["other_readings"] == ["3333+44"]
    assert "444456" in moves("444456", "333377")["moves"]
    assert "444456" not in moves("444456", "3333+77")["moves"]


@pytest.mark.parametrize(
    ("name", "play", "message"),
    [
        ("doudizhu-4p", "3334", "triple_single, which this game does not have"),
        ("doudizhu-4p", "BR", "no type of play"),
        ("doudizhu-4p", "333344", "this game does not have"),
        ("doudizhu-short", "33344", "triple_pair, which this game does not have"),
        ("doudizhu", "33334", "house_types=true"),
    ],
)
def test_a_play_of_other_tables_is_refused_with_the_reason(name, play, message):
    answer = paiju.referee(name, "beats", play=play)
    assert not answer["beats"] and message in answer["message"]
