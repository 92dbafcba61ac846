import numpy as np
import pytest

import paiju
from paiju.games.catalog import game_specs, load_game
from paiju.games.game import Position
from paiju.games.runtime.rng import new_stream
from paiju.search.mcts import candidates
from paiju.search.strategies import designs, read_strategy

from support import NO_BIDDING, OPENING, is_legal, learned_card_games, random_states, variants

STRATEGIES = [(name, strategy) for name in game_specs() for strategy in designs(load_game(name))]


@pytest.mark.parametrize(("name", "strategy"), STRATEGIES)
def test_only_the_oracle_notices_when_hidden_cards_are_reshuffled(name, strategy):
    game, shuffler = load_game(name), new_stream(1)
    player = read_strategy(game, strategy)
    if "nodes" in player.parameters:
        player = player.with_parameters({"nodes": 3000})
    reshuffled = changed = 0
    for seed in range(4):
        # The early turns have the bids, and so are all tried.
        states = random_states(game, seed)[:-1]
        for state in (
            states if name in ("doudizhu", "shengji") else states[:5] + states[5 :: 1 + len(states) // 12]
        ):
            other = game.sample(game.observe(state, game.to_act(state)), shuffler)
            moves = [
                player.choose(Position(game, world, face_up=True), new_stream(seed))
                for world in (state, other)
            ]
            assert is_legal(game, state, moves[0])
            reshuffled += not np.array_equal(state, other)
            changed += moves[0] != moves[1]
    assert reshuffled > 40
    assert bool(changed) == (strategy == "oracle")


@pytest.mark.parametrize(("name", "options"), list(variants()), ids=str)
def test_candidates_are_legal_and_include_the_choice_of_rule(name, options):
    game = load_game(name, options)
    rule = read_strategy(game, "rule")
    for state in random_states(game, seed=1)[:-1]:
        position = Position(game, state, face_up=True)
        moves = candidates(position)
        assert rule.choose(position, new_stream(0)) in moves and len(set(moves)) == len(moves)
        assert all(is_legal(game, state, move) for move in moves)


def test_each_strategy_beats_the_one_before():
    for weaker, stronger in [
        ("random", "rule"),
        ("rule", "mcts:nodes=20000"),
        ("mcts:nodes=20000", "oracle:nodes=20000"),
    ]:
        top = paiju.tournament(
            "doudizhu", [weaker, stronger], options=NO_BIDDING, deals=80, seed=11
        ).standings[0]
        assert top.strategy == stronger and top.win_rate_ci[0] > 0.5


@pytest.mark.parametrize(
    "name", [name for name in learned_card_games() if name not in ("doudizhu", "shengji")]
)
def test_rule_beats_random_and_net_beats_rule(name):
    options = NO_BIDDING if name.startswith("doudizhu") else {}
    for weaker, stronger, deals, least in (("random", "rule", 500, 0.85), ("rule", "net", 60, 0.5)):
        top = paiju.tournament(name, [weaker, stronger], options=options, deals=deals, seed=11).standings[0]
        assert top.strategy == stronger and top.win_rate_ci[0] > least


def test_the_search_bids_on_the_score():
    assert paiju.choose_move("doudizhu", hand="34567TTTKKAA222BR") == "3"
    assert paiju.choose_move("doudizhu", hand="3334556799TTJJQQK", bids=[1]) == "pass"


def test_a_large_budget_finds_a_move_that_the_evaluator_rules_out():
    # With open hands 3 loses wherever the unseen cards are, and 9 wins two times in three.
    ending = {"hand": "39QKA", "seat": 0, "counts": [5, 2, 2], "options": {"preset": "douzero"}}
    ending["gone"] = "333444455566667777888899TTTJJJJQQQKKAAA2222BR"
    assert paiju.choose_move("doudizhu", strategy="net", **ending) == "3"
    assert paiju.choose_move("doudizhu", strategy="best:nodes=5e6,solver_trust=1", **ending) != "3"


def test_parameters_are_read_as_people_type_them():
    game = load_game("doudizhu")
    typed = read_strategy(game, " MCTS：nodes = 10,000，Solver-Cards=8, ").parameters
    assert typed == read_strategy(game, "mcts:nodes=1e4,solver_cards=8").parameters
    assert (typed["nodes"], typed["solver_cards"]) == (10_000, 8)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("rlue", "Did you mean 'rule'"),
        ("rule:danger_card=3", "Did you mean 'danger_cards'"),
        ("rule:danger_cards=21", "from 0 to 20"),
        ("rule:danger_cards=2.5", "whole number"),
        ("rule:w_two=nan", "from 0 to 10"),
        ("rule:w_two", "NAME=VALUE"),
        ("rule:w_two=1,w_two=2", "twice"),
        ("net:weights=a.npz,weights=b.npz", "twice"),
        ("random:x=1", "There are none"),
        ("missing.json", "cannot read"),
        ("oracle", "face up"),
    ],
)
def test_a_bad_strategy_is_refused(strategy, message):
    with pytest.raises(paiju.InputError, match=message):
        paiju.choose_move("doudizhu", strategy=strategy, **OPENING)
