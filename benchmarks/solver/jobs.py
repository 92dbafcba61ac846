"""Two jobs' time as a share of one job's, on positions that take one over a second. Needs two idle cores."""

import argparse
import itertools
import statistics

from shengji_endings import endings
from three_handed import random_puzzles

import paiju

SHORTEST_SECONDS, MOST_NODES = 1.0, 40_000_000
WHOLE_DEAL, SHENGJI_CARDS = [20, 17, 17], 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["doudizhu", "shengji"])
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    times = []
    deals, is_shengji = random_puzzles(WHOLE_DEAL, args.positions, args.seed), args.game == "shengji"
    for request in (
        itertools.islice(endings(SHENGJI_CARDS, args.seed), args.positions) if is_shengji else deals
    ):
        paiju.solve(**request | {"nodes": 100_000}, jobs=2)
        one = paiju.solve(**request | {"nodes": MOST_NODES})
        if one.nodes < MOST_NODES and one.seconds > SHORTEST_SECONDS:
            two = paiju.solve(**request | {"nodes": 10 * MOST_NODES}, jobs=2)
            if (two.wins, two.points) != (one.wins, one.points):
                raise SystemExit(f"The verdicts on {request['hands']} differ.")
            times.append((one.seconds, two.seconds))
    alone, together = map(sum, zip(*times, strict=True))
    shares = [two / one for one, two in times]
    spread = f"{statistics.median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})"
    print("| positions | seconds, 1 job | 2 jobs | share in all | median share |\n|---|---|---|---|---|")
    print(f"| {len(times)} | {alone:.1f} | {together:.1f} | {together / alone:.2f} | {spread} |")


if __name__ == "__main__":
    main()
