"""Shengji's entries serve positions that differ in their lower ranks, and never change a value."""

import random

import pytest

from paiju.games.catalog import load_game
from paiju.games.runtime.limit import Limit
from paiju.solver import hooks
from paiju.solver.solver import Solver

from references.minimax import plain_value
from references.shengji import DECK, dense_deck, points, random_table
from support import SHENGJI_PLAY_OPTIONS

ATTACKER = 1


def neighbours(rng, table, size, count):
    """Endings of which each is the one before with two cards of a group and a worth changed round."""
    deck = dense_deck(rng, table, kinds=rng.choice([5, 7, 9]))
    if rng.random() < 1 / 2:
        trumps = table.suited(DECK, "trump")
        deck = rng.sample(trumps, min(len(trumps), 3 * size))
        deck += rng.sample([card for card in DECK if card not in trumps], 4 * size + 4 - len(deck))
        rng.shuffle(deck)
    groups = [table.suited(DECK, group) for group in ("trump", *"CDHS")]
    turn = rng.randrange(4)
    while count:
        one, other = rng.sample(range(len(deck)), 2)
        is_one_group = any(deck[one] in group and deck[other] in group for group in groups)
        if is_one_group and points([deck[one]]) == points([deck[other]]):
            deck[one], deck[other], count = deck[other], deck[one], count - 1
            hands = [deck[seat * size :][:size] for seat in range(4)]
            yield {"hands": hands, "kitty": deck[4 * size :][:2], "turn": turn, "banker": 0}


def attackers_points(solver, state):
    return hooks.points_of_value(solver.game.rules, solver.value(state))


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS, ids=str)
def test_one_table_for_neighbouring_endings_gives_the_values_of_plain_minimax(options):
    rng, game, solver, recalled = random.Random(str(options)), load_game("shengji", options), None, 0
    for case in range(40):
        table = random_table(rng, **options)
        for fields in neighbours(rng, table, 3 + case % 2, 12):
            start = game.read_open_position({"level": table.level, "trump": table.trump, **fields})
            solver = solver or Solver(start, Limit(), 8)
            before = solver.limit.spent
            expected = plain_value(game, start.state, ATTACKER, by_points=True)
            assert attackers_points(solver, start.state) == expected, (vars(table), fields)
            recalled += solver.limit.spent - before < 15
    assert recalled > 100


def test_an_entry_holds_when_cards_that_decided_nothing_change_places():
    game, spent = load_game("shengji"), []
    # Seat 1 takes every trick with its top spades, so the order of the low ones is never asked.
    deals = [
        ["3S 6S 9S", "AS KS QS", "4S 7S TS", "5S 8S JS"],
        ["4S 7S 8S", "AS KS QS", "3S 9S TS", "5S 6S JS"],
    ]
    starts = [game.read_open_position({"trump": "H", "hands": hands, "turn": 0}) for hands in deals]
    solver = Solver(starts[0], Limit(), 1)
    for start in starts:
        assert attackers_points(solver, start.state) == 25
        spent.append(solver.limit.spent - sum(spent))
    assert spent[1] < 15 < spent[0]


@pytest.mark.parametrize(
    ("turn", "first", "second"),
    [
        (1, "4D 9S QS / 3H 4S 5S / 5S 6S KS / 3D 5H 6S", "4D 4S 9S / 3H 5S QS / 5S 6S KS / 3D 5H 6S"),
        (3, "5S 9S QS / 4H 8S KD / 6S AS KH / 3D 4D 5H", "5S 6S QS / 4H 8S KD / 9S AS KH / 3D 4D 5H"),
        (0, "AS QS / 9S KH / 3D 4S / 5H 8S", "4S QS / 9S KH / 3D 8S / 5H AS"),
    ],
    ids=["a throw that failed", "cards that were equal", "a throw that stood"],
)
def test_ranks_that_took_no_trick_can_still_tell_two_endings_apart(turn, first, second):
    game, solver, values = load_game("shengji"), None, set()
    for hands in (first, second):
        start = game.read_open_position({"trump": "H", "hands": hands.split(" / "), "turn": turn})
        solver, expected = solver or Solver(start, Limit(), 1), plain_value(game, start.state, ATTACKER, True)
        assert attackers_points(solver, start.state) == expected
        values.add(expected)
    assert len(values) == 2


@pytest.mark.parametrize(
    ("hands", "kitty", "allowed", "reached"),
    [
        # The two jokers draw the king and the ten of trumps, since seat 2 has no others.
        (["3S 4S 6S", "R B 3D", "KH TH 4D", "3H 4H 6D"], "3C", 15, False),
        # Seat 2 has only trumps and keeps the joker for the last trick, so the kitty is safe.
        (["3S 4S 6S", "AH KH 3D", "R 3H 4H", "6H 7H 6D"], "KC TC", 10, True),
    ],
)
def test_sure_points_need_no_search(hands, kitty, allowed, reached):
    start = load_game("shengji").read_open_position({"trump": "H", "hands": hands, "kitty": kitty, "turn": 1})
    solver = Solver(start, Limit(), 1)
    assert solver.reaches(start.state, (80 - allowed) // 5) is reached
    assert solver.limit.spent == 0
    assert (plain_value(start.game, start.state, ATTACKER, by_points=True) <= allowed) is reached
