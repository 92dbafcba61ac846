"""What must hold in every game, under every option."""

import itertools
import random

import numpy as np
import pytest

from paiju import InputError, Record
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.runtime.rng import new_stream

from support import NO_BIDDING, effort, is_legal, nth_of, random_states, variants

pytestmark = pytest.mark.parametrize(("name", "options"), list(variants()), ids=str)
TURNS = 380
MOVES_TRIED = 40


def random_games(game, turns=TURNS):
    """Whole games, until they have that many turns between them."""
    turns = effort(game, turns)
    for seed in itertools.count():
        states = random_states(game, seed)
        yield states
        turns -= len(states)
        if turns <= 0:
            return


def test_games_end_and_payoffs_sum_to_zero(name, options):
    game = load_game(name, options)
    for states in random_games(game, TURNS * 5):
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
    listed = [(state, game.moves(state)) for states in random_games(game) for state in states[:-1]]
    tried = [rng.sample(moves, min(len(moves), effort(game, MOVES_TRIED))) for _, moves in listed]
    texts = sorted(
        {
            game.notation.write_move(state, move)
            for (state, _), some in zip(listed, tried, strict=True)
            for move in some
        }
    )
    for (state, moves), some in zip(listed, tried, strict=True):
        before, is_whole = state.copy(), isinstance(moves, list)
        assert some and all(is_legal(game, state, move) for move in some)
        assert len(set(moves)) == len(moves) if is_whole else len(set(some)) == len(some)
        for text in rng.sample(texts, 10) if is_whole else []:
            try:
                assert game.notation.read_move(state, text) in moves
            except InputError as error:
                assert str(error)
        assert np.array_equal(state, before)


def test_a_random_move_is_the_listed_move_that_its_random_number_names(name, options):
    game = load_game(name, options)
    scratch = kernel.new_move_list(game.max_moves)
    for number, state in enumerate(
        state for states in random_games(game, TURNS * 2) for state in states[:-1]
    ):
        moves, view = game.moves(state), game.observe(state, game.to_act(state))
        chosen = [kernel.random_move(game.rules, seen, new_stream(number), scratch) for seen in (state, view)]
        assert chosen[0] == chosen[1] and is_legal(game, state, chosen[0])
        if isinstance(moves, list) and name != "shengji":
            assert chosen[0] == moves[nth_of(new_stream(number), len(moves))]


def test_sampled_worlds_look_the_same_to_the_seat(name, options):
    game, stream = load_game(name, options), new_stream(1)
    for states in random_games(game):
        for state in states[:-1]:
            for seat in range(game.seats):
                view = game.observe(state, seat)
                assert np.array_equal(game.observe(game.sample(view, stream), seat), view)
            seen, known = game.moves(game.observe(state, game.to_act(state))), game.moves(state)
            assert (len(seen), seen[:MOVES_TRIED], seen[-1]) == (len(known), known[:MOVES_TRIED], known[-1])


def test_records_replay_and_undo(name, options):
    rng, turns, deal = random.Random(3), 0, 0
    while turns < effort(load_game(name, options), TURNS // 2):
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
        turns, deal = turns + len(tables), deal + 1


def test_given_cards_are_dealt_and_stay_hidden(name, options):
    game = load_game(name, options)
    source = load_game(name, options | ({"bidding": "points"} if "bidding" in game.options else {}))
    dealt = source.deal(8, 0)
    hands = source.notation.dealt_hands(dealt)
    # With two seats, the hands do not tell which of the other cards are the bottom.
    has_bottom = game.seats == 2 and "bottom" in game.spec.deal_fields
    cards = {"hands": hands} | (
        {"bottom": source.notation.write_state(dealt)["bottom"]} if has_bottom else {}
    )
    state = game.deal(9, 0, game.reader.read_deal(cards))
    if (name, options) != ("doudizhu-erdayi", NO_BIDDING):  # where the seed has drawn from the hands already
        assert game.notation.dealt_hands(state) == game.notation.dealt_hands(game.deal(8, 0))
        swapped = cards | {"hands": [*hands[:-2], hands[-1], hands[-2]]} if game.seats > 2 else cards
        assert np.array_equal(
            game.observe(game.deal(9, 0, game.reader.read_deal(swapped)), 0), game.observe(state, 0)
        )
    record = Record(name, options=options, seed=9, cards=cards)
    for _ in range(10):
        record.play(record.legal_moves()[-1])
    assert Record.from_dict(record.to_dict()).state == record.state
