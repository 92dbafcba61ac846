"""What a tuning run leaves behind: a parameter file that works as a strategy, and a plot."""

import tempfile
from dataclasses import asdict, replace
from pathlib import Path

from paiju.games.errors import InputError
from paiju.games.files import PathLike, cannot_write, user_path
from paiju.tournaments.folder import claim_folder
from paiju.tournaments.tuning import Plan, Tuning

_PANEL_INCHES = 4.4, 3.4
_PANELS_ACROSS = 3


def claim_parameter_file(out: PathLike) -> Path:
    """Where the parameters will go: `out` if it names a JSON file, or else inside the folder `out`."""
    path = user_path(out)
    if path.suffix.lower() != ".json":
        path = claim_folder(out) / "parameters.json"
    try:
        for taken in (path, _plot_path(path)):
            if taken.exists():
                raise InputError(f"{taken} exists already. Choose a new name, so that nothing is lost.")
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise cannot_write(out, error) from None
    return path


def save_tuning(plan: Plan, tuning: Tuning, path: Path) -> Tuning:
    """Write the files. An interrupted run gets no plot, because loading the plotter takes a second."""
    if tuning.best is None:
        return tuning
    evidence = {
        name: value for name, value in asdict(tuning).items() if name not in ("parameter_file", "plot")
    }
    notes = {"tuning": {"options": plan.game.options, **evidence}}
    plan.start.with_parameters(tuning.best).save(plan.game, path, notes)
    if tuning.interrupted:
        return replace(tuning, parameter_file=str(path))
    _plot(plan, tuning, _plot_path(path))
    return replace(tuning, parameter_file=str(path), plot=str(_plot_path(path)))


def _plot_path(parameter_file: Path) -> Path:
    return parameter_file.with_suffix(".png")


def _plot(plan: Plan, tuning: Tuning, path: Path) -> None:
    """One panel for each parameter, with the others at their best values."""
    from matplotlib.figure import Figure

    best = tuning.best or {}
    across = min(len(best), _PANELS_ACROSS)
    down = -(-len(best) // across)
    width, height = _PANEL_INCHES
    figure = Figure(figsize=(width * max(across, 1.5), height * down + 0.5), layout="constrained")
    for number, name in enumerate(best, start=1):
        axes = figure.add_subplot(down, across, number)
        curve = [
            (trial.parameters[name], trial.value, *(trial.value_ci or (trial.value, trial.value)))
            for trial in tuning.grid
            if trial.value is not None and {**trial.parameters, name: best[name]} == best
        ]
        settings, values, lows, highs = zip(*curve, strict=True)
        axes.plot(settings, values, marker="o")
        axes.fill_between(settings, lows, highs, alpha=0.2, label="95% interval")
        axes.axvline(tuning.start[name], color="grey", linestyle=":", label="start")
        axes.plot(best[name], values[settings.index(best[name])], "r*", markersize=14, label="best")
        axes.set(xlabel=name, ylabel=tuning.metric.replace("_", " "))
    figure.axes[0].legend(fontsize="small")
    title = f"{plan.game.spec.name}: {plan.start.design.name}, {tuning.deals:,} deals at each point"
    if tuning.gain_ci is not None:
        low, high = tuning.gain_ci
        title += (
            f"\ngain on {tuning.confirm_deals:,} fresh deals: {tuning.gain:+.4f} ({low:+.4f} to {high:+.4f})"
        )
    figure.suptitle(title)
    try:
        figure.savefig(path, dpi=110)
    except OSError as error:
        raise cannot_write(path, error) from None
