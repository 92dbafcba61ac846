"""The pruning rules against plain minimax, on hands made to bring them into play; and exported proofs."""

import random

import networkx as nx
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.climbing.doudizhu.core.constants import KICKER_RULES
from paiju.games.kernel import NOBODY
from paiju.games.runtime.limit import Limit
from paiju.solver import hooks
from paiju.solver.hooks import NO, OPEN, YES
from paiju.solver.solver import Solver

RANKS = "3456789TJQKA2"
RULE_SETS = [{"kickers": kickers} for kickers in KICKER_RULES] + [
    {"ban": ["triple_single", "straight"]},
    {"house_types": True},
    {"house_types": True, "kickers": "distinct"},
]


def lumpy_hands(rng):
    """From a few ranks close together and in groups, so that chains and kickers are common."""
    low = rng.randrange(len(RANKS) - 6)
    pool = dict.fromkeys(rng.sample(RANKS[low : low + 8], rng.randint(5, 7)), 4) | {"B": 1, "R": 1}
    hands = []
    for most in rng.choice([(8, 7), (7, 4, 3), (4, 6, 3), (4, 3, 6)]):
        hand = ""
        for rank in rng.sample(sorted(pool), len(pool)):
            count = min(rng.choice([1, 1, 1, 2, 2, 3, 3, 4]), pool[rank], most - len(hand))
            hand, pool[rank] = hand + rank * count, pool[rank] - count
        hands.append(hand)
    return hands


def loose_hands(rng):
    """Mostly singles and pairs from all ranks, so that entries and forced singles are common."""
    cards = rng.sample(RANKS[::2] * 3 + "22BR", 13)
    return [
        "".join(cards.pop() for _ in range(count)) for count in rng.choice([(6, 7), (3, 5, 5), (5, 4, 4)])
    ]


def landlord_score(game, state, known):
    """Every legal move, with no pruning and the whole state as the key."""
    if (key := state.tobytes()) not in known:
        seat = game.to_act(state)
        scores = [landlord_score(game, game.after(state, move), known) for move in game.moves(state)]
        known[key] = state, game.payoffs(state)[0] if seat == NOBODY else (min if seat else max)(scores)
    return known[key][1]


def check_every_position(seed, positions, deal=lumpy_hands):
    """One table serves all the positions of a rule set, so that a key which merged too much would show."""
    rng, pruned = random.Random(seed), 0
    for options in RULE_SETS:
        solvers, checked = {}, 0
        while checked < positions:
            if not all(hands := deal(rng)):
                continue
            start = load_game("doudizhu", options).read_open_position({"hands": hands})
            game, known = start.game, {}
            solver = solvers[len(hands)] = solvers.get(len(hands)) or Solver(start, Limit(), 1)
            landlord_score(game, start.state, known)
            for state, score in known.values():
                if (seat := game.to_act(state)) != NOBODY:
                    kept = [
                        known[game.after(state, move).tobytes()][1]
                        for move in solver.moves(state, merged=True)
                    ]
                    assert (min if seat else max)(kept) == score, (options, game.notation.write_state(state))
                    assert solver.reaches(state, 1) == (score > 0), (
                        options,
                        game.notation.write_state(state),
                    )
                    pruned += len(kept) < len(game.moves(state))
            checked += len(known)
    return pruned


def test_pruned_moves_and_shared_keys_keep_every_value():
    assert check_every_position(seed=0, positions=4000) > 200
    assert check_every_position(seed=1, positions=2500, deal=loose_hands) > 100


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("doudizhu", {"hands": ["3455KK", "345522"]}),
        ("doudizhu", {"hands": ["3349K", "55A", "46Q2"]}),
        ("shengji", {"trump": "H", "hands": ["AS 5S 3H", "KS TS 4D", "3S 9D KD", "4S 4S 8H"]}),
    ],
)
def test_an_exported_proof_wins_against_every_defence(name, fields, tmp_path):
    paiju.proof(name, files=[tmp_path / "proof.graphml"], **fields)
    graph = nx.read_graphml(tmp_path / "proof.graphml", node_type=int)
    start = load_game(name).read_open_position(fields)
    game, winner, todo = start.game, graph.graph["winning_side"], [(0, start.state)]
    assert paiju.solve(name, **fields).wins == (game.side(start.state, start.seat) == winner)
    while todo:
        node, state = todo.pop()
        moves = {
            game.notation.read_move(state, text): child
            for _, child, texts in graph.out_edges(node, "move")
            for text in texts.split(", ")
        }
        if (seat := game.to_act(state)) == NOBODY:
            assert all(
                (game.side(state, each) == winner) == (gain > 0)
                for each, gain in enumerate(game.payoffs(state))
            )
        else:
            assert (
                len(moves) == 1 if game.side(state, seat) == winner else set(moves) == set(game.moves(state))
            )
        todo += [(child, game.after(state, move)) for move, child in moves.items()]


def test_only_a_small_and_whole_proof_is_drawn(tmp_path):
    paiju.proof("doudizhu", hands=["9AA", "577"], files=tmp_path / "small.png")
    assert (tmp_path / "small.png").read_bytes().startswith(b"\x89PNG")
    hands = ["448999TJJQQAR", "336688TAA22B"]
    with pytest.raises(paiju.InputError, match="a picture holds 150"):
        paiju.proof("doudizhu", hands=hands, files=[tmp_path / "large.graphml", tmp_path / "large.png"])
    with pytest.raises(paiju.InputError, match="Raise --nodes"):
        paiju.proof("doudizhu", hands=hands, nodes=50)
    assert [path.name for path in tmp_path.iterdir()] == ["small.png"]


@pytest.mark.parametrize(
    ("hands", "wins"),
    [
        (["342", "5K"], True),  # The 2 takes the lead back after one low card.
        (["342", "K"], False),  # But here the answer to a low card goes out.
        (["345A22", "789KK"], True),
        (["345679", "TJQK2"], True),  # Nothing answers the straight.
    ],
)
def test_controls_and_chains_by_hand(hands, wins):
    start = load_game("doudizhu").read_open_position({"hands": hands})
    assert (landlord_score(start.game, start.state, {}) > 0) == wins
    assert paiju.solve("doudizhu", hands=hands, verdict_only=True).wins == wins


@pytest.mark.parametrize(
    ("hands", "turn", "winner"),
    [
        (["Q2", "46JA", "35669KA"], 1, YES),  # Each peasant must play a single, and the 2 takes it.
        (["Q2", "4445", "35669KA"], 2, OPEN),  # But a kicker needs no trick of its own.
        (["A", "9T", "357"], 1, YES),
        (["A", "9T", "3572"], 1, OPEN),  # The 2 covers the teammate's 9.
        (["3355K", "422", "6"], 0, NO),  # Pairs let the 22 in, as singles do.
        (["3355K", "42", "66"], 0, OPEN),
    ],
)
def test_entries_by_hand(hands, turn, winner):
    start = load_game("doudizhu").read_open_position({"hands": hands, "turn": turn})
    assert hooks.quick_answer(start.game.rules, start.state, hooks.WIN) == winner
    assert (landlord_score(start.game, start.state, {}) > 0) == (winner == YES) or winner == OPEN
