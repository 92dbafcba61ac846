"""Whether the chances of `analyse` come true.

A share of the decisions is analysed, and there the first choice is played. `net` makes the other moves.
"""

import argparse
import random
from collections import defaultdict

import joblib
import numpy as np
from matplotlib.figure import Figure
from other_install import ask, chances

import paiju
from paiju.games.record import current_position

BINS = 10
RESAMPLES = 1000
LEAST_CHANCE = 0.001
WINS, HOLDS, BOMBS = "win", "holds", "holds a bomb"

Forecast = tuple[int, float, float, bool]
"""The deal, the chance given here, that given by the other install, and whether it came true."""


def forecasts_of(args: argparse.Namespace, deal: int) -> dict[str, list[Forecast]]:
    options = dict(rule.split("=") for rule in args.rule)
    record = paiju.Record(args.game, options=options, seed=args.seed, deal=deal)
    said, found, draws = [], defaultdict(list), random.Random(deal)
    while (seat := record.to_act) is not None:
        if draws.random() >= args.share or len(record.legal_moves()) == 1:
            record.play(paiju.choose_move(record, strategy="net"))
            continue
        terms, truth = {"nodes": args.nodes, "seed": deal}, current_position(record)
        view = truth.hidden().state
        wins, holdings, risks = ours = chances(record, **terms)
        their_wins, their_holdings, _ = ask(args.beside, chances, record, **terms) if args.beside else ours
        for (other, given), (_, theirs) in zip(holdings, their_holdings, strict=True):
            tests = truth.game.insights.holdings(view, other, truth.state[None])
            for name, chance in given.items():
                found[HOLDS].append((deal, chance, theirs.get(name, np.nan), tests[name][0]))
                if "bomb" in name:
                    found[BOMBS].append(found[HOLDS][-1])
        move = next(iter(wins))
        for text, events in risks.items():
            tests = truth.game.insights.events(
                view, truth.game.notation.read_move(view, text), truth.state[None]
            )
            for name, chance in events.items():
                found[name.replace("_", " ")].append((deal, chance, np.nan, tests[name][0]))
        said.append((seat, wins[move], their_wins.get(move, np.nan)))
        record.play(move)
    return found | {WINS: [(deal, *given, record.payoffs[seat] > 0) for seat, *given in said]}


def bins_of(given: np.ndarray) -> np.ndarray:
    return np.minimum((given * BINS).astype(int), BINS - 1)


def resampled_means(deals: np.ndarray, values: np.ndarray) -> tuple[float, float]:
    """A 95% interval. Forecasts of one game share their result, so whole games are resampled."""
    sums, counts = (np.bincount(deals.astype(int), each) for each in (values, None))
    draws = np.random.default_rng(0).poisson(size=(RESAMPLES, len(sums)))
    return np.quantile(draws @ sums / np.maximum(draws @ counts, 1), (0.025, 0.975))


def summary(forecasts: list[Forecast], beside: bool) -> str:
    """The gaps in ten bins between the chance given and the share that came true, and the log loss."""
    deals, given, theirs, came = np.array(forecasts).T
    bins, counts = np.unique(bins_of(given), return_counts=True)
    gaps = [100 * abs((given - came)[bins_of(given) == number].mean()) for number in bins]
    loss, their_loss = (
        -np.log(np.where(came, each, 1 - each).clip(LEAST_CHANCE)) for each in (given, theirs)
    )
    cells = [
        f"{len(given):,}",
        f"{np.average(gaps, weights=counts):.1f}",
        f"{np.mean(gaps):.1f}",
        f"{loss.mean():.3f}",
    ]
    if beside and (both := ~np.isnan(theirs)).any():
        gains = (their_loss - loss)[both]
        cells.append("{:.3f} ({:.3f} to {:.3f})".format(gains.mean(), *resampled_means(deals[both], gains)))
    return " | ".join(cells)


def plot(forecasts: dict[str, list[Forecast]], path: str) -> None:
    figure = Figure(figsize=(3.4 * len(forecasts), 3.5), layout="constrained")
    for axes, (subject, rows) in zip(figure.subplots(1, len(forecasts)), forecasts.items(), strict=True):
        deals, given, _, came = np.array(rows).T
        insides = [bins_of(given) == number for number in np.unique(bins_of(given))]
        points = [
            (given[each].mean(), came[each].mean(), *resampled_means(deals[each], came[each]))
            for each in insides
        ]
        means, rates, lows, highs = np.array(points).T
        axes.plot((0, 1), (0, 1), color="grey", linestyle=":")
        axes.plot(means, rates, marker="o", markersize=4)
        axes.vlines(means, lows, highs)
        axes.set(
            title=subject, xlabel="chance given", ylabel="share that came true", xlim=(0, 1), ylim=(0, 1)
        )
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--share", type=float, default=1)
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--nodes", type=int)
    parser.add_argument(
        "--beside", metavar="PYTHON", help="another install, which analyses the same positions"
    )
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--plot")
    args = parser.parse_args()
    games = joblib.Parallel(args.jobs)(joblib.delayed(forecasts_of)(args, deal) for deal in range(args.deals))
    subjects = dict.fromkeys([WINS, HOLDS, BOMBS, *(name for game in games for name in game)])
    by_subject = {name: [row for game in games for row in game.get(name, ())] for name in subjects}
    forecasts = {subject: rows for subject, rows in by_subject.items() if rows}
    columns = ["game", "chance", "forecasts", "error", "error, bins alike", "log loss"]
    columns += ["below the other's by"] * bool(args.beside)
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for subject, rows in forecasts.items():
        print(f"| `{args.game}` | {subject} | {summary(rows, bool(args.beside))} |")
    if args.plot:
        plot(forecasts, args.plot)


if __name__ == "__main__":
    main()
