"""Fit a profile's `Blend` to games of `net` against itself, on deals that no figure is measured on."""

import argparse
import random

import numpy as np
from scipy import optimize, special

import paiju
from paiju.games.record import current_position
from paiju.games.runtime.limit import Limit
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import WIN
from paiju.heuristics.learned.features import FOR_WIN
from paiju.heuristics.policies import log_odds
from paiju.search.analysis.ranking import method_for
from paiju.search.mcts import Search

SEED, WORLDS, NODES = 7, 60, 10_000_000
# A free fit gives the search more. Its optimism is all in mid-game, so that fit errs at the first moves.
SEARCH_WEIGHT = 0.2


def estimates_of(game: str, deal: int, share: float, chance: random.Random) -> list[tuple[float, ...]]:
    """For that share of the decisions: the evaluator's estimate, the search's, and whether the seat won."""
    record, said = paiju.Record(game, seed=SEED, deal=deal), []
    while (seat := record.to_act) is not None:
        view = current_position(record).hidden()
        method = method_for(view)
        advice = advise(view, method.evaluator, FOR_WIN)
        if len(advice.moves) > 1 and chance.random() < share:
            search = Search(view, method, deal, Limit(WORLDS))
            sample, results, _ = search.workers[0].try_moves(np.array(advice.moves[:1]), WORLDS, NODES)
            if not search.is_small:
                found = np.average(results[:, 0, WIN], weights=sample.weights)
                said.append((seat, advice.ratings[0, WIN], found))
        record.play(view.game.notation.write_move(view.state, advice.moves[0]))
    return [(rated, found, record.payoffs[seat] > 0) for seat, rated, found in said]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--share", type=float, default=0.06)
    args, chance = parser.parse_args(), random.Random(1)
    rows = np.array(
        [row for deal in range(args.deals) for row in estimates_of(args.game, deal, args.share, chance)]
    )
    (rated, found), won = np.vectorize(log_odds)(rows[:, :2]).T, rows[:, 2]

    def blended(weights: np.ndarray) -> np.ndarray:
        return weights[0] * rated + SEARCH_WEIGHT * found + weights[1]

    fit = optimize.minimize(
        lambda weights: np.mean(np.logaddexp(0, (1 - 2 * won) * blended(weights))), (1, 0)
    ).x
    print(f"Blend(evaluator={fit[0]:.2f}, search={SEARCH_WEIGHT}, offset={fit[1]:.2f})")
    print(f"From {len(rows):,} decisions.")
    for name, estimate in (("evaluator", rated), ("search", found), ("blend", blended(fit))):
        errors = special.expit(estimate) - won
        print(f"{name}: Brier score {np.mean(errors**2):.3f}, mean error {100 * errors.mean():+.1f} points")


if __name__ == "__main__":
    main()
