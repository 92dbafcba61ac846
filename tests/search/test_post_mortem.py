"""The post-mortem, against plain minimax on the referee's own moves."""

import math
import random
from dataclasses import asdict
from threading import Event

import pytest

import paiju
from paiju.games import kernel
from paiju.games.catalog import game_specs, load_game
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.core.state import ACTING, HEAD, PHASE, TAIL
from paiju.games.runtime.limit import Limit
from paiju.search.analysis.post_mortem import post_mortem
from paiju.search.analysis.post_mortem_text import findings

from references.doudizhu import DECK, without
from support import NO_BIDDING, played_record, ruled_trail

MAHJONG = [name for name in game_specs() if name.startswith("mahjong")]
ENDINGS = {
    "doudizhu": {"hands": ["34BR", "5A2", "66K"]},
    "doudizhu-happy": {"hands": ["3444A", "52", "6K"], "doubles": ["double", "pass", "pass"]},
    "doudizhu-erdayi": {"hands": ["35A2", "44B", "6K"]},
    "doudizhu-laizi": {"hands": ["3555K", "4A2", "6Q"], "wild": "3"},
    "doudizhu-2p": {"hands": ["5555K2", "667AB"]},
    "doudizhu-4p": {"hands": ["355A", "42", "6K", "4Q"]},
    "doudizhu-short": {"hands": ["355A", "42", "6K", "4Q"]},
    "paoyao": {"hands": ["5KA", "4T2", "6Q", "5B"], "points": [75, 75]},
    "guandan": {"hands": ["5S 5D 7H", "KS 4C", "6D QD", "8C B"], "level": "7"},
    "shengji": {
        "hands": ["AS 5S 3H", "KS TS 4D", "3S 9D KD", "4S 4S 8H"],
        "trump": "H",
        "kitty": "5C",
        "points": 55,
    },
}


def minimax(game, state, seat, team, low=(False, -math.inf), high=(True, math.inf)):
    """Whether the seat wins, and its payoff, if its team plays against all the others."""
    if game.to_act(state) == NOBODY:
        return kernel.has_won(game.rules, state, seat), game.payoffs(state)[seat]
    is_ours = game.to_act(state) in team
    for move in game.moves(state):
        value = minimax(game, game.after(state, move), seat, team, low, high)
        low, high = (max(low, value), high) if is_ours else (low, min(high, value))
        if low >= high:
            break
    return low if is_ours else high


def random_trail(game, state, seed):
    rng, trail = random.Random(seed), []
    while game.to_act(state) != NOBODY:
        trail.append((state, rng.choice(game.moves(state))))
        state = game.after(*trail[-1])
    return trail


def check_against_minimax(game, trail):
    """Returns whether the game was thrown away."""
    found, end, thrown = post_mortem(game, trail, Limit()), game.after(*trail[-1]), None
    choices = [turn for turn, (state, _move) in enumerate(trail) if len(game.moves(state)) > 1]
    assert [each.turn for each in found.moves] == choices
    assert found.play_from == found.solved_from == found.scored_from == 0
    for solved in found.moves:
        (state, move), seat = trail[solved.turn], solved.seat
        same_side = {
            other for other in range(game.seats) if game.side(state, other) == game.side(state, seat)
        }
        team = {seat} if game.spec.name in MAHJONG else same_side
        before, after = (minimax(game, each, seat, team) for each in (state, game.after(state, move)))
        assert (solved.wins_before, solved.score_before) == before
        assert (solved.wins_after, solved.score_after) == after
        assert (solved.better_move is None) == (
            before == after and solved.points_before == solved.points_after
        )
        if solved.better_move:
            better = game.notation.read_move(state, solved.better_move)
            assert minimax(game, game.after(state, better), seat, team) == before
        if before[0] and not after[0] and not kernel.has_won(game.rules, end, seat):
            thrown = solved.turn
    assert found.thrown_away == thrown
    return thrown is not None


def test_every_game_is_covered():
    assert {*ENDINGS, *MAHJONG} == game_specs().keys()


@pytest.mark.parametrize("name", ENDINGS)
def test_endings_of_the_card_games_match_plain_minimax(name):
    game = load_game(name)
    start = game.read_open_position(ENDINGS[name]).state
    assert sum(check_against_minimax(game, random_trail(game, start, seed)) for seed in range(6))


@pytest.mark.parametrize("name", MAHJONG)
def test_the_last_draws_of_mahjong_match_plain_minimax(name):
    """From where `rule` was about to end a hand, with the wall cut short."""
    game = load_game(name)
    for deal in range(3):
        state = [state for state, _move in ruled_trail(game, deal)[0] if state[PHASE] == ACTING][-1].copy()
        state[TAIL] = min(state[TAIL], state[HEAD] + (14 if "wuhan" in name else 1))
        check_against_minimax(game, random_trail(game, state, deal))


def thrown_game():
    """With a 3 and the rocket left, the landlord leads the 3, and then never plays the rocket."""
    first, second = "3456789TJQKA33222", "456789TJQKA445562"
    cards = {"hands": [first, second, without(DECK, first + second + "3BR")], "bottom": "3BR"}
    record = paiju.Record("doudizhu", options=NO_BIDDING, cards=cards)
    turns = "3456789TJQKA pass pass 22233 pass pass 3 2 pass pass "
    turns += "456789TJQKA pass pass 44 pass pass 55 pass pass 6"
    for move in turns.split():
        record.play(move)
    return record


def test_a_review_names_the_last_chance_and_judges_as_it_would_without():
    record = thrown_game()
    full, bare = (paiju.review(record, nodes=2000, jobs=1, post_mortem_nodes=nodes) for nodes in (10**6, 0))
    (thrown,) = [each for each in full.post_mortem.moves if each.turn == full.post_mortem.thrown_away]
    assert (thrown.turn, thrown.seat, thrown.move, thrown.better_move) == (18, 0, "pass", "BR")
    assert bare.post_mortem is None and (bare.decisions, bare.accuracy) == (full.decisions, full.accuracy)


def test_a_small_budget_proves_less_and_nothing_else():
    game = load_game("doudizhu")
    trail, _end = ruled_trail(game, 3)
    most, reaches = post_mortem(game, trail, Limit(300_000)), set()
    known = {each.turn: asdict(each) for each in most.moves}
    for nodes in (1, 30, 1000, 30_000):
        found = post_mortem(game, trail, Limit(nodes))
        assert found.solved_from <= found.scored_from and findings(game, found, 1)
        for each in found.moves:
            proved = {name: value for name, value in asdict(each).items() if value is not None}
            proved.pop("better_move", None)
            assert proved.items() <= known[each.turn].items()
        reaches.add(found.solved_from)
    assert len(reaches) > 2 and most.play_from > 0


def test_a_review_says_why_it_has_none():
    record = played_record("doudizhu", "rule", deal=0)
    record.undo()
    assert paiju.review(record, seat=0, nodes=100).post_mortem.missing == "unfinished"
    notes = {"hand": "3456778TJJQKKA22B", "seat": 1, "history": ["55", "KK"]}
    assert paiju.review("doudizhu", nodes=100, **notes).post_mortem.missing == "hands_unknown"
    lucky = load_game("mahjong-two-player", {"lucky_swaps": True})
    assert post_mortem(lucky, ruled_trail(lucky, 0)[0], Limit(1)).missing == "luck"


def test_a_stop_ends_it():
    game, stop = load_game("doudizhu"), Event()
    stop.set()
    assert post_mortem(game, ruled_trail(game, 1)[0], Limit(stop=stop)).interrupted
