"""A strategy here against the same in another install, such as the last release, from both sides."""

import argparse
from collections import defaultdict

import numpy as np
from other_install import ask, timed_move

import paiju

MOST_TURNS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other environment's Python")
    parser.add_argument("game")
    parser.add_argument("--strategy", default="best")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    options = {"bidding": "none"} if args.game.startswith("doudizhu") else {}
    sides, seconds = (0, 1, 1, 1) if options else (0, 1, 0, 1), defaultdict(list)

    def wins(deal: int, side: int) -> bool:
        record = paiju.Record(args.game, options=options, seed=args.seed, deal=deal)
        while record.to_act is not None:
            terms = {"strategy": args.strategy, "seed": deal * MOST_TURNS + len(record.turns)}
            is_ours = sides[record.to_act] == side
            move, spent = (
                timed_move(record, **terms) if is_ours else ask(args.python, timed_move, record, **terms)
            )
            seconds[is_ours].append(spent)
            record.play(move)
        return record.payoffs[side] > 0

    # A spare deal, for both to compile on.
    for side in range(2):
        wins(args.deals, side)
    seconds.clear()
    shares = np.mean([[wins(deal, side) for side in range(2)] for deal in range(args.deals)], axis=1)
    rate, margin = shares.mean(), 1.96 * shares.std(ddof=1) / np.sqrt(args.deals)
    times = " | ".join(f"{1000 * np.mean(seconds[is_ours]):.1f}" for is_ours in (True, False))
    interval = f"{rate - margin:.3f} to {rate + margin:.3f}"
    print(f"| `{args.game}` | {args.deals:,} | {rate:.3f} ({interval}) | {times} |")


if __name__ == "__main__":
    main()
