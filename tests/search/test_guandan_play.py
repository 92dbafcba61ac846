"""What Guandan's search plays for, and the figures that it reports."""

import numpy as np
import pytest

import paiju
from paiju.games.record import current_position
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import SCORE, WIN
from paiju.heuristics.learned.features import FOR_SCORE
from paiju.search.analysis.ranking import method_for
from paiju.search.root_stats import Aim, RootStats

from support import played_record


def endings(deal):
    """The record before each of a game's last turns that has a choice."""
    record = played_record("guandan", "rule", deal, {})
    for _ in range(24):
        record.undo()
        if len(record.legal_moves()) > 1:
            yield record


def test_figures_stay_within_what_the_deal_can_still_pay():
    decided = set()
    for record in (record for deal in range(4) for record in endings(deal)):
        view, allowed = record.view, (-3, 3)
        if view["first_out"] is not None:
            has_won = view["first_out"] % 2 == view["seat"] % 2
            most = 3 - sum(view["counts"][(view["first_out"] + steps) % 4] == 0 for steps in (1, 3))
            allowed = (1, most) if has_won else (-most, -1)
            decided.add(has_won)
        for move in paiju.analyse(record, nodes=20_000).moves:
            low, high = move.expected_score_ci
            assert allowed[0] <= low <= move.expected_score <= high <= allowed[1]
            assert view["first_out"] is None or move.win_probability_ci == (has_won, has_won)
    assert decided == {False, True}


@pytest.mark.parametrize(
    ("rated", "shown"), [((3.2, 3.1), (3.0, 2.9)), ((-3.0, -3.1), (-2.9, -3.0)), ((2.5, -1.0), (2.5, -1.0))]
)
def test_ratings_past_a_bound_keep_their_gap(rated, shown):
    prior = np.zeros((2, 4))
    prior[:, WIN], prior[:, SCORE] = 0.5, rated
    stats = RootStats(2, Aim(SCORE, np.array([0, 0.25, 0]), 2, (-3, 3)), prior, 0.1)
    assert stats.levels()[:, SCORE] == pytest.approx(shown)


def test_the_weight_of_a_win_trades_levels_for_going_out_first():
    """The evaluator's own ratings are the yardstick: with the least work, the search has little else."""
    gained = given_up = 0
    for deal in range(3):
        record = paiju.Record("guandan", deal=deal)
        while record.to_act is not None and record.state["first_out"] is None:
            pure, keen = (
                paiju.choose_move(
                    record, strategy=f"best:nodes=1000,doubt=0.001,thrift=0,win_weight={weight}"
                )
                for weight in (0, 100)
            )
            if pure != keen:
                view = current_position(record).hidden()
                advice = advise(view, method_for(view).evaluator, FOR_SCORE)
                first, second = (
                    advice.ratings[advice.moves.index(view.game.notation.read_move(view.state, move))]
                    for move in (pure, keen)
                )
                gained, given_up = gained + second[WIN] - first[WIN], given_up + first[SCORE] - second[SCORE]
            record.play(pure)
    assert gained > 0 and given_up > 0


def test_at_a_first_lead_the_work_goes_to_the_moves_that_are_shown():
    hand = "2C 2D 3S 4C 6C 6D 6H 7S 8C 8D 9S 9D TS TH JD JH QS QS QD QC KH AS AD 5S 5H B R"
    moves = paiju.analyse("guandan", hand=hand, level="5", jobs=1).moves
    assert len(moves) > 100 and np.mean([move.worlds for move in moves[:5]]) >= 100
