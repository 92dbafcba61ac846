"""The compiled network against the same arithmetic in NumPy, and the file that holds its weights."""

import io
import json

import numpy as np
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.runtime.exponential import exp
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.lanes import LANES
from paiju.heuristics.learned import network, quantised
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import WIN
from paiju.heuristics.learned.features import BASE, BLANK, FIRST_MOVE, FOR_SCORE, FOR_WIN
from paiju.heuristics.learned.weights import load_weights, save_weights, shipped_path

from support import HERE, OPENING, endgame, learned_games, random_states

ROWS, WIDTH = 40, 2 * LANES


def plain_outputs(first, dense, biases, vector):
    units, start = first[vector].sum(axis=0), 0
    for bias in biases:
        units, start = np.maximum(units, 0) @ dense[start : start + len(units)] + bias, start + len(units)
    return units


def both_ways(weights, gradient, matrix, base, units, errors):
    network.sum_base(weights.first[0], matrix, base)
    network.forward(weights, 0, matrix, FIRST_MOVE, base, units)
    network.backward(weights, 0, units, errors, gradient)
    network.credit_changes(gradient.first[0], matrix, BLANK, BASE, errors)
    network.credit_changes(gradient.first[0], matrix, BASE, FIRST_MOVE, errors)


def test_outputs_and_gradient_match_numpy():
    rng = np.random.default_rng(0)
    arrays = [rng.normal(0, 0.15, shape).astype(np.float32) for shape in network.shapes(1, ROWS, WIDTH)]
    arrays[0][:, 0] = 0
    gradient = network.Network(*map(np.zeros_like, arrays))
    matrix = np.zeros((FIRST_MOVE + 1, 2 * LANES), np.int16)
    matrix[BASE:] = rng.integers(ROWS, size=2 * LANES) * (rng.random(2 * LANES) < 0.4)
    matrix[FIRST_MOVE, rng.choice(2 * LANES, 30)] = rng.integers(ROWS, size=30) * (rng.random(30) < 0.7)
    units, errors = np.zeros((2, network.unit_count(WIDTH)), np.float32)
    errors[-LANES:] = pull = rng.normal(size=LANES)
    entry_point(both_ways)(
        network.Network(*arrays), gradient, matrix, np.zeros(WIDTH, np.float32), units, errors
    )

    exact = [array[0].astype(float) for array in arrays]
    assert units[-LANES:] == pytest.approx(plain_outputs(*exact, matrix[FIRST_MOVE]), abs=1e-4)
    for which, slopes in enumerate(gradient):
        nudge = rng.normal(0, 1e-7, exact[which].shape)
        nudge[0] *= which != 0
        moved = [array + nudge if number == which else array for number, array in enumerate(exact)]
        change = pull @ (
            plain_outputs(*moved, matrix[FIRST_MOVE]) - plain_outputs(*exact, matrix[FIRST_MOVE])
        )
        assert (slopes[0] * nudge).sum() == pytest.approx(change, rel=1e-2)


def in_integers(weights, matrix, base, units):
    quantised.sum_base(weights.first[0], matrix, base)
    quantised.forward(weights, 0, matrix, FIRST_MOVE, base, units)


