"""A tuning run's folder: its trials as they come, its last match, and the file that works as a strategy."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from paiju.games.text.files import PathLike, user_path, write_whole
from paiju.games.text.plurals import counted
from paiju.tournaments.director import Director
from paiju.tournaments.event import REPORT_FILE
from paiju.tournaments.reports.tables import trials_export
from paiju.tournaments.storage.folder import RunFolder, TakenError
from paiju.tournaments.storage.journal import Journal
from paiju.tournaments.storage.rows import csv_file
from paiju.tournaments.tuning.plan import Plan, Trial, Tuning

KIND, VERSION = "tuning", 1
FOLDER_SUFFIX = ".tuning"

_KEPT_ELSEWHERE = ("trials", "match", "parameter_file", "plot", "report")


@contextmanager
def open_folder(out: PathLike, plan: Plan) -> Iterator["TuningFolder"]:
    """`out` is a folder; or the parameter file `NAME.json`, with the folder `NAME.tuning` beside it."""
    path = user_path(out)
    is_file = path.suffix.lower() == ".json"
    place, parameter_file = (
        (path.with_suffix(FOLDER_SUFFIX), path) if is_file else (path, path / "parameters.json")
    )
    if is_file and path.exists() and not (place / f"{KIND}.json").exists():
        raise TakenError(f"{path} exists already. Choose a new name, so that nothing is lost.")
    with RunFolder(
        place, KIND, VERSION, plan.describe(), plan.conditions.defaults(plan.start, plan.opponent)
    ) as folder:
        if (done := (folder.stored.get("result") or {}).get("trials", 0)) > plan.method.trials:
            raise TakenError(
                f"{place} has {counted(done, 'trial')} already. "
                "Ask for at least as many, or choose a new name."
            )
        yield TuningFolder(folder, parameter_file, plan)


class TuningFolder:
    def __init__(self, folder: RunFolder, parameter_file: Path, plan: Plan) -> None:
        self._folder, self._parameter_file, self._plan = folder, parameter_file, plan
        self._trials = Journal(folder.path / "trials.jsonl")

    def stored_trials(self) -> list[Trial]:
        try:
            trials = [Trial(**entry) for entry in self._trials.read_objects(lambda _: True)]
        except TypeError:
            raise self._trials.changed() from None
        return [
            replace(trial, value_ci=(trial.value_ci[0], trial.value_ci[1])) if trial.value_ci else trial
            for trial in trials
        ]

    def add(self, trial: Trial) -> None:
        self._trials.add_objects([asdict(trial)])

    def match_folders(self) -> Iterator[Path]:
        later = (f"match-{number}" for number in itertools.count(2))
        return (self._folder.path / name for name in itertools.chain(["match"], later))

    def write_up(self, tuning: Tuning, director: Director | None) -> Tuning:
        """An interrupted run gets no plots, and never replaces the values of a finished one."""
        if tuning.best is None or (tuning.interrupted and (self._folder.path / REPORT_FILE).exists()):
            return tuning
        game, place = self._plan.conditions.game, self._folder.path
        stats = {name: value for name, value in vars(tuning).items() if name not in _KEPT_ELSEWHERE}
        stats |= {"trials": len(tuning.trials)}
        notes = {"tuning": {"options": game.options, **stats}}
        self._plan.start.with_parameters(tuning.best).save(game, self._parameter_file, notes)
        self._folder.write_summary(stats)
        write_whole(place / "trials.csv", csv_file(trials_export(tuning)))
        tuning = replace(tuning, parameter_file=str(self._parameter_file))
        if tuning.interrupted or director is None:
            return tuning
        from paiju.tournaments.reports import pages, plots

        write_whole(place / "parameters.png", plot := plots.as_png(plots.parameters, tuning))
        pages.write_tuning_page(place / REPORT_FILE, tuning, director, plot)
        return replace(tuning, plot=str(place / "parameters.png"), report=str(place / REPORT_FILE))
