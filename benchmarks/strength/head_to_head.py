"""A strategy here against the same in another install, such as the last release, from both sides."""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict

import numpy as np

import paiju

ANSWER = "--answer"
MOST_TURNS = 1000


def timed_move(record: paiju.Record, strategy: str, deal: int) -> tuple[str, float]:
    seed, started = deal * MOST_TURNS + len(record.turns), time.process_time()
    return paiju.choose_move(record, strategy=strategy, seed=seed), time.process_time() - started


def answer() -> None:
    """The other install's end. Each line has a record, and gets a move."""
    for line in sys.stdin:
        stored, strategy, deal = json.loads(line)
        print(json.dumps(timed_move(paiju.Record.from_dict(stored), strategy, deal)), flush=True)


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
    other = subprocess.Popen(
        [args.python, "-I", __file__, ANSWER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )

    def wins(deal: int, side: int) -> bool:
        record = paiju.Record(args.game, options=options, seed=args.seed, deal=deal)
        while record.to_act is not None:
            if is_ours := sides[record.to_act] == side:
                move, spent = timed_move(record, args.strategy, deal)
            else:
                print(json.dumps([record.to_dict(), args.strategy, deal]), file=other.stdin, flush=True)
                move, spent = json.loads(other.stdout.readline())
            seconds[is_ours].append(spent)
            record.play(move)
        return record.payoffs[side] > 0

    with other:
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
    answer() if sys.argv[1:] == [ANSWER] else main()
