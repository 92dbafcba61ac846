"""Intervals and the sequential test, on simulated deals whose truth is known."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from scipy import optimize, special, stats

import paiju
from paiju.tournaments.stats.cells import HALVES, SCORE, WINS, points_as_games
from paiju.tournaments.stats.graph import tiers_and_cycles
from paiju.tournaments.stats.ratings import ELO_PER_LOGIT, expected_share, ratings
from paiju.tournaments.stats.sprt import Hypotheses, Scores, SequentialTest, log_likelihood, read_hypotheses
from paiju.tournaments.stats.tally import Tally


def duplicate_deals(rng, deals, shares):
    """For each share, the cells of deals that are played from both sides. The cards favour one side."""
    luck = rng.uniform(-1, 1, (deals, 1, 1)) * [1, -1] * np.minimum(shares, 1 - np.array(shares)).min()
    won = rng.random((deals, len(shares), 2)) < np.array(shares)[:, None] + luck
    stakes = 2 << rng.poisson(0.3, won.shape)
    return as_cells(stakes * (2 * won - 1))


def as_cells(scores):
    """Of deals whose games are along the last axis."""
    return np.stack([np.ones_like(scores), scores > 0, scores, abs(scores)], axis=-1).sum(axis=-2)


def covers(estimate, truth):
    return estimate.interval[0] <= truth <= estimate.interval[1]


@pytest.mark.parametrize(("deals", "share"), [(30, 0.6), (200, 0.8), (400, 0.95)])
def test_intervals_cover_the_truth_when_the_games_of_a_deal_are_linked(deals, share):
    rng, covered = np.random.default_rng(0), []
    for _ in range(1000):
        tally = Tally((2, 1))
        tally.add(duplicate_deals(rng, deals, [share, 0.5])[:, :, None].copy())
        score = (2 * share - 1) * 2 * math.exp(0.3)
        gap = tally.difference(0, 1, 0, WINS)
        covered.append(
            [
                covers(tally.mean(0, 0, WINS), share),
                covers(tally.mean(0, 0, SCORE), score),
                covers(gap, share - 0.5),
            ]
        )
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.025)


def round_robin(rng, deals, elos):
    pairs, tally = list(itertools.combinations(range(len(elos)), 2)), Tally((len(elos), len(elos)))
    played = duplicate_deals(rng, deals, [expected_share(elos[one] - elos[other]) for one, other in pairs])
    cells = np.zeros((deals, len(elos), len(elos), 4), np.int64)
    for number, (one, other) in enumerate(pairs):
        cells[:, one, other], cells[:, other, one] = (
            played[:, number],
            [2, 2, 0, 0] - played[:, number] * [0, 1, 1, -1],
        )
    tally.add(cells)
    return tally


def test_ratings_are_the_likeliest_and_their_intervals_cover():
    rng, elos = np.random.default_rng(1), [120, 10, -30, -100]
    rated = [
        ratings(tally.groups, tally.deals_with_games)
        for tally in (round_robin(rng, 150, elos) for _ in range(400))
    ]
    assert np.mean([list(map(covers, each, elos)) for each in rated]) == pytest.approx(0.95, abs=0.02)
    tally = round_robin(rng, 20_000, elos)
    wins = tally.groups[..., WINS].sum(axis=0)
    fit = optimize.minimize(
        lambda x: -(wins * special.log_expit(np.subtract.outer(x, x))).sum() / wins.sum(),
        np.zeros(4),
        tol=1e-9,
    )
    ours = [rating.mean for rating in ratings(tally.groups, tally.deals_with_games)]
    assert ours == pytest.approx((fit.x - fit.x.mean()) * ELO_PER_LOGIT, abs=0.05)


def test_a_clean_sweep_has_a_finite_and_uncertain_rating():
    tally = round_robin(np.random.default_rng(0), 50, [3000, -3000])
    low, high = ratings(tally.groups, tally.deals_with_games)[0].interval
    assert 100 < low < high - 200 < 1000


def test_for_wins_and_losses_alone_the_ratio_is_walds():
    counts = Counter({(1, 1): 60, (0, 1): 40})
    wald = 60 * math.log(0.55 / 0.5) + 40 * math.log(0.45 / 0.5)
    assert log_likelihood(counts, 0.55) - log_likelihood(counts, 0.5) == pytest.approx(wald)


@pytest.mark.parametrize(("elo", "wrong", "rate"), [(0, "H1", 0.05), (70, "H0", 0.1)])
def test_the_sequential_test_keeps_its_error_rates(elo, wrong, rate):
    rng, answers = np.random.default_rng(2), Counter()
    for _ in range(500):
        test = SequentialTest(Hypotheses(0, 70, alpha=0.05, beta=0.1), "ab", games_per_deal=2)
        test.take(HALVES * duplicate_deals(rng, 1000, [expected_share(elo)])[:, 0])
        answers[test.state.accepted] += 1
    assert stats.binomtest(answers[wrong], 500, rate, "greater").pvalue > 0.025
    assert answers[wrong] > 500 * rate / 3 and not answers[None]


def test_on_the_score_the_ratio_is_that_of_a_direct_search_over_distributions():
    counts = Counter({(0, 8): 2, (8, 8): 3, (1, 3): 11, (2, 2): 7, (0, 1): 20, (5, 6): 4})
    (won, totals), seen = np.array(list(counts)).T, np.array(list(counts.values()))

    def likeliest(share):
        sums = [np.ones(len(seen)), won - share * totals]
        return -optimize.minimize(
            lambda chances: -seen @ np.log(chances),
            seen / seen.sum(),
            bounds=[(1e-9, 1)] * len(seen),
            constraints=optimize.LinearConstraint(sums, [1, 0], [1, 0]),
            tol=1e-12,
        ).fun

    ours = log_likelihood(counts, 0.6) - log_likelihood(counts, 0.45)
    assert ours == pytest.approx(likeliest(0.6) - likeliest(0.45), abs=1e-5)


def rare_large_wins(rng, deals, share):
    """An entrant wins this share of the points, in few games that pay eight times what its losses cost."""
    won = rng.random((deals, 2)) < share / (share + 8 * (1 - share))
    return HALVES * as_cells(np.where(won, 8, -1) << rng.poisson(0.3, won.shape))


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (150, "H0")])
def test_on_the_score_the_test_keeps_its_error_rates_though_the_stronger_wins_fewer_games(elo, wrong):
    rng, answers = np.random.default_rng(4), Counter()
    for _ in range(150):
        test = SequentialTest(Hypotheses(0, 150, alpha=0.1, beta=0.1), "ab", 2, Scores(1, large_win=8))
        test.take(rare_large_wins(rng, 1000, expected_share(elo)))
        answers[test.state.accepted] += 1
    assert stats.binomtest(answers[wrong], 150, 0.1, "greater").pvalue > 0.025
    assert answers[wrong] and not answers[None]


def test_the_intervals_of_ratings_on_the_score_cover():
    rng, covered = np.random.default_rng(5), []
    for _ in range(400):
        tally, cells = Tally((2, 2)), np.zeros((400, 2, 2, 4), np.int64)
        cells[:, 0, 1] = rare_large_wins(rng, 400, expected_share(60))
        cells[:, 1, 0] = cells[:, 0, 1] * [1, 0, -1, 1]
        tally.add(cells)
        covered.append(covers(ratings(points_as_games(tally.groups, 1), tally.deals_with_games)[0], 30))
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


def test_scores_whose_squares_outgrow_64_bits_get_students_interval():
    scores, tally = np.random.default_rng(6).integers(-(10**10), 10**10, 500), Tally((1, 1))
    tally.add(as_cells(scores[:, None, None, None]))
    expected = stats.ttest_1samp(scores.astype(float), 0).confidence_interval()
    assert tally.mean(0, 0, SCORE).interval == pytest.approx(tuple(expected))


def test_the_test_stops_at_the_same_deal_however_the_deals_arrive():
    cells = HALVES * duplicate_deals(np.random.default_rng(3), 50_000, [0.52])[:, 0]
    whole, pieces = (SequentialTest(Hypotheses(), "ab", 2) for _ in range(2))
    assert whole.take(cells) == sum(map(pieces.take, np.array_split(cells, 777))) < 50_000
    assert whole.state == pieces.state


@pytest.mark.parametrize(
    ("new", "deals", "accepted"),
    [("rule:straight_damage=0", None, "H1"), ("rule", None, "H0"), ("rule", 5, None)],
)
def test_a_tournament_ends_when_its_test_does(new, deals, accepted):
    result = paiju.tournament(
        "doudizhu", [new, "rule"], options={"bidding": "none"}, sprt=(0, 5), deals=deals
    )
    assert result.sprt.accepted == accepted and result.deals < 20_000 and not result.interrupted


@pytest.mark.parametrize(
    "typed", ["-2,3", "-2 3", "[-2, 3]", "-2..3", "ELO1 = 3，elo0=-2", [-2, 3], {"elo0": -2, "elo1": 3}]
)
def test_bounds_are_read_as_people_type_them(typed):
    assert read_hypotheses(typed) == Hypotheses(-2, 3)


def test_rock_paper_and_scissors_share_a_tier():
    beats = [
        ("rock", "scissors"),
        ("scissors", "paper"),
        ("paper", "rock"),
        ("well", "rock"),
        ("paper", "straw"),
    ]
    assert tiers_and_cycles(["well", "rock", "paper", "scissors", "straw", "idle"], beats) == (
        [["well", "idle"], ["rock", "paper", "scissors"], ["straw"]],
        [["rock", "scissors", "paper"]],
    )
