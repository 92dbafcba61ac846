import random

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.runtime.limit import Limit
from paiju.solver.hooks import position_key
from paiju.solver.solver import Solver

from references.shengji import DECK, Table, dense_deck, points, random_table, without
from support import SHENGJI_PLAY_OPTIONS


def solve(table, **fields):
    position = {"level": table.level, "trump": table.trump, **fields}
    return paiju.solve("shengji", options=table.options, table_mb=1, **position)


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS, ids=str)
def test_the_solver_agrees_with_plain_minimax(options):
    rng = random.Random(str(options))
    for case in range(16):
        table = random_table(rng, **options)
        deck = dense_deck(rng, table, kinds=rng.choice([4, 5, 8])) if case % 4 else rng.sample(DECK, 30)
        size, banker, leader = 4 if case < 2 else 3, rng.randrange(4), rng.randrange(4)
        hands, kitty = [deck[seat::4][:size] for seat in range(4)], deck[4 * size :][:4]
        to_come = table.best_points(hands, leader, kitty, banker)
        # Near 80, so that the verdict is in doubt.
        banked = min(max(80 - to_come + rng.choice([-5, 0]), 0), 200 - points(deck[: 4 * size + 4]))
        result = solve(table, hands=hands, kitty=kitty, banker=banker, turn=leader, points=banked)
        assert (result.exact, result.points) == (True, banked + to_come), (vars(table), hands, kitty)
        attacks = bool((leader - banker) % 2)
        assert result.wins == ((result.points >= 80) == attacks)
        if size == 3:
            others = hands[:leader] + hands[leader + 1 :]
            winning = []
            for lead in (lead for lead in table.leads(hands[leader]) if table.throw(lead, others) == lead):
                after = [without(hand, lead) if seat == leader else hand for seat, hand in enumerate(hands)]
                total = banked + table.best_points(after, leader, kitty, banker, [lead])
                winning += [lead] * ((total >= 80) == attacks)
            assert sorted(sorted(move.split()) for move in result.winning_moves) == sorted(winning)


def test_positions_share_a_table_entry_only_if_they_have_the_same_value():
    rng, game, by_key = random.Random(2), load_game("shengji"), {}
    for _ in range(1500):
        table = Table(rng.choice("25K"), rng.choice(["H", "H", "NT"]))
        top = sorted(set(table.suited(DECK, "trump")), key=table.order)[-11:]
        # Two seats hold pairs of trumps, so that ties, tractors and points all decide results.
        pairs = rng.sample(top, 4)
        hands = [pairs[:2] * 2, pairs[2:] * 2, ["3S", "6S"] * 2, ["3C", "6C"] * 2]
        fields = {"level": table.level, "trump": table.trump, "hands": hands, "kitty": "TD", "turn": 1}
        key = position_key(game.rules, game.read_position(fields).state, 0)
        by_key.setdefault(key, {})[table.level, frozenset(pairs)] = table, hands
    shared = [list(alike.values())[:4] for alike in by_key.values() if len(alike) > 1]
    for alike in rng.sample(shared, 40):
        assert len({table.best_points(hands, 1, ["TD"], 0) for table, hands in alike}) == 1, alike


def test_a_pair_is_kept_for_the_last_trick_to_dig_up_the_kitty():
    hands = ["3S 4D 6D", "AS 9H 9H", "4S 7D 8D", "6S 9D JD"]
    result = paiju.solve("shengji", trump="H", hands=hands, kitty="KC TC", turn=1)
    assert (result.points, result.winning_moves, result.score) == (80, ["AS"], 1)
    assert result.line[0::4] == ["AS", "9H 9H"]


def test_a_position_inside_a_trick_finds_its_turn():
    hands = ["3D", "4D", "AS 3H", "TS 5D"]
    result = paiju.solve("shengji", trump="H", hands=hands, plays=["KS", "5S"], banker=1, points=50)
    assert (result.seat, result.points) == (2, 80)


@pytest.mark.parametrize("empty", ["", "-", []])
def test_a_seat_may_have_played_its_last_card(empty):
    assert paiju.solve("shengji", trump="H", hands=[empty, "AS", "4D", "5D"], lead="KS").points == 15
    assert paiju.referee("shengji", "throw", trump="H", cards="KS QS", others=[empty, "AS", empty])[
        "led"
    ] == ["QS"]


def test_a_huge_multiplier_does_not_overflow_the_table():
    hands = ["H 6677889910 10JJQQ", *(f"{suit} 4466778899JJQQ" for suit in "SDC")]
    fields = {"trump": "H", "hands": hands, "kitty": "KS KS KD KD KC KC TS TS", "banker": 1}
    position = load_game("shengji", {"kitty_multiplier": "doubling"}).read_position(fields)
    solver, best = Solver(position, Limit(100_000), table_mb=1), (80 - (20 + 80 * 2**8)) // 5
    assert [solver.reaches(position.state, target) for target in (best + 1, best)] == [False, True]


def test_a_budget_that_runs_out_proves_nothing():
    deck = random.Random(1).sample(DECK, 100)
    result = paiju.solve("shengji", trump="S", hands=[deck[seat::4] for seat in range(4)], nodes=20_000)
    assert (result.wins, result.exact, result.points) == (None, False, None)
