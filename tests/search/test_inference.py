import itertools
import math
from collections import Counter

import numpy as np
import pytest

import paiju
from paiju.games import kernel
from paiju.games.climbing.core.cards import RANKS, count_of
from paiju.games.climbing.core.state import HAND
from paiju.games.climbing.doudizhu.core.state import SHOWN
from paiju.games.climbing.text.cards import read_cards
from paiju.games.game import Position
from paiju.games.past import as_past
from paiju.games.record import current_position, trail_of
from paiju.games.runtime.limit import Limit
from paiju.games.shengji.core.state import HANDS, KITTY, of_seat, put
from paiju.games.two_decks.cards import NO_CARDS
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.beliefs.weights import blank_network, shipped_beliefs
from paiju.heuristics.learned.evaluator import MERIT, WIN
from paiju.heuristics.learned.features import FOR_WIN
from paiju.heuristics.policies import profile_of
from paiju.search import inference
from paiju.search.mcts import Search
from paiju.search.root_stats import Aim, RootStats
from paiju.search.strategies import read_strategy

from references.doudizhu import ordered
from support import NO_BIDDING, OPENING, learned_card_games, played_record


def worlds_of(view, strategy, count):
    method = read_strategy(view.game, strategy).method(view.game)
    return Search(view, method, 1, Limit()).workers[0].draw(count)[0]


@pytest.mark.parametrize("name", learned_card_games())
def test_rewinding_the_true_world_gives_the_views_that_the_seats_had(name):
    steps = 0
    for deal in range(4):
        game, trail = trail_of(played_record(name, "random", deal))
        world = trail[-1][0].copy()
        past = Position(game, world, True, as_past(trail[:-1])).hidden().past
        for (state, _), public in zip(trail[-2::-1], past.states[::-1], strict=True):
            if not kernel.rewind(game.rules, world, public):
                break
            seat, steps = game.to_act(state), steps + 1
            rewound, true = game.observe(world, seat), game.observe(state, seat)
            if name == "doudizhu-erdayi":
                # Which card another peasant lost is no part of the past that a seat saw.
                rewound[SHOWN] = true[SHOWN]
            assert np.array_equal(rewound, true)
    assert steps > 150


def test_weighted_worlds_match_bayes_rule_worked_through_every_deal(monkeypatch):
    """The slow way: deal the unseen cards in every way, and replay the game in each."""
    record = played_record("doudizhu", "net", deal=3, options=NO_BIDDING)
    while sum(map(len, record.state["hands"][1:])) < 8 or record.to_act != 0:
        record.undo()
    game, trail = trail_of(record)
    view, (_, second, third) = current_position(record).hidden(), record.state["hands"]
    recall, temperature, oddness = 6, 0.05, 0.2
    shipped, blank = shipped_beliefs(game), blank_network(profile_of(game).feature_set.beliefs, 128)
    infer = inference._infer
    # The proposal is the learned one, but the prior is a fair deal, which can be counted.
    monkeypatch.setattr(
        inference,
        "_infer",
        lambda rules, _, seen, *rest: infer(rules, shipped if seen is view.state else blank, seen, *rest),
    )
    strategy = f"best:recall={recall},temperature={temperature},oddness={oddness},plainness=0,looseness=0"
    evaluator = read_strategy(game, strategy).method(game).evaluator
    turns = [turn for turn, (state, _) in enumerate(trail) if game.to_act(state) != 0][-recall:]
    exact = {}
    for hand in set(map(ordered, itertools.combinations(second + third, len(second)))):
        swap = read_cards(game.rules, "", hand) - read_cards(game.rules, "", second)
        one, two = (trail[turns[0]][0][HAND + 1 : HAND + 3] + np.array([swap, -swap])).tolist()
        ways = math.prod(math.comb(count_of(one + two, rank), count_of(one, rank)) for rank in range(RANKS))
        exact[read_cards(game.rules, "", hand)] = ways
        for turn in turns:
            state, move = trail[turn][0].copy(), trail[turn][1]
            state[HAND + 1 : HAND + 3] += swap, -swap
            advice = advise(Position(game, state, True, as_past(trail[:turn])).hidden(), evaluator, FOR_WIN)
            appeal = np.exp(advice.ratings[:, MERIT] / temperature)
            chance = (1 - oddness) * appeal[advice.moves.index(move)] / appeal.sum() + oddness / len(appeal)
            exact[read_cards(game.rules, "", hand)] *= chance
    sample = worlds_of(view, strategy, 200_000)
    found = {hand: sample.weights[sample.worlds[:, HAND + 1] == hand].sum() for hand in exact}

    def distance(one, two):
        return sum(abs(one[hand] / sum(one.values()) - two[hand] / sum(two.values())) for hand in exact) / 2

    blind = worlds_of(view, "best:recall=0", 6000).worlds[:, HAND + 1]
    assert distance(found, exact) < 0.03 < distance(Counter(blind.tolist()), exact) / 2


