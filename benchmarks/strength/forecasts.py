"""Whether the chances of `analyse` come true, in games where every seat makes its first choice."""

import argparse

import joblib
import numpy as np
from matplotlib.figure import Figure

import paiju

BINS = 10
RESAMPLES = 1000


def forecasts_of(args: argparse.Namespace, deal: int) -> list[tuple[int, float, bool]]:
    """For each decision with a choice: the deal, the chance given, and whether the seat's side won."""
    record, said = paiju.Record(args.game, seed=args.seed, deal=deal), []
    while (seat := record.to_act) is not None:
        if len(moves := record.legal_moves()) == 1:
            record.play(moves[0])
            continue
        best = paiju.analyse(record, nodes=args.nodes, seed=deal, jobs=1).moves[0]
        said.append((seat, best.win_probability))
        record.play(best.move)
    return [(deal, chance, (record.payoffs or [])[seat] > 0) for seat, chance in said]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--plot")
    args = parser.parse_args()
    forecasts_of(args, args.deals)
    games = joblib.Parallel(args.jobs)(joblib.delayed(forecasts_of)(args, deal) for deal in range(args.deals))
    deals, chances, won = np.array([forecast for game in games for forecast in game]).T
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    # Decisions of one game share their result, so intervals come from resampling whole games.
    draws = np.random.default_rng(0).poisson(size=(RESAMPLES, args.deals))[:, deals.astype(int)]
    rows = []
    print("| chance given | decisions | mean given | won |\n|---|---|---|---|")
    for number in range(BINS):
        inside = bins == number
        low, high = np.quantile(draws[:, inside] @ won[inside] / draws[:, inside].sum(axis=1), (0.025, 0.975))
        rows.append((chances[inside].mean(), won[inside].mean(), low, high))
        figures = "{:.1%} | {:.1%} ({:.1%} to {:.1%})".format(*rows[-1])
        print(f"| {number / BINS:.0%} to {(number + 1) / BINS:.0%} | {inside.sum():,} | {figures} |")
    given, rates, lows, highs = np.array(rows).T
    errors = (chances - won) ** 2
    low, high = np.quantile(draws @ errors / draws.sum(axis=1), (0.025, 0.975))
    print(f"\nMean error over the bins: {100 * np.abs(given - rates).mean():.1f} points.")
    print(f"Brier score: {errors.mean():.3f} ({low:.3f} to {high:.3f}); the base rate's is {won.var():.3f}.")
    if args.plot:
        figure = Figure(figsize=(4.2, 4), layout="constrained")
        axes = figure.subplots()
        axes.plot((0, 1), (0, 1), color="grey", linestyle=":")
        axes.errorbar(given, rates, (rates - lows, highs - rates), marker="o", markersize=4)
        axes.set(xlabel="chance given by analyse", ylabel="share won", xlim=(0, 1), ylim=(0, 1))
        figure.savefig(args.plot, dpi=110)


if __name__ == "__main__":
    main()
