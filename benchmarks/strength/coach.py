"""How many mistakes get a reason, and whether accuracy puts strategies in their order.

python benchmarks/strength/coach.py doudizhu --deals 10
"""

import argparse

import numpy as np
from matches import with_interval

import paiju

STRATEGIES = "random", "rule", "net", "best:nodes=1000000"


def reviewed(game: str, strategy: str, deal: int, args: argparse.Namespace) -> paiju.Review:
    """One seat of a game that the strategy plays against itself."""
    record = paiju.Record(game, seed=args.seed, deal=deal)
    while record.to_act is not None:
        record.play(paiju.choose_move(record, strategy=strategy, seed=deal * 1000 + len(record.turns)))
    seat = deal % len(record.payoffs)
    return paiju.review(record, seat=seat, nodes=args.nodes, seed=1, jobs=1, post_mortem_nodes=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--strategies", nargs="+", default=STRATEGIES)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=2030)
    args = parser.parse_args()
    print("| game | strategy | deals | accuracy | mistakes | with a reason |\n|---|---|---|---|---|---|")
    for game in args.games:
        for strategy in args.strategies:
            reviews = [reviewed(game, strategy, deal, args) for deal in range(args.deals)]
            decisions = (decision for review in reviews for decision in review.decisions)
            told = [bool(each.reasons) for each in decisions if each.verdict in ("mistake", "blunder")]
            accuracy = with_interval(np.array([review.accuracy for review in reviews if review.decisions]))
            print(
                f"| `{game}` | `{strategy}` | {args.deals} | {accuracy} | {len(told)} | {sum(told)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
