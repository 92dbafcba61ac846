"""Whether the statistics keep their promises, and what playing each deal from every side saves.

Each pair plays a large pool of real deals. Samples are drawn from the pool, whose own mean is then the truth.
"""

import itertools
import math
from pathlib import Path
from threading import Event

import joblib
import numpy as np

from paiju.games.catalog import load_game
from paiju.search.intervals import NORMAL_QUANTILE
from paiju.tournaments.inputs.entrants import read_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.loop import PAYOFF, SIDE, WON
from paiju.tournaments.play.results import Results
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.play.schedule import Schedule, from_every_side
from paiju.tournaments.stats.cells import GAMES, HALVES, OVERALL, SCORE, TABLE, WINS, CellCounter, first_rival
from paiju.tournaments.stats.ratings import ELO_PER_LOGIT, ratings
from paiju.tournaments.stats.sprt import FAILED, PASSED, Hypotheses, SequentialTest
from paiju.tournaments.stats.tally import Tally

SEED, POOL = 2026, 100_000
SAMPLES, SIZES = 3000, (30, 100, 1000)
TESTS, WIDTHS = 1000, (10, 50)
NO_BIDDING = {"bidding": "none"}
PAIRS = [
    ("doudizhu", NO_BIDDING, "rule:straight_damage=0", "rule"),
    ("doudizhu", {}, "tuned", "rule"),
    ("doudizhu", NO_BIDDING, "rule", "random"),
    ("shengji", {}, "tuned", "rule"),
    ("shengji", {}, "teammate_aware", "always_beat"),
]


class Pool:
    def __init__(self, game: str, options: dict, *strategies: str, deals: int = POOL) -> None:
        table, never = load_game(game, options), Event()
        conditions = Conditions(table, read_roster(table, strategies, Path(), never), SEED)
        self.schedule = Schedule(from_every_side(table, conditions.roster, [(0, 1)]), 0, deals)
        with Runner(2, None, never) as runner:
            self.results = Results.joined(list(runner.play(conditions, self.schedule)))
        self.cells = CellCounter(conditions, self.schedule).cells(self.results)
        self.rivals = first_rival(conditions)
        self.pair = self.cells[:, 0, self.rivals + 1]
        self.name = f"{game}{', no bidding' * bool(options)}: `{strategies[0]}` against `{strategies[1]}`"


def elo(share: float) -> float:
    return ELO_PER_LOGIT * math.log(share / (1 - share))


def coverage(pool: Pool, deals: int, rng: np.random.Generator) -> list[float]:
    totals, pair = pool.cells[:, 0, OVERALL].sum(axis=0), pool.pair.sum(axis=0)
    truths = totals[WINS] / totals[GAMES], totals[SCORE] / totals[GAMES], elo(pair[WINS] / pair[GAMES]) / 2
    covered = []
    for _ in range(SAMPLES):
        tally = Tally(pool.cells.shape[1:3])
        tally.add(pool.cells[rng.integers(POOL, size=deals)])
        rated = ratings(tally.groups[:, :TABLE, pool.rivals :], tally.deals_with_games[:TABLE, pool.rivals :])
        estimates = tally.mean(0, OVERALL, WINS), tally.mean(0, OVERALL, SCORE), rated[0]
        covered.append(
            [e.interval[0] <= truth <= e.interval[1] for e, truth in zip(estimates, truths, strict=True)]
        )
    return np.mean(covered, axis=0).tolist()


def wrong_answers(pool: Pool, width: float, wrong: str, rng: np.random.Generator) -> tuple[float, float]:
    """With the truth at one bound: how often the other is accepted, and the mean number of deals."""
    per_deal = sum(len(lineup.counted) for lineup in pool.schedule.lineups)
    truth = elo(0.5 + (pool.pair[:, WINS] - pool.pair[:, GAMES] / 2).mean() / (HALVES * per_deal))
    bounds = Hypotheses(truth, truth + width) if wrong == PASSED else Hypotheses(truth - width, truth)
    errors = deals = 0
    for _ in range(TESTS):
        test = SequentialTest(bounds, "ab", per_deal)
        while test.state.accepted is None:
            deals += test.take(pool.pair[rng.integers(POOL, size=1000)])
        errors += test.state.accepted == wrong
    return errors / TESTS, deals / TESTS


def deals_needed(pool: Pool) -> list[str]:
    """For a win rate to within a point. An independent deal has one game, and sides go in turn."""
    outcomes, lineups = pool.results.outcomes, pool.schedule.lineups
    wins, scores = [], []
    for number, lineup in enumerate(lineups):
        games, seat = outcomes[number :: len(lineups)], lineup.counted[0]
        sign, own_side = (1, -1)[lineup.players[seat]], games[:, SIDE] == games[:, SIDE, seat, None]
        wins.append(sign * (games[:, WON, seat] - 0.5) * (games[:, SIDE, 0] >= 0))
        scores.append(sign * (games[:, PAYOFF] * own_side).sum(axis=1))
    per_variance = (NORMAL_QUANTILE / 0.01) ** 2
    independent, duplicate = (
        np.var(wins, axis=1).mean() * per_variance,
        np.mean(wins, axis=0).var() * per_variance,
    )
    for_score = np.var(scores, axis=1).mean() / np.mean(scores, axis=0).var()
    ratios = independent / duplicate, independent / duplicate / len(lineups), for_score / len(lineups)
    return [f"{independent:,.0f}", f"{duplicate:,.0f}", *(f"{ratio:.1f}" for ratio in ratios)]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")


def main() -> None:
    pools, rng = [Pool(*pair) for pair in PAIRS], np.random.default_rng(SEED)
    print_header(
        "pair", "independent deals", "duplicate deals", "ratio", "ratio in games", "for the mean score"
    )
    for pool in pools:
        print_row(pool.name, *deals_needed(pool))
    with joblib.Parallel(2) as parallel:
        print_header("pair", *(f"{deals:,} deals" for deals in SIZES))
        for pool in pools:
            shares = parallel(joblib.delayed(coverage)(pool, deals, *rng.spawn(1)) for deals in SIZES)
            print_row(pool.name, *(", ".join(f"{100 * share:.1f}" for share in each) for each in shares))
        print_header("pair", "Elo between the bounds", "wrongly passed", "wrongly failed", "mean deals")
        for width, pool in itertools.product(WIDTHS, pools):
            tasks = (
                joblib.delayed(wrong_answers)(pool, width, wrong, *rng.spawn(1)) for wrong in (PASSED, FAILED)
            )
            (passed, deals), (failed, more) = parallel(tasks)
            print_row(pool.name, width, f"{passed:.1%}", f"{failed:.1%}", f"{(deals + more) / 2:,.0f}")


if __name__ == "__main__":
    main()
