"""The reports' plots. Entrants appear by their numbers in the standings, so that any name fits."""

import base64
import io
import math
from collections.abc import Callable, Sequence
from dataclasses import astuple
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.figure import Figure

from paiju.games.text.messages import _, in_words, term
from paiju.tournaments.director import Director
from paiju.tournaments.reports.fonts import choose_fonts, family_for, legible
from paiju.tournaments.stats.cells import METRICS, OVERALL, TABLE
from paiju.tournaments.stats.sprt import FAILED, PASSED, SequentialTest
from paiju.tournaments.stats.tally import estimate
from paiju.tournaments.summary import Tournament
from paiju.tournaments.training.curve import CurvePoint
from paiju.tournaments.tuning.plan import Tuning
from paiju.tournaments.tuning.searches import GRID

Drawing = Callable[..., None]

_INCHES = 7.5, 3.6
_PANEL_INCHES = 3.2, 2.4
_PANELS_ACROSS = 3
_MOST_LINES = 10
_MOST_PLAIN_GRAPH = 8
_NODE_SIZE = 500
_FEWEST_DEALS = 5


def as_png(draw: Drawing, *args: Any) -> bytes:
    figure, image = Figure(figsize=_INCHES, layout="constrained"), io.BytesIO()
    draw(figure, *args)
    choose_fonts(figure)
    figure.savefig(image, format="png", dpi=110, metadata={"Software": None})
    return image.getvalue()


def as_address(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def graph(figure: Figure, result: Tournament) -> None:
    numbers = {row.strategy: number for number, row in enumerate(result.standings, start=1)}
    beats = nx.DiGraph(result.beats)
    beats.add_nodes_from(numbers)
    if len(numbers) > _MOST_PLAIN_GRAPH and nx.is_directed_acyclic_graph(beats):
        beats = nx.transitive_reduction(beats)
    places = {
        name: (depth, len(tier) / 2 - place)
        for depth, tier in enumerate(result.tiers)
        for place, name in enumerate(tier)
    }
    width, height = _INCHES
    figure.set_size_inches(
        max(width, len(result.tiers) / 2), max(height / 2, max(map(len, result.tiers)) / 2)
    )
    axes = figure.subplots()
    style = {"node_size": _NODE_SIZE, "node_color": "#cfe3f5", "connectionstyle": "arc3,rad=0.15"}
    nx.draw_networkx(beats, places, ax=axes, labels=numbers, edge_color="#555555", **style)
    reach = max(map(len, result.tiers)) / 2
    axes.set(ylim=(-reach, reach + 1))
    axes.set_axis_off()


def convergence(figure: Figure, result: Tournament, director: Director) -> None:
    axes, names = figure.subplots(), director.conditions.roster.names
    snapshots = [snapshot for snapshot in director.snapshots if snapshot[0] >= _FEWEST_DEALS]
    snapshots.append((director.tally.deals, director.tally.moments[:TABLE, OVERALL]))
    for number, row in enumerate(result.standings[:_MOST_LINES], start=1):
        entrant, column = names.index(row.strategy), METRICS[result.judged_by]
        course = [(deals, estimate(moments[entrant], column)) for deals, moments in snapshots]
        if points := [(deals, rate.mean, *rate.interval) for deals, rate in course if rate.interval]:
            deals, rates, lows, highs = zip(*points, strict=True)
            (line,) = axes.plot(deals, rates, marker=".", markevery=[-1], label=str(number))
            axes.fill_between(deals, lows, highs, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(
        xscale="log",
        xlabel=legible(term("deals")),
        ylabel=legible(_("{metric} so far", metric=in_words(result.judged_by))),
    )
    if axes.lines:
        figure.legend(loc="outside right upper")


def likelihood(figure: Figure, test: SequentialTest) -> None:
    axes = figure.subplots()
    axes.plot(*zip(*test.path, strict=True))
    for bound, name in zip(test.state.bounds, (FAILED, PASSED), strict=True):
        axes.axhline(bound, color="grey", linestyle=":")
        axes.annotate(name, (0, bound), xytext=(2, 2), textcoords="offset points")
    axes.set(xlabel=legible(term("deals")), ylabel=legible(_("log-likelihood ratio")))


def _values(tuning: Tuning) -> Any:
    return np.array([trial.value for trial in tuning.trials], float)


def progress(figure: Figure, tuning: Tuning) -> None:
    axes, values = figure.subplots(), _values(tuning)
    axes.plot(values, ".", alpha=0.4, label=legible(term("trial")))
    rounds = np.array([trial.round for trial in tuning.trials])
    if rounds.any():
        sizes = np.bincount(rounds)
        axes.plot(
            sizes.cumsum() - sizes / 2,
            np.bincount(rounds, values) / sizes,
            label=legible(_("generation's mean")),
        )
    else:
        axes.plot(np.fmax.accumulate(values), label=legible(_("best so far")))
    axes.set(xlabel=legible(term("trial")), ylabel=legible(in_words(tuning.metric)))
    axes.legend()


def parameters(figure: Figure, tuning: Tuning) -> None:
    """A panel for each. Of a grid, a line joins the trials that have the others at their best values."""
    best, values = tuning.best or {}, _values(tuning)
    across = min(len(best), _PANELS_ACROSS)
    down, (width, height) = math.ceil(len(best) / across), _PANEL_INCHES
    figure.set_size_inches(width * max(across, 2), height * down + 0.5)
    for number, name in enumerate(best, start=1):
        axes = figure.add_subplot(down, across, number)
        tried = [trial.parameters[name] for trial in tuning.trials]
        axes.scatter(tried, values, s=8, c=range(len(tried)), cmap="Blues", vmin=-len(tried) / 2)
        if tuning.method == GRID:
            _draw_slice(axes, tuning, name)
        axes.axvline(tuning.start[name], color="grey", linestyle=":", label=legible(term("start", "tuning")))
        axes.axvline(best[name], color="red", linewidth=1, label=legible(term("tuned", "tuning")))
        axes.set(xlabel=name if family_for(name) else legible(_("parameter {number}", number=number)))
    figure.supylabel(legible(in_words(tuning.metric)), fontsize="medium")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)


def _draw_slice(axes: Any, tuning: Tuning, name: str) -> None:
    best = tuning.best or {}
    curve = [
        (trial.parameters[name], trial.value, *trial.value_ci)
        for trial in tuning.trials
        if trial.value_ci and {**trial.parameters, name: best[name]} == best
    ]
    if curve:
        settings, values, lows, highs = zip(*curve, strict=True)
        axes.plot(settings, values, marker="o")
        axes.fill_between(settings, lows, highs, alpha=0.2, label=legible(_("95% interval")))


def learning_curve(figure: Figure, curve: Sequence[CurvePoint]) -> None:
    strength, foresight = figure.subplots(1, 2)
    games, rates, lows, highs, _scores, player, critic = zip(*map(astuple, curve), strict=True)
    strength.plot(games, rates, marker=".")
    strength.fill_between(games, lows, highs, alpha=0.2)
    strength.set(
        xscale="log", xlabel=legible(term("games", "count")), ylabel=legible(_("win rate against rule"))
    )
    foresight.plot(games, player, marker=".", label=legible(term("player", "training")))
    foresight.plot(games, critic, marker=".", label=legible(_("critic, which sees all hands")))
    foresight.set(
        xscale="log", xlabel=legible(term("games", "count")), ylabel=legible(_("Brier score in self-play"))
    )
    foresight.legend()
