"""The solver in the variants and in Paoyao, against plain minimax on the slow rules."""

import random

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.runtime.limit import Limit
from paiju.solver import hooks
from paiju.solver.solver import Solver

from references import doudizhu_variants as variant_reference
from references import paoyao as paoyao_reference
from references.doudizhu import DECK, ordered, without
from support import random_hands


def check_scores(name, options, puzzles):
    """One table serves them all, so that a key which left something out would show."""
    solver, scores = None, set()
    for fields, expected in puzzles:
        position = load_game(name, options).read_open_position(fields)
        solver = solver or Solver(position, Limit(), 1)
        value = solver.value(position.state)
        assert hooks.payoff_of_value(position.game.rules, position.state, value, 0) == expected, fields
        assert paiju.solve(name, options=options, verdict_only=True, **fields).wins == (expected > 0)
        scores.add(expected)
    assert min(scores) < 0 < max(scores) and len(scores) > 2


@pytest.mark.parametrize(
    ("variant", "ranks", "sizes"),
    [
        ("laizi", "34567A2BR", [5, 4, 4]),
        ("4p", "345BR", [6, 3, 2, 2]),
        ("short", "3456", [6, 2, 2, 2]),
        ("2p", "3456BR", [7, 6]),
        ("erdayi", "3456BR", [5, 4, 4]),
    ],
)
def test_dou_dizhu_scores_match_plain_minimax(variant, ranks, sizes):
    rng, deck = (
        random.Random(1),
        [card for card in variant_reference.DECKS.get(variant, DECK) if card in ranks],
    )

    def puzzles():
        for number in range(14):
            bomb = "" if number % 4 else "4444"
            hands = random_hands(rng, [sizes[0] - len(bomb), *sizes[1:]], without("".join(deck), bomb))
            hands[0] = ordered(hands[0] + bomb)
            for wild in rng.sample(ranks[:-2], 2) if variant == "laizi" else [""]:
                gain = variant_reference.landlord_gain(hands, variant, wild, 4 if wild else 2)
                yield {"hands": hands} | ({"wild": wild} if wild else {}), gain * (len(sizes) - 1)

    check_scores(f"doudizhu-{variant}", {"spring": False}, puzzles())


def test_a_score_counts_the_doubles():
    table = {"hands": ["2", "3", "4"], "stake": 4, "doubles": ["pass", "double", "redouble"]}
    assert paiju.solve("doudizhu-happy", **table).score == 4 + 16
    assert paiju.solve("doudizhu-happy", turn=1, **table).score == 4


@pytest.mark.parametrize("options", [{}, {"lead_after_out": "next", "snow_limit": 40}], ids=str)
def test_paoyao_scores_match_plain_minimax(options):
    rng, deck = random.Random(1), [card for card in paoyao_reference.DECK if card in "456TABR"]

    def puzzles():
        for _ in range(12):
            cards = rng.sample(deck, 10)
            hands = ["".join(sorted(cards[seat::4], key=paoyao_reference.DECK.index)) for seat in range(4)]
            for points in rng.sample([(0, 0), (80, 20), (20, 80), (130, 0), (0, 130), (75, 75)], 3):
                if sum(points) + paoyao_reference.points_in(cards) <= 200:
                    table = paoyao_reference.Table(tuple(hands), 0, points)
                    yield (
                        {"hands": hands, "points": points},
                        paoyao_reference.first_teams_gain(table, **options),
                    )

    check_scores("paoyao", options, puzzles())
