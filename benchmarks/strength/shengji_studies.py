"""The studies of the Shengji baselines, as tables and plots.

python benchmarks/strength/shengji_studies.py FOLDER
"""

import csv
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

import paiju

SEED = 2026
DEALS = 100_000
BOT = "teammate_aware"
THRESHOLDS = (0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 24, 28, 32, 40)
LENGTH_WEIGHTS = (0.5, 1.0, 1.5, 2.0, 3.0)
TABLES = {"seat 0 banks": {}, "the declarer banks": {"banker": "declarer"}}

Estimate = tuple[float, float, float]
"""A mean, and the ends of its 95% interval."""


def win_rate(strategy: str, rival: str, deals: int, options: dict[str, str]) -> Estimate:
    event = paiju.tournament("shengji", [strategy, rival], options=options, deals=deals, seed=SEED)
    row = next(row for row in event.standings if row.strategy == strategy)
    return row.win_rate, *row.win_rate_ci


def written(estimate: Sequence[float], form: str = "{:.1%}") -> str:
    return "{} ({} to {})".format(*map(form.format, estimate))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print()


def new_plot(**labels: str) -> Axes:
    axes = Figure(figsize=(6, 3.5), layout="constrained").subplots()
    axes.set(**labels)
    return axes


def draw(axes: Axes, places: Sequence[object], estimates: Sequence[Estimate], **style: str) -> None:
    means = [mean for mean, _, _ in estimates]
    errors = [[mean - low for mean, low, _ in estimates], [high - mean for mean, _, high in estimates]]
    axes.errorbar(places, means, errors, marker="o", markersize=4, capsize=3, **style)


def partner_study(folder: Path) -> None:
    rows, gaps = [], {}
    for name, options in (("default", {}), ("`simple`", {"preset": "simple"})):
        for deals in (100, DEALS):
            rate = win_rate(BOT, "always_beat", deals, options)
            # One side wins each game, so the other rate and the gap follow from this one.
            other = 1 - rate[0], 1 - rate[2], 1 - rate[1]
            gap = gaps[f"{2 * deals:,} games\n{name.strip('`')}"] = tuple(100 * (2 * end - 1) for end in rate)
            rows.append(
                (name, f"{deals:,}", f"{2 * deals:,}", written(rate), written(other), written(gap, "{:+.1f}"))
            )
    print_table(("rules", "deals", "games", f"`{BOT}`", "`always_beat`", "gap, points"), rows)
    axes = new_plot(ylabel="gap in win rate, points", title=f"{BOT} against always_beat, 95% intervals")
    draw(axes, list(gaps), list(gaps.values()), linestyle="none")
    axes.axhline(15, color="grey", linestyle=":", label="the claim")
    axes.legend()
    axes.figure.savefig(folder / "shengji-partner.png", dpi=110)


def parameter_study(folder: Path, name: str, values: Sequence[float]) -> None:
    axes = new_plot(xlabel=name, ylabel="win rate against the default", title=f"{BOT}, 95% intervals")
    curves = [
        [win_rate(f"{BOT}:{name}={value}", BOT, DEALS, options) for value in values]
        for options in TABLES.values()
    ]
    for label, curve in zip(TABLES, curves, strict=True):
        draw(axes, values, curve, label=label)
    axes.axhline(0.5, color="grey", linestyle=":")
    axes.legend()
    axes.figure.savefig(folder / f"shengji-{name.replace('_', '-')}.png", dpi=110)
    rows = [
        (value, *(written(point, "{:.2%}") for point in points))
        for value, *points in zip(values, *curves, strict=True)
    ]
    print_table((f"`{name}`", *TABLES), rows)


def batch_report(folder: Path) -> None:
    axes, rows = (
        new_plot(xlabel="attackers' points", ylabel="deals of 500", title="Each bot in all four seats"),
        [],
    )
    for bot in ("always_beat", BOT, "rule"):
        with tempfile.TemporaryDirectory() as out:
            event = paiju.tournament("shengji", [bot, bot], deals=500, seed=SEED, out=out)
            # Both lineups play the same game here, so one row of each deal is kept.
            games = csv.DictReader(Path(out, "games.csv").read_text().splitlines())
            points = [int(game["points"]) for game in games if game["lineup"] == "0"]
        wins = written((event.first_side_win_rate, *event.first_side_win_rate_ci))
        rows.append((f"`{bot}`", wins, written((event.mean_points, *event.mean_points_ci), "{:.1f}")))
        axes.hist(points, bins=range(0, max(points) + 21, 20), histtype="step", linewidth=1.5, label=bot)
    axes.axvline(80, color="grey", linestyle=":")
    axes.legend()
    axes.figure.savefig(folder / "shengji-points.png", dpi=110)
    print_table(("all four seats", "the banker's side wins", "attackers' mean points"), rows)


def main() -> None:
    folder = Path(sys.argv[1])
    partner_study(folder)
    parameter_study(folder, "declare_threshold", THRESHOLDS)
    parameter_study(folder, "w_length", LENGTH_WEIGHTS)
    batch_report(folder)


if __name__ == "__main__":
    main()