@pytest.mark.parametrize("size", [0.15, 0.5])
def test_the_integer_network_is_exactly_numpy_s_and_near_the_float_one(size):
    rng = np.random.default_rng(1)
    arrays = [rng.normal(0, size, shape).astype(np.float32) for shape in network.shapes(1, ROWS, WIDTH)]
    arrays[0][:, 0] = 0
    matrix = np.zeros((FIRST_MOVE + 1, LANES), np.int16)
    matrix[BASE:, :20] = rng.integers(ROWS, size=20)
    matrix[FIRST_MOVE, 15:25] = rng.integers(ROWS, size=10)
    weights, found = (
        quantised.quantise(network.Network(*arrays)),
        np.zeros(network.unit_count(WIDTH), np.int16),
    )
    entry_point(in_integers)(weights, matrix, np.zeros(WIDTH, np.int16), found)

    dense = weights.dense[0].reshape(-1, LANES, 2).swapaxes(1, 2).reshape(-1, LANES).astype(int)
    units, start = weights.first[0, matrix[FIRST_MOVE]].sum(axis=0), 0
    for bias in weights.biases[0]:
        sums, start = np.maximum(units, 0) @ dense[start : start + len(units)] + bias, start + len(units)
        units = (sums >> 12).clip(-(1 << 15), (1 << 15) - 1)
    assert found[-LANES:].tolist() == units.tolist()
    floats = plain_outputs(*(array[0] for array in arrays), matrix[FIRST_MOVE])
    # The larger weights saturate.
    assert (units / quantised.UNIT == pytest.approx(floats, abs=0.01)) == (np.abs(floats).max() < 32)


def test_the_exponential_is_good_to_six_digits():
    powers = np.linspace(-40, 40, 801)
    assert [exp(power) for power in powers] == pytest.approx(np.exp(powers), rel=1e-5)


@pytest.mark.parametrize("name", learned_games())
def test_a_rating_does_not_depend_on_the_other_moves_rated(name):
    game = load_game(name)
    evaluator = load_weights(game, shipped_path(game)).evaluator
    for state in random_states(game, seed=2)[:-1]:
        view = Position(game, state, face_up=True).hidden()
        few, many = advise(view, evaluator, FOR_WIN), advise(view, evaluator, FOR_WIN, game.moves(state)[:20])
        assert np.array_equal(few.ratings, many.ratings[[many.moves.index(move) for move in few.moves]])


def test_the_evaluator_knows_a_won_ending_and_doubles_it_only_for_the_score():
    game = load_game("doudizhu")
    evaluator = load_weights(game, shipped_path(game)).evaluator
    # Four twos with two kickers go out at once, and the bomb on its own wins twice as much.
    view = game.read_position(endgame(["AA2222", "3456", "789T"], 0))
    assert advise(view, evaluator, FOR_WIN).ratings[0, WIN] > 0.95
    assert game.notation.write_move(view.state, advise(view, evaluator, FOR_SCORE).moves[0]) in ("AA", "2222")


@pytest.mark.parametrize("name", learned_games())
def test_shipped_weights_are_small_and_survive_saving(name, tmp_path):
    game = load_game(name)
    weights = load_weights(game, shipped_path(game))
    assert shipped_path(game).stat().st_size <= 5_000_000
    save_weights(tmp_path / "copy.npz", game, weights.networks, {"games": 7})
    copy = load_weights(game, tmp_path / "copy.npz")
    assert copy.games == 7 and np.allclose(copy.flat, weights.flat, rtol=1e-5, atol=0)


def changed(**changes):
    with np.load(HERE / "stored" / "weights-1.npz") as stored:
        arrays = dict(stored)
    about = json.loads(str(arrays["about"])) | changes.pop("about", {})
    np.savez_compressed(data := io.BytesIO(), **arrays | changes | {"about": json.dumps(about)})
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not a whole file"),
        (lambda: changed()[:-300], "not a whole file"),
        (lambda: changed(about={"version": 2}), "Upgrade paiju"),
        (lambda: changed(about={"game": "shengji"}), "for the game 'shengji'"),
        (lambda: changed(about={"layout": "0"}), "other features"),
        (lambda: changed(about={"width": 1 << 40}), "not a whole file"),
        (lambda: changed(player_biases=np.full((4, 3, LANES), np.nan)), "not a whole file"),
        (lambda: changed(critic_biases=np.zeros(LANES)), "not a whole file"),
    ],
)
def test_damaged_weights_are_refused(make, message, tmp_path):
    (path := tmp_path / "a, b.npz").write_bytes(make())
    with pytest.raises(paiju.InputError, match=message):
        paiju.choose_move("doudizhu", strategy=f"net:weights={path},objective=win", **OPENING)
