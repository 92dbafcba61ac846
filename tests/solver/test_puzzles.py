"""Puzzles, checked by a plain minimax that shares nothing with the solver."""

from threading import Event

import pytest

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.search.puzzles import GRADES, make_puzzle


def forces_win(game, state, seat, allies, known):
    key = state.tobytes()
    if game.to_act(state) == NOBODY:
        return kernel.has_won(game.rules, state, seat)
    if key not in known:
        results = (
            forces_win(game, game.after(state, move), seat, allies, known) for move in game.moves(state)
        )
        known[key] = any(results) if game.to_act(state) in allies else all(results)
    return known[key]


@pytest.mark.parametrize(
    ("name", "grade", "seed"),
    [("doudizhu", "easy", 2), ("paoyao", "easy", 1), ("shengji", "easy", 1)],
)
def test_exactly_one_move_wins(name, grade, seed):
    game = load_game(name)
    puzzle = make_puzzle(game, seed, grade)
    state, known = game.read_open_position(puzzle.fields).state, {}
    allies = {seat for seat in range(game.seats) if game.side(state, seat) == game.side(state, puzzle.seat)}
    moves = game.moves(state)
    winners = [
        move for move in moves if forces_win(game, game.after(state, move), puzzle.seat, allies, known)
    ]
    assert [game.notation.write_move(state, move) for move in winners] == [puzzle.winning_move]
    assert game.to_act(game.after(state, winners[0])) != NOBODY
    assert len(moves) == puzzle.choices >= 3


def test_a_seed_fixes_the_puzzle_and_the_grade_its_work():
    game = load_game("doudizhu")
    puzzles = [make_puzzle(game, 2, grade) for grade in GRADES]
    assert [puzzle.nodes in GRADES[puzzle.grade] for puzzle in puzzles] == [True] * 3
    assert make_puzzle(game, 2, "easy") == puzzles[0] != make_puzzle(game, 1, "easy")


def test_a_search_that_is_stopped_gives_no_puzzle():
    stop = Event()
    stop.set()
    with pytest.raises(InputError, match="no such puzzle"):
        make_puzzle(load_game("doudizhu"), 0, "easy", stop)
