"""Guandan's solver against plain minimax."""

import random

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.two_decks.names import PALETTE

from references.guandan import RANKS, RUN_ORDER
from references.minimax import plain_value

SWITCHES = ("joker_pair_kicker", "flush_as_straight", "low_wilds")


def random_ending(rng):
    """Few ranks and suits, and often the wilds, so that suits and readings matter."""
    level, start, suits = rng.choice(RANKS), rng.randrange(9), rng.choice(["SH", "SD", "SHCD"])
    ranks = RUN_ORDER[start : start + rng.choice([3, 5, 6])] + rng.choice(["", "BR"])
    pool = list({level + "H", *(card for card in PALETTE if card[0] in ranks and card[1:] in suits)}) * 2
    pool.sort()
    rng.shuffle(pool)
    sizes = rng.sample(rng.choice([[6, 2, 1, 1], [3, 3, 2, 2], [5, 5, 1, 0], [4, 3, 3, 1]]), 4)
    hands = [" ".join(pool.pop() for _ in range(size)) or "-" for size in sizes]
    return {"hands": hands, "level": level, "turn": rng.choice([seat for seat in range(4) if sizes[seat]])}


def check_endings(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        options, fields = {name: rng.random() < 0.5 for name in SWITCHES}, random_ending(rng)
        game = load_game("guandan", options)
        state, result = (
            game.read_open_position(fields).state,
            paiju.solve("guandan", options=options, table_mb=1, **fields),
        )
        value = plain_value(game, state, fields["turn"])
        assert (result.wins, result.score) == (value > 0, value), (options, fields)


@pytest.mark.parametrize("seed", range(2))
def test_the_solver_agrees_with_plain_minimax(seed):
    check_endings(seed, 75)


@pytest.mark.slow
def test_the_solver_agrees_with_plain_minimax_on_many_endings():
    check_endings(99, 10_000)


def test_the_suit_of_a_card_can_decide():
    """Only the 3 of diamonds leaves the straight flush to win the lead back."""
    hands = ["3S 3D 4S 5S 6S 7S", "R 8C 8H", "4C 4H 5C", "9D 9C KH"]
    winning = paiju.solve("guandan", hands=hands, level="A", last="2S").winning_moves
    assert "3D" in winning and "3S" not in winning
