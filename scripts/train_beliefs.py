"""Train a game's beliefs on the play of its shipped evaluator, and put them in the package.

python scripts/train_beliefs.py doudizhu --games 400000
"""

import argparse
import time

from paiju.games.catalog import load_game
from paiju.heuristics.learned.beliefs import weights
from paiju.search.strategies import read_strategy
from paiju.tournaments.training.beliefs import GAIN, VIEWS, BeliefLearner

REPORTS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--width", type=int, default=128)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", help="a game with the same features, whose beliefs to start from")
    args = parser.parse_args()
    game = load_game(args.game)
    evaluator = read_strategy(game, "net").method(game).evaluator
    assert evaluator is not None
    start = weights.shipped_beliefs(load_game(args.start)) if args.start else None
    learner = BeliefLearner(game, evaluator, args.width, args.seed, start)
    started, reports = time.perf_counter(), 1
    for games in learner.steps(args.games):
        if games * REPORTS >= reports * args.games:
            tally, seconds = learner.tally, time.perf_counter() - started
            gain = tally[GAIN] / tally[VIEWS]
            print(f"{games:,} games, {seconds:.0f} s: {gain:.3f} nats better than a fair deal", flush=True)
            weights.save_beliefs(weights.shipped_path(args.game), game, learner.network, games)
            tally[:], reports = 0, reports + 1


if __name__ == "__main__":
    main()
