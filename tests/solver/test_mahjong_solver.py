"""The last draws of mahjong, against plain minimax with one seat against the rest."""

import math

import pytest

import paiju
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.games.mahjong.core.state import ACTING, HEAD, PHASE, TAIL
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import read_strategy
from paiju.solver import hooks
from paiju.solver.solver import Solver


def plain_minimax(game, state, solo, low=(False, -math.inf), high=(True, math.inf)):
    """Whether that seat wins, and its payoff, by alpha-beta on every legal move."""
    if game.to_act(state) == NOBODY:
        return kernel.has_won(game.rules, state, solo), game.payoffs(state)[solo]
    is_solo = game.to_act(state) == solo
    for move in game.moves(state):
        value = plain_minimax(game, game.after(state, move), solo, low, high)
        low, high = (max(low, value), high) if is_solo else (low, min(high, value))
        if low >= high:
            break
    return low if is_solo else high


def endings(game, count):
    """A few turns before `rule` ends each hand, with the wall cut short."""
    rule = read_strategy(game, "rule")
    for deal in range(count):
        states = [game.deal(6, deal)]
        while game.to_act(states[-1]) != NOBODY:
            states.append(
                game.after(states[-1], rule.choose(Position(game, states[-1], True), new_stream(0)))
            )
        state = [state for state in states if state[PHASE] == ACTING][-1 - deal % 3].copy()
        state[TAIL] = min(
            state[TAIL], state[HEAD] + (14 if "wuhan" in game.spec.name else 1 + (game.seats == 2))
        )
        yield state


@pytest.mark.parametrize("name", RULE_SETS)
def test_values_match_plain_minimax(name):
    """One table serves them all, so that a key which left something out would show."""
    game, solver, verdicts = load_game(f"mahjong-{name}", {"stake": 3}), None, set()
    for state in endings(game, 9):
        position = hooks.with_two_sides(Position(game, state, True))
        solver = solver or Solver(position, Limit(), 1)
        value = solver.value(position.state)
        found = value >= hooks.WIN, hooks.payoff_of_value(game.rules, state, value, position.seat)
        assert found == plain_minimax(game, state, position.seat)
        verdicts.add(found[0])
    assert verdicts == {True, False}


def test_only_the_wait_that_the_wall_brings_wins():
    hands = ["123m456p789s11123z", "1479m1479p147s45z", "258m258p258s4567z", "369m369p369s4567z"]
    puzzle = {"hands": hands, "wall": "1m1p1s2z"}
    solved = paiju.solve("mahjong-northeast", **puzzle)
    assert (solved.winning_moves, solved.score, solved.line[-1]) == (["3z"], 3, "win")
    assert "against all the others" in solved.position["sides"]
    # The others need not combine in play, so no other move is called lost.
    rated = paiju.analyse("mahjong-northeast", nodes=200_000, jobs=1, **puzzle).moves
    assert [move.move for move in rated if move.exact] == ["3z"]
