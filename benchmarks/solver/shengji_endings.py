"""How many Shengji endings the solver proves, by the cards in each hand.

    python benchmarks/solver/shengji_endings.py [--endings 200] [--cards 4 12] [--plot FILE]

An ending is the start of a trick in a game of `rule` against itself. Proved means all that
`paiju solve` gives: the verdict on every move, and the attackers' exact points.
"""

import argparse
import itertools
import statistics
from collections.abc import Iterator

from matplotlib.figure import Figure
from scipy.stats import binomtest

import paiju

NODES = 10_000_000
SEED = 2026


def endings(cards: int) -> Iterator[paiju.Record]:
    """Deals in which no trick starts with just this many cards are passed over."""
    for deal in itertools.count():
        record = paiju.Record("shengji", seed=SEED, deal=deal)
        while record.to_act is not None:
            view = record.view
            if view["decision"] == "play" and not view["plays"] and len(view["hand"].split()) == cards:
                yield record
                break
            record.play(paiju.choose_move(record, strategy="rule"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=int, default=200)
    parser.add_argument("--cards", type=int, nargs=2, default=(4, 12))
    parser.add_argument("--plot")
    args = parser.parse_args()
    sizes = range(args.cards[0], args.cards[1] + 1)
    shares: dict[str, list[float]] = {"every move and the points": [], "who wins": []}
    print("| cards | proved in full | who wins | median nodes | median seconds |\n|---|---|---|---|---|")
    for cards in sizes:
        results = [
            paiju.solve(record, nodes=NODES) for record in itertools.islice(endings(cards), args.endings)
        ]
        counts = (
            sum(each.exact and each.points is not None for each in results),
            sum(each.wins is not None for each in results),
        )
        cells = []
        for curve, count in zip(shares.values(), counts, strict=True):
            low, high = binomtest(count, len(results)).proportion_ci(method="wilson")
            curve.append(count / len(results))
            cells.append(f"{curve[-1]:.1%} ({low:.1%} to {high:.1%})")
        nodes, seconds = (
            statistics.median(getattr(each, name) for each in results) for name in ("nodes", "seconds")
        )
        print(f"| {cards} | {' | '.join(cells)} | {nodes:,.0f} | {seconds:.3f} |", flush=True)
    if args.plot:
        figure = Figure(figsize=(6, 3.5), layout="constrained")
        axes = figure.subplots()
        for label, curve in shares.items():
            axes.plot(sizes, curve, marker="o", label=label)
        axes.set(xlabel="cards in each hand", ylabel=f"share proved in {NODES:,} nodes", ylim=(0, 1.03))
        axes.legend()
        figure.savefig(args.plot, dpi=110)


if __name__ == "__main__":
    main()
