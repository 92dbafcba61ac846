"""What must hold in every game, under every option."""

import random

import numpy as np
import pytest

from paiju import InputError, Record
from paiju.games.catalog import load_game
from paiju.games.rng import new_stream

from support import random_states, variants

pytestmark = pytest.mark.parametrize(("name", "options"), list(variants()), ids=str)
GAMES = 8


def test_games_end_and_payoffs_sum_to_zero(name, options):
    game = load_game(name, options)
    for seed in range(GAMES * 4):
        states = random_states(game, seed)
        assert len(states) <= game.max_turns
        assert game.moves(states[-1]) == []
        payoffs = game.payoffs(states[-1])
        assert sum(payoffs) == 0
        sides = [game.side(states[-1], seat) for seat in range(game.seats)]
        assert len({(side, payoff > 0) for side, payoff in zip(sides, payoffs, strict=True)}) == len(
            set(sides)
        )


def test_listed_moves_are_accepted_and_no_others(name, options):
    game, rng = load_game(name, options), random.Random(0)
    states = [state for seed in range(GAMES) for state in random_states(game, seed)[:-1]]
    texts = sorted({game.write_move(state, move) for state in states for move in game.moves(state)})
    for state in states:
        before, moves = state.copy(), game.moves(state)
        assert 0 < len(set(moves)) == len(moves) <= game.max_moves
        assert all(game.read_move(state, game.write_move(state, move)) == move for move in moves)
        for text in rng.sample(texts, 10):
            try:
                assert game.read_move(state, text) in moves
            except InputError as error:
                assert str(error)
        assert np.array_equal(state, before)


def test_sampled_worlds_look_the_same_to_the_seat(name, options):
    game, stream = load_game(name, options), new_stream(1)
    for seed in range(GAMES):
        for state in random_states(game, seed)[:-1]:
            for seat in range(game.seats):
                view = game.observe(state, seat)
                assert np.array_equal(game.observe(game.sample(view, stream), seat), view)
            assert game.moves(game.observe(state, game.to_act(state))) == game.moves(state)


def test_records_replay_and_undo(name, options):
    rng = random.Random(3)
    for deal in range(GAMES):
        record = Record(name, options=options, seed=5, deal=deal)
        tables = []
        while record.to_act is not None:
            tables.append(record.state)
            record.play(rng.choice(record.legal_moves()))
        copy = Record.from_dict(record.to_dict())
        assert (copy.turns, copy.state, copy.payoffs) == (record.turns, record.state, record.payoffs)
        for table in reversed(tables):
            copy.undo()
            assert copy.state == table
