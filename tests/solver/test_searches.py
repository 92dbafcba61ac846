"""Proof numbers and several jobs change the work, and never the answer."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime import limit as limits
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.limit import Limit
from paiju.heuristics.learned.quantised import quantise
from paiju.solver import proof_cost, searcher, transposition
from paiju.solver.hooks import WIN
from paiju.solver.solver import Solver
from paiju.tournaments.training.proof_cost import ProofCostLearner

from references.doudizhu import DECK
from support import random_hands

HARD = ["33566778999TTTQKKKA2", "344555778JJJQA22R", "34466889TJQQKAA2B"]


def endings(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        hands = random_hands(rng, rng.choice([(9, 9, 9), (12, 12), (11, 7, 7)]), DECK)
        yield load_game("doudizhu").read_open_position({"hands": hands, "turn": rng.randrange(len(hands))})


@pytest.mark.parametrize("table_mb", [4, 0], ids=["roomy table", "two-entry table"])
def test_proof_numbers_give_the_values_of_the_plain_search(table_mb):
    work, values = set(), []
    for start in endings(0, 40):
        guided, plain = Solver(start, Limit(300_000), table_mb), Solver(start, Limit(), 4, guided=False)
        if (value := guided.value(start.state)) is not None:
            assert value == plain.value(start.state)
            values.append(value)
        work.add(guided.limit.spent == plain.limit.spent)
    assert False in work and len(values) > 20 and len(set(values)) > 2


@pytest.mark.parametrize("guided", [True, False])
def test_several_jobs_give_the_values_of_one(guided, monkeypatch):
    monkeypatch.setattr(searcher, "_NODES_ALONE", 0)
    helped = 0
    for start in endings(1, 30):
        many = Solver(start, Limit(), 1, guided, jobs=3)
        assert many.value(start.state) == Solver(start, Limit(), 1, guided).value(start.state)
        helped += len(many._searcher._jobs) > 1
    assert helped > 10


def test_one_job_repeats_exactly_however_the_clock_slices_its_work(monkeypatch):
    counts = set()
    for seconds in (0, 1):
        monkeypatch.setattr(limits, "_SLICE_SECONDS", seconds)
        monkeypatch.setattr(limits, "_FIRST_SLICE", 1 if seconds else 1 << 12)
        found = paiju.solve("doudizhu", hands=HARD, verdict_only=True)
        counts.add((found.wins, found.nodes, *found.line))
    assert len(counts) == 1 and found.nodes > searcher._FIRST_ROWS * searcher._NODES_PER_ROW


def test_several_jobs_keep_to_the_budget():
    found = paiju.solve("doudizhu", hands=HARD, nodes=100_000, jobs=2)
    assert (found.wins, found.nodes) == (None, 100_000)


@entry_point
def _churn(table: transposition.Table, start: int, steps: int) -> tuple[int, int]:
    """Keys share words, so half of one with half of another is a key too. Its bounds are its own."""
    hits = wrong = 0
    for step in range(start, start + steps):
        number = (step * step >> 3) & 7
        key = (1 + (number & 1), 1 + (number & 2), 1 + (number & 4)), 0
        lower, upper = transposition.bounds_of(table, key)
        hits += lower != transposition.LOWEST
        wrong += lower != transposition.LOWEST and (lower != number or upper != -number)
        transposition.set_bounds(table, key, number, -number, 1)
    return hits, wrong


def test_threads_that_fight_over_two_rows_read_no_torn_entry():
    table = transposition.new_table(3, 0)
    _churn(table, 0, 1)
    with ThreadPoolExecutor(3) as threads:
        hits, wrong = np.sum(
            [*threads.map(lambda start: _churn(table, start, 2_000_000), (0, 5, 11))], axis=0
        )
    assert hits > 1000 and wrong == 0


@entry_point
def _odds_of_yes(rules: AnyRules, estimator: proof_cost.Estimator, state: State) -> float:
    return proof_cost.estimate(rules, estimator, state)[0]


def test_the_proof_cost_network_learns_to_name_the_winner():
    game = load_game("doudizhu")
    model, starts = proof_cost.model_of(game), list(endings(2, 150))
    wins = [Solver(start, Limit(), 1).reaches(start.state, WIN) for start in starts]

    def share_right(network):
        estimator = proof_cost.new_estimator(model)._replace(network=quantise(network))
        said = [_odds_of_yes(start.game.rules, estimator, start.state) > 0 for start in starts]
        return np.mean(np.equal(said, wins))

    learner = ProofCostLearner(game, model, 128, 0, None)
    untrained = share_right(learner.network)
    list(learner.steps(20_000, 0.01))
    assert untrained + 0.1 < share_right(learner.network) < share_right(proof_cost.load_network(model))


def test_a_proved_loss_needs_no_search_of_the_moves_that_are_no_better():
    hands = ["33556779TJJQQQR", "3667899TKA222", "3444589TQKA2B"]
    start = load_game("doudizhu").read_open_position({"hands": hands})
    solver = Solver(start, Limit())
    assert solver.reaches(start.state, WIN) is False
    found = paiju.solve("doudizhu", hands=hands, nodes=solver.limit.spent + 100)
    assert (found.wins, found.exact, found.undecided_moves) == (False, True, [])
