"""The share of random three-handed Dou Dizhu positions whose winner is proved within a budget."""

import argparse
import random
import statistics

from scipy.stats import binomtest

import paiju

DECK = "3456789TJQKA2" * 4 + "BR"
NODES = 15_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs=3, default=(12, 12, 12))
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    rng, solutions = random.Random(args.seed), []
    for _ in range(args.positions):
        cards = rng.sample(DECK, sum(args.cards))
        hands = ["".join(cards.pop() for _ in range(count)) for count in args.cards]
        solutions.append(paiju.solve("doudizhu", hands=hands, verdict_only=True, nodes=NODES))
    test = binomtest(sum(each.wins is not None for each in solutions), len(solutions))
    share = "{:.1%} ({:.1%} to {:.1%})".format(test.statistic, *test.proportion_ci(method="wilson"))
    nodes, seconds = (
        statistics.median(each.nodes for each in solutions),
        statistics.fmean(each.seconds for each in solutions),
    )
    print("| cards | positions | proved | median nodes | mean seconds |\n|---|---|---|---|---|")
    print(
        f"| {'-'.join(map(str, args.cards))} | {len(solutions):,} | {share} | {nodes:,.0f} | {seconds:.2f} |"
    )


if __name__ == "__main__":
    main()