def test_a_high_bid_points_to_the_jokers():
    def chance_of_big_joker(**turns):
        result = paiju.analyse("doudizhu", hand="3345566789TJJQKKA", nodes=400_000, **turns)
        return result.holdings[0].chances["R"]

    # With no clue, seat 0 has it in 17 of the 37 places at a bid, and in 17 of 34 once the bottom is seen.
    assert chance_of_big_joker(bids=["pass"]) < 17 / 37 - 0.05
    assert chance_of_big_joker(bids=["3"], bottom="478", history=["4"]) > 17 / 34 + 0.05


def test_holdings_keep_to_what_is_certain():
    landlord, peasant = paiju.analyse("doudizhu", nodes=50_000, **OPENING).holdings
    assert (landlord.seat, landlord.chances["R"], landlord.chances["rocket"]) == (0, pytest.approx(1), 0)
    assert (peasant.seat, peasant.chances["R"]) == (2, 0) and "B" not in peasant.chances


def test_a_seat_that_did_not_follow_suit_is_void_and_no_banker_buries_the_jokers():
    hand = "B 2H 2S AH KH 9H 6H 5H 4H AS KS QS QS 7S TD 4D 3D JC 8C 7C 5C 3C 3S 4S 6C"
    result = paiju.analyse("shengji", hand=hand, trump="H", plays=["AS", "5D"], nodes=300_000)
    chances = {holding.seat: holding.chances for holding in result.holdings}
    assert chances[1]["no spades"] == pytest.approx(1) and chances[3]["no spades"] < 0.05
    # In a uniform deal the second small joker is in the kitty one time in ten.
    assert sum(each["B"] for each in chances.values()) > 0.96


def test_typed_turns_give_the_same_choice_as_the_record():
    record = played_record("doudizhu", "net", deal=1, options=NO_BIDDING)
    _, trail = trail_of(record)
    bottom = paiju.Record("doudizhu", deal=1).state["bottom"]
    for _ in range(len(trail) // 2):
        record.undo()
    while len(record.legal_moves()) < 3:
        record.undo()
    fields = {"hand": record.view["hand"], "bottom": bottom, "history": [turn.move for turn in record.turns]}
    typed = paiju.analyse("doudizhu", options=NO_BIDDING, nodes=100_000, **fields)
    assert typed.moves == paiju.analyse(record, nodes=100_000).moves


def test_gaps_have_honest_errors_under_weights():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(300):
        luck, weights = rng.normal(size=(200, 1, 1)), rng.exponential(size=200)
        results = luck + rng.normal(0, 0.5, (200, 2, 3)) + np.array([0, 0.2])[:, None]
        stats = RootStats(2, Aim(WIN, np.array([1.0, 0, 0])), None, 0)
        stats.add(np.arange(2), weights, results)
        gaps = stats.gaps()
        covered += abs(gaps.means[1, WIN] - 0.2) < 1.96 * gaps.errors[1, WIN]
    assert 0.91 < covered / 300 < 0.985


def test_a_banker_who_forgot_the_kitty_still_gets_many_worlds():
    game, trail = trail_of(played_record("shengji", "rule", deal=0))
    turn = max(turn for turn, (state, _) in enumerate(trail[:-12]) if game.to_act(state) == 0)
    view = Position(game, trail[turn][0], True, as_past(trail[:turn])).hidden()
    put(view.state, of_seat(HANDS, KITTY), NO_CARDS)
    weights = worlds_of(view, "best", 200).weights
    assert weights.sum() ** 2 / (weights @ weights) > 100
