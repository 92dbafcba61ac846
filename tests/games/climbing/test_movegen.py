import random
from collections import Counter

import numpy as np
import pytest
from rlcard.games.doudizhu.utils import CARD_TYPE

import paiju
from paiju.games.catalog import load_game
from paiju.games.climbing.core.cards import RANK_LETTERS
from paiju.games.climbing.core.moves import length_of, rank_of
from paiju.games.climbing.doudizhu.core.constants import KICKER_RULES
from paiju.games.climbing.doudizhu.options import BANNABLE
from paiju.games.climbing.text.cards import read_cards, write_cards
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.climbing.text.readings import plays_of
from paiju.games.climbing.text.refusals import kind_name

from references import doudizhu as reference
from references.doudizhu import DECK
from support import random_hands

RLCARD_TYPES = {play: types[0] for play, types in CARD_TYPE[0].items()}
CLASSIC = load_game("doudizhu").rules
NARROW_DECK = DECK[:20] + DECK[-10:]


def moves(hand, last="", **options):
    return paiju.referee("doudizhu", "moves", options=options, hand=hand, last=last)["moves"]


def rlcard_beats(play, last):
    (kind, weight), (last_kind, last_weight) = RLCARD_TYPES[play], RLCARD_TYPES[last]
    if kind == last_kind:
        return int(weight) > int(last_weight)
    return kind == "rocket" or (kind == "bomb" and last_kind != "rocket")


def test_the_whole_deck_has_exactly_rlcards_plays():
    plays = moves(DECK)
    assert len(plays) == 27_471
    assert set(plays) == set(RLCARD_TYPES)


def test_loose_kickers_give_douzeros_count():
    assert len(moves(DECK, kickers="loose")) == 29_984


def test_leads_and_follows_match_rlcard_on_seeded_hands():
    plays = list(RLCARD_TYPES)
    needs = np.array([[play.count(rank) for play in plays] for rank in reference.RANKS], np.int8)

    def held(hand):
        counts = np.array([[hand.count(rank)] for rank in reference.RANKS], np.int8)
        return [plays[index] for index in np.flatnonzero((needs <= counts).all(axis=0))]

    rng = random.Random(1)
    for number in range(3000):
        deck = NARROW_DECK if number % 3 == 0 else DECK
        size = rng.randint(1, 20)
        hand, other = random_hands(rng, [size, min(17, len(deck) - size)], deck)
        assert sorted(moves(hand)) == sorted(held(hand))
        last = rng.choice(held(other))
        expected = [play for play in held(hand) if rlcard_beats(play, last)]
        assert sorted(moves(hand, last)) == sorted([*expected, "pass"])


def described(move):
    rank = rank_of(move[1])
    return write_cards(CLASSIC, move[0]), (
        kind_name(CLASSIC, move[1]),
        RANK_LETTERS[rank : rank + length_of(move[1])],
    )


@pytest.mark.parametrize("kickers", KICKER_RULES)
def test_every_reading_matches_a_slow_classifier(kickers):
    rng = random.Random(2)
    for number in range(25):
        shuttle = number % 3 == 0
        ban = tuple(rng.sample(BANNABLE, rng.choice([0, 0, 3])))
        rules = load_game("doudizhu", {"kickers": kickers, "ban": ban, "shuttle": shuttle}).rules
        (hand,) = random_hands(rng, [rng.randint(8, 20)], NARROW_DECK)
        if shuttle:
            fours = rng.choice(["33334444", "444455556666", "AAAA2222"])
            hand = reference.ordered(
                fours + "".join(rank for rank in hand if rank not in fours)[: 20 - len(fours)]
            )
        expected = reference.leads(hand, kickers, ban, shuttle)
        leads = plays_of(rules, read_cards(rules, "hand", hand))
        assert Counter(map(described, leads)) == Counter(expected)
        for last in rng.sample(leads, 5):
            follows = plays_of(rules, read_cards(rules, "hand", hand), last[1])[:-1]
            beating = [play for play in expected if reference.beats(play[1], described(last)[1])]
            assert Counter(map(described, follows)) == Counter(beating)
            assert all(read_play(rules, write_play(rules, move, last[1]), last) == move for move in follows)
        assert all(read_play(rules, write_play(rules, move)) == move for move in leads)


def test_a_lead_takes_the_longest_body_and_a_follow_takes_a_reading_that_beats():
    rules = load_game("doudizhu", {"kickers": "loose"}).rules
    assert kind_name(rules, read_play(rules, "444555666777")[1]) == "plane"
    named = read_play(rules, "444555666+777")
    assert described(named)[1] == ("plane_singles", "456")
    assert write_play(rules, named) == "444555666+777"
    assert described(read_play(rules, "888999TTTJJJ", named))[1] == ("plane_singles", "9TJ")


def test_four_with_two_is_not_a_bomb():
    assert moves("333345", "2") == ["3333", "pass"]
    assert "4444" in moves("4444", "333356")


def test_botzones_rules_have_shuttles_and_no_repeated_kickers():
    plays = moves("3333444455667788", preset="botzone")
    assert {"33334444", "333344445678", "3333444455667788"} <= set(plays)
    assert not {"333355", "33344455", "333344445567"} & set(plays)
    assert moves("55556666", "33334444", preset="botzone") == ["55556666", "5555", "6666", "pass"]
    with pytest.raises(paiju.IllegalMoveError, match="shuttle=true"):
        moves("5", "33334444")
