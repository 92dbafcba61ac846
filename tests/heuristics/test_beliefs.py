"""The dealing of the beliefs against counting, and the shipped networks against a fair deal."""

import math
from collections import Counter

import numpy as np
import pytest

from paiju.games.catalog import load_game
from paiju.games.climbing.core.state import HAND
from paiju.games.game import Position
from paiju.games.past import as_past
from paiju.games.record import trail_of
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.lanes import aligned_zeros
from paiju.games.runtime.rng import new_stream
from paiju.games.shengji.hidden.views import fits_clues
from paiju.heuristics.learned import weights
from paiju.heuristics.learned.beliefs import dealing, likelihood
from paiju.heuristics.learned.beliefs.weights import blank_network, shipped_beliefs
from paiju.heuristics.policies import profile_of
from paiju.search.strategies import read_strategy
from paiju.tournaments.training.beliefs import GAIN, VIEWS, BeliefLearner

from references.doudizhu import DECK
from support import endgame, learned_games, played_record


@entry_point
def infer(rules, network, view, states, moves, beliefs):
    dealing.infer(rules, network, view, states, moves, beliefs)


@entry_point
def deal(rules, beliefs, stream, world):
    return dealing.deal(rules, beliefs, stream, world)


@entry_point
def chance_of(rules, beliefs, world, stream):
    return likelihood.chance_of(rules, beliefs, world, stream)


@entry_point
def gain_at(rules, beliefs, world, stream, slopes):
    return likelihood.add_slopes(rules, beliefs, world, stream, slopes)


def beliefs_of(view, network):
    beliefs = dealing.new_beliefs(view.game, profile_of(view.game).feature_set.beliefs, network)
    infer(view.game.rules, network, view.state, view.past.states, view.past.moves, beliefs)
    return beliefs


def dealt(view, beliefs, count):
    stream, worlds = new_stream(1), np.zeros((count, view.game.state_size), np.int64)
    return [world for world in worlds if deal(view.game.rules, beliefs, stream, world)]


def views_of(name, strategy, deals, every=1):
    for number in deals:
        game, trail = trail_of(played_record(name, strategy, number))
        for turn in range(number % every, len(trail), every):
            yield Position(game, trail[turn][0], True, as_past(trail[:turn])).hidden(), trail[turn][0]


def test_a_blank_network_deals_fairly():
    game = load_game("doudizhu")
    view = game.read_position(endgame(["A", "333", "44455"], 0))
    beliefs = beliefs_of(view, blank_network(profile_of(game).feature_set.beliefs))
    for world in game.worlds(view.state, 100):
        counts = [int(world[HAND + 1]) >> 4 * rank & 15 for rank in range(3)]
        ways = math.prod(map(math.comb, (3, 3, 2), counts))
        assert chance_of(game.rules, beliefs, world, new_stream(0)) == pytest.approx(ways / math.comb(8, 3))


def test_worlds_come_as_often_as_their_chances_say():
    game = load_game("doudizhu")
    view = game.read_position(endgame([DECK[-3:], "3345", "4556"], 0))
    beliefs, stream = beliefs_of(view, shipped_beliefs(game)), new_stream(2)
    found = Counter(world.tobytes() for world in dealt(view, beliefs, 20_000))
    chances = {
        world.tobytes(): np.mean([chance_of(game.rules, beliefs, world, stream) for _ in range(200)])
        for world in game.worlds(view.state, 100)
    }
    assert found.keys() <= chances.keys() and sum(chances.values()) == pytest.approx(1, abs=0.02)
    assert sum(abs(found[world] / 20_000 - chance) for world, chance in chances.items()) < 0.05


@pytest.mark.parametrize("name", learned_games())
def test_every_world_fits_the_view_even_after_random_play(name):
    worlds = 0
    for view, truth in views_of(name, "random", range(3), every=3):
        game, beliefs = view.game, beliefs_of(view, shipped_beliefs(view.game))
        # Mahjong builds its hands in its own way, which gives a world no chance to be weighed by.
        assert name.startswith("mahjong") or chance_of(game.rules, beliefs, truth, new_stream(0)) > 0
        for world in dealt(view, beliefs, 3):
            worlds += 1
            assert np.array_equal(game.observe(world, view.seat), view.state)
            assert name != "shengji" or fits_clues(world)
            sizes = [
                [len(game.scenery.hand(each, seat)) for seat in range(game.seats)] for each in (world, truth)
            ]
            assert sizes[0] == sizes[1]
    assert worlds > 50


@pytest.mark.parametrize("name", learned_games())
def test_the_shipped_beliefs_find_the_true_hands_likelier_than_a_fair_deal(name):
    gains = []
    for view, truth in views_of(name, "net", range(12), every=5):
        beliefs = beliefs_of(view, shipped_beliefs(view.game))
        slopes = aligned_zeros(*beliefs.factors.shape)
        gains.append(gain_at(view.game.rules, beliefs, truth, new_stream(0), slopes))
    assert np.mean(gains) > 0.3


def test_a_second_of_training_learns_something():
    game = load_game("doudizhu")
    learner = BeliefLearner(game, read_strategy(game, "net").method(game).evaluator, 64, 0, None)
    for games in learner.steps(4000):
        if games == 3008:
            learner.tally[:] = 0
    assert learner.tally[GAIN] / learner.tally[VIEWS] > 0.3


def test_the_card_games_weights_are_within_25_megabytes_and_mahjong_adds_at_most_10_and_guandan_5():
    folder = weights.shipped_path(load_game("doudizhu")).parent
    total, mahjong, guandan = (
        sum(path.stat().st_size for path in folder.rglob(name))
        for name in ("*.npz", "mahjong*.npz", "guandan.npz")
    )
    assert total - mahjong - guandan < 25_000_000 and mahjong < 10_000_000 and guandan < 5_000_000
