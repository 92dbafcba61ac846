"""Whether the chances of `analyse` come true, in games where every seat makes its first choice."""

import argparse

import joblib
import numpy as np
from matplotlib.figure import Figure

import paiju
from paiju.games.record import current_position

BINS = 10
RESAMPLES = 1000
LEAST_CHANCE = 0.001
WINS, HOLDS, BOMBS = "win", "holds", "holds a bomb"


def forecasts_of(args: argparse.Namespace, deal: int) -> dict[str, list[tuple[int, float, bool]]]:
    """By subject: the deal, each chance that was given, and whether it came true."""
    options = dict(rule.split("=") for rule in args.rule)
    record = paiju.Record(args.game, options=options, seed=args.seed, deal=deal)
    said, found = [], {WINS: [], HOLDS: [], BOMBS: []}
    while (seat := record.to_act) is not None:
        if len(moves := record.legal_moves()) == 1:
            record.play(moves[0])
            continue
        result, truth = paiju.analyse(record, nodes=args.nodes, seed=deal, jobs=1), current_position(record)
        for holding in result.holdings:
            tests = truth.game.insights.holdings(truth.hidden().state, holding.seat, truth.state[None])
            for name, chance in holding.chances.items():
                found[HOLDS].append((deal, chance, tests[name][0]))
                if "bomb" in name:
                    found[BOMBS].append(found[HOLDS][-1])
        said.append((seat, result.moves[0].win_probability))
        record.play(result.moves[0].move)
    return found | {WINS: [(deal, chance, (record.payoffs or [])[seat] > 0) for seat, chance in said]}


def summary(forecasts: list[tuple[int, float, bool]]) -> str:
    """The mean gap in ten bins between the chance given and the share that came true, and the log loss."""
    _, chances, came = np.array(forecasts).T
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    gaps = [abs(chances[bins == number].mean() - came[bins == number].mean()) for number in np.unique(bins)]
    loss = -np.log(np.where(came, chances, 1 - chances).clip(LEAST_CHANCE)).mean()
    return f"{len(chances):,} | {100 * np.mean(gaps):.1f} | {loss:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--plot")
    args = parser.parse_args()
    forecasts_of(args, args.deals)
    games = joblib.Parallel(args.jobs)(joblib.delayed(forecasts_of)(args, deal) for deal in range(args.deals))
    print("| chance | forecasts | mean error, points | log loss |\n|---|---|---|---|")
    for subject in (WINS, HOLDS, BOMBS):
        if forecasts := [forecast for game in games for forecast in game[subject]]:
            print(f"| {subject} | {summary(forecasts)} |")
    deals, chances, won = np.array([forecast for game in games for forecast in game[WINS]]).T
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    # Decisions of one game share their result, so intervals come from resampling whole games.
    draws = np.random.default_rng(0).poisson(size=(RESAMPLES, args.deals))[:, deals.astype(int)]
    rows = []
    print("\n| chance given | decisions | mean given | won |\n|---|---|---|---|")
    for number in range(BINS):
        inside = bins == number
        low, high = np.quantile(draws[:, inside] @ won[inside] / draws[:, inside].sum(axis=1), (0.025, 0.975))
        rows.append((chances[inside].mean(), won[inside].mean(), low, high))
        figures = "{:.1%} | {:.1%} ({:.1%} to {:.1%})".format(*rows[-1])
        print(f"| {number / BINS:.0%} to {(number + 1) / BINS:.0%} | {inside.sum():,} | {figures} |")
    given, rates, lows, highs = np.array(rows).T
    errors = (chances - won) ** 2
    low, high = np.quantile(draws @ errors / draws.sum(axis=1), (0.025, 0.975))
    print(
        f"\nBrier score: {errors.mean():.3f} ({low:.3f} to {high:.3f}); the base rate's is {won.var():.3f}."
    )
    if args.plot:
        figure = Figure(figsize=(4.2, 4), layout="constrained")
        axes = figure.subplots()
        axes.plot((0, 1), (0, 1), color="grey", linestyle=":")
        axes.errorbar(given, rates, (rates - lows, highs - rates), marker="o", markersize=4)
        axes.set(xlabel="chance given by analyse", ylabel="share won", xlim=(0, 1), ylim=(0, 1))
        figure.savefig(args.plot, dpi=110)


if __name__ == "__main__":
    main()
