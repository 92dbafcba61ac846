"""The pruning of Paoyao and of Dou Dizhu's variants against plain minimax, all through small games."""

import random
from collections import Counter

import pytest

from paiju.games.catalog import load_game
from paiju.games.climbing.doudizhu.core.constants import KICKER_RULES
from paiju.games.kernel import NOBODY
from paiju.games.runtime.limit import Limit
from paiju.solver import hooks
from paiju.solver.solver import Solver

RANKS = "3456789TJQKA2"
KINDS_OF_PLAY = [{"kickers": kickers} for kickers in KICKER_RULES] + [
    {"ban": ["triple_single", "straight"]},
    {"ban": ["triple", "pair_chain"]},
    {"house_types": True, "shuttle": True},
]
OPTIONS = {
    "doudizhu-laizi": [*KINDS_OF_PLAY, {"ban": ["triple_pair"], "hard_bomb_factor": "2"}],
    "doudizhu-short": KINDS_OF_PLAY,
    "doudizhu-4p": [{}, {"ban": ["triple_pair", "straight"]}, {"ban": ["triple", "pair_chain"]}],
    "paoyao": [
        {},
        {"lead_after_out": "next", "longer_yao": False},
        {"threes": "low", "snow": False},
        {"threes": "low", "threes_in_runs": True, "snow_limit": 95},
        {"threes": "removed", "first_out_target": 40, "points_target": 100},
    ],
}
SIZES = {
    "doudizhu-laizi": [(7, 5), (6, 3, 2), (2, 6, 3), (1, 4, 5), (3, 2, 6), (4, 4, 3)],
    "doudizhu-short": [(7, 6), (5, 4, 3), (6, 2, 2, 2), (1, 3, 4, 3), (3, 2, 5, 2)],
    "doudizhu-4p": [(8, 6), (6, 4, 3), (6, 2, 2, 2), (1, 3, 4, 3), (3, 2, 5, 2)],
    "paoyao": [(5, 2, 1, 1), (2, 3, 2, 2), (3, 1, 1, 4), (5, 3, 0, 2), (4, 0, 2, 4), (6, 5, 0, 0)],
}


def random_fields(rng, name, options, more_cards=0):
    """From ranks close together and often in groups, so that chains, kickers and bombs are common."""
    decks, low = 1 + (name in ("doudizhu-4p", "paoyao")), rng.randrange(-3, 8)
    ranks = [RANKS[low + step] for step in rng.sample(range(9 - max(low - 4, 0)), 6)] + rng.sample(RANKS, 2)
    pool = Counter(dict.fromkeys(ranks + list("4A") * (name == "paoyao"), 4 * decks))
    pool += Counter("BR" * decks * (name != "doudizhu-short"))
    pool["3"] *= options.get("threes") != "removed"
    hands, groups = [], rng.choice([[1], [1, 1, 2], [1, 1, 1, 2, 2, 3, 3, 4], [1, 2, 3, 5]])
    for most in rng.choice(SIZES[name]):
        hand, most = "", most and most + rng.randint(0, more_cards)
        while len(hand) < most:
            rank = rng.choice(sorted(+pool))
            hand += rank * (count := min(rng.choice(groups), pool[rank], most - len(hand)))
            pool[rank] -= count
        hands.append(hand or "-")
    if name != "paoyao":
        seats = {"turn": rng.randrange(len(hands)), "landlord": 0}
        return {"hands": hands, **seats} | ({"wild": rng.choice(ranks)} if "laizi" in name else {})
    banked = 200 - sum({"5": 5, "T": 10, "K": 10}.get(card, 0) for card in "".join(hands))
    out = {"first_out": rng.choice([2, 3])} if hands.count("-") == 2 else {}
    most = options.get("first_out_target", 90) if "-" in hands else options.get("points_target", 140)
    own = rng.randrange(max(most - 70, 0), min(most, banked), 5) if banked > max(most - 70, 0) else 0
    points = [own, min(rng.choice([0, 25, banked, banked, banked]), banked - own, most - 5)]
    return {"hands": hands, "points": rng.sample(points, 2), **out}


def plain_minimax(game, state, known):
    """The payoff of seat 0, by every legal move and with the whole state as the key."""
    if (key := state.tobytes()) not in known:
        seat = game.to_act(state)
        gains = [plain_minimax(game, game.after(state, move), known) for move in game.moves(state)]
        best = game.payoffs(state)[0] if seat == NOBODY else (min if game.side(state, seat) else max)(gains)
        known[key] = state, best
    return known[key][1]


def check_every_position(start, solver, seen):
    game, known = start.game, {}
    plain_minimax(game, start.state, known)
    for state, gain in known.values():
        if (seat := game.to_act(state)) == NOBODY:
            continue
        kept = [known[game.after(state, move).tobytes()][1] for move in solver.moves(state, merged=True)]
        assert (min if game.side(state, seat) else max)(kept) == gain, game.notation.write_state(state)
        found = hooks.payoff_of_value(game.rules, state, solver.value(state), 0)
        assert found == gain, game.notation.write_state(state)
        needed = hooks.still_needed(game.rules, state, hooks.WIN)
        seen["settled"] += hooks.quick_answer(game.rules, state, needed) != hooks.OPEN
        seen["pruned"] += len(kept) < len(game.moves(state))
        seen["positions"] += 1


@pytest.mark.parametrize("name", OPTIONS)
def test_pruning_keeps_every_score(name):
    """One table serves all the positions of a rule set, so that a key which merged too much would show."""
    rng, seen = random.Random(0), Counter()
    for number, options in enumerate(OPTIONS[name], 1):
        solvers = {}
        while seen["positions"] < 12_000 * number // len(OPTIONS[name]):
            start = load_game(name, options).read_open_position(random_fields(rng, name, options))
            solver = solvers[start.game.seats] = solvers.get(start.game.seats) or Solver(start, Limit(), 1)
            check_every_position(start, solver, seen)
    assert min(seen["settled"], seen["pruned"]) > 200


@pytest.mark.parametrize(
    ("name", "fields", "wins"),
    [
        ("doudizhu-4p", {"hands": ["3555556", "77779"]}, True),  # The longer bomb takes the lead back.
        ("doudizhu-4p", {"hands": ["3555556", "7777"]}, False),  # But here the shorter one goes out.
        ("doudizhu-laizi", {"hands": ["349992", "56A"], "wild": "4"}, True),  # A soft bomb is a control.
        ("doudizhu-short", {"hands": ["35722", "8", "4", "9J"]}, False),  # Two stuck singles let the 8 in.
        ("doudizhu-short", {"hands": ["Q", "34", "56", "789"], "turn": 1}, False),
        ("doudizhu-short", {"hands": ["Q", "34", "56", "7K"], "turn": 1}, True),  # The king covers the 3.
        ("paoyao", {"hands": ["Q", "46", "79", "78"], "points": [95, 105], "turn": 1}, False),
        ("paoyao", {"hands": ["4KKK", "67", "8", "9J"], "points": [60, 110]}, True),  # By the bomb's points.
    ],
)
def test_sure_wins_by_hand(name, fields, wins):
    start = load_game(name).read_open_position(fields)
    side = start.game.side(start.state, start.seat)
    assert ((plain_minimax(start.game, start.state, {}) > 0) == (side == 0)) == wins
    check_every_position(start, Solver(start, Limit(), 1), Counter())
