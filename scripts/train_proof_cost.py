"""Train the network that guides a game's solver, and put it in the package.

python scripts/train_proof_cost.py doudizhu --lines 2000000
"""

import argparse
import time

from paiju.games.catalog import load_game
from paiju.solver import proof_cost
from paiju.tournaments.training.proof_cost import CHANCE_ERROR, COST_ERROR, POSITIONS, ProofCostLearner

REPORTS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--lines", type=int, required=True)
    parser.add_argument("--width", type=int, default=128)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the network in the package")
    args = parser.parse_args()
    game = load_game(args.game)
    if (model := proof_cost.model_of(game)) is None:
        parser.error(f"the solver has no network for {args.game}")
    start = proof_cost.load_network(model) if args.resume else None
    learner = ProofCostLearner(game, model, args.width, args.seed, start)
    started, reports = time.process_time(), 1
    for lines in learner.steps(args.lines, args.rate):
        if lines * REPORTS >= reports * args.lines:
            tally, seconds = learner.tally, time.process_time() - started
            chance, cost = (tally[[CHANCE_ERROR, COST_ERROR]] / tally[POSITIONS]) ** 0.5
            print(
                f"{lines:,} lines, {seconds:.0f} s: off by {chance:.4f} in chance, {cost:.3f} in log cost",
                flush=True,
            )
            proof_cost.save_network(model, learner.network)
            tally[:], reports = 0, reports + 1


if __name__ == "__main__":
    main()
