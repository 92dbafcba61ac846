"""Whether ratings and the sequential test keep their promises when they count the score.

As in `calibration.py`, samples are drawn from a pool of real deals, whose own share of points is the truth.
"""

import numpy as np
from calibration import SEED, Pool, elo, print_header, print_row

from paiju.games.catalog import load_game
from paiju.tournaments.stats.cells import GAMES, TABLE, WINS, points_as_games
from paiju.tournaments.stats.ratings import ratings
from paiju.tournaments.stats.sprt import FAILED, PASSED, Hypotheses, Scores, SequentialTest
from paiju.tournaments.stats.tally import Tally

POOL, SAMPLES, SIZES = 10_000, 1000, (100, 1000)
TESTS, WIDTHS = 400, (30, 100)
CARELESS = "rule:decay=0.6,greed=0,danger=0"
PAIRS = [("doudizhu", "tuned"), ("mahjong-mcr", CARELESS), ("mahjong-wuhan", CARELESS)]


def coverage(pool: Pool, truth: float, deals: int, rng: np.random.Generator) -> float:
    covered = 0
    for _ in range(SAMPLES):
        tally = Tally(pool.cells.shape[1:3])
        tally.add(pool.cells[rng.integers(POOL, size=deals)])
        points = points_as_games(tally.groups[:, :TABLE, pool.rivals :], 1)
        low, high = ratings(points, tally.deals_with_games[:TABLE, pool.rivals :])[0].interval
        covered += low <= truth / 2 <= high
    return covered / SAMPLES


def wrong_answers(
    pool: Pool, scores: Scores, bounds: Hypotheses, wrong: str, rng: np.random.Generator
) -> tuple[float, float]:
    errors = deals = 0
    for _ in range(TESTS):
        test = SequentialTest(bounds, "ab", len(pool.schedule.lineups), scores)
        while test.state.accepted is None:
            deals += test.take(pool.pair[rng.integers(POOL, size=500)])
        errors += test.state.accepted == wrong
    return errors / TESTS, deals / TESTS


def main() -> None:
    rng = np.random.default_rng(SEED)
    print_header(
        "pair",
        *(f"covered at {deals:,} deals" for deals in SIZES),
        *(f"{width} Elo: wrongly passed, wrongly failed, mean deals" for width in WIDTHS),
    )
    for game, strategy in PAIRS:
        pool, scores = (
            Pool(game, {}, strategy, "rule", deals=POOL),
            Scores(1, load_game(game).scoring.forfeit),
        )
        points = points_as_games(pool.pair.sum(axis=0), 1)
        truth = elo(points[WINS] / points[GAMES])
        cells = [f"{coverage(pool, truth, deals, rng):.1%}" for deals in SIZES]
        for width in WIDTHS:
            passed, deals = wrong_answers(pool, scores, Hypotheses(truth, truth + width), PASSED, rng)
            failed, more = wrong_answers(pool, scores, Hypotheses(truth - width, truth), FAILED, rng)
            cells.append(f"{passed:.1%}, {failed:.1%}, {(deals + more) / 2:,.0f}")
        print_row(pool.name, *cells)


if __name__ == "__main__":
    main()
