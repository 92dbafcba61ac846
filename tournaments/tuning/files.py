"""A tuning run's folder: its trials as they come, its last match, and the file that works as a strategy."""

import itertools
import json
import math
import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from paiju.games.text.files import PathLike, check_unused, user_path
from paiju.games.text.messages import _, counted
from paiju.tournaments.director import Director
from paiju.tournaments.event import REPORT_FILE
from paiju.tournaments.reports.tables import trial_cells, trials_export
from paiju.tournaments.storage.csv_text import csv_file, csv_rows
from paiju.tournaments.storage.folder import RunFolder, TakenError
from paiju.tournaments.storage.journal import Journal
from paiju.tournaments.tuning.plan import Plan, Trial, Tuning
from paiju.tournaments.tuning.searches import MAX_TRIALS

KIND, VERSION = "tuning", 1
FOLDER_SUFFIX = ".tuning"

_KEPT_ELSEWHERE = ("trials", "match", "parameter_file", "plot", "report")
_NOT_IN_SUMMARY = ("format", "version", "written_by", "folder", "weights")
_TABLE_FILE, _PLOT_FILE = "trials.csv", "parameters.png"


@contextmanager
def open_folder(out: PathLike, plan: Plan) -> Iterator["TuningFolder"]:
    """`out` is a folder; or the parameter file `NAME.json`, with the folder `NAME.tuning` beside it."""
    path = user_path(out)
    is_file = path.suffix.lower() == ".json"
    place, parameter_file = (
        (path.with_suffix(FOLDER_SUFFIX), path) if is_file else (path, path / "parameters.json")
    )
    if is_file and not os.path.lexists(place / f"{KIND}.json"):
        if os.path.lexists(path):
            raise TakenError(
                _("{path} exists already. Choose a new name, so that nothing is lost.", path=path)
            )
        check_unused(path)
    with RunFolder(
        place, KIND, VERSION, plan.describe(), plan.conditions.defaults(plan.start, plan.opponent)
    ) as folder:
        if folder.refusal:
            raise folder.refusal
        if type(done := (folder.stored.get("result") or {}).get("trials", 0)) is not int:
            raise folder.summary_changed()
        if done > plan.method.trials:
            raise TakenError(
                _(
                    "{path} has {trials} already. Ask for at least as many, or choose a new name.",
                    path=place,
                    trials=counted(done, "trial"),
                )
            )
        yield TuningFolder(folder, parameter_file, plan)


class TuningFolder:
    def __init__(self, folder: RunFolder, parameter_file: Path, plan: Plan) -> None:
        self._folder, self._parameter_file, self._plan = folder, parameter_file, plan
        self._journal = Journal(folder.path / "trials.jsonl")
        self._trials = list(self._journal.read_objects(self._as_trial, lambda _trial: True))
        self._journal.check_rest_of_objects(self._as_trial)
        keep = _("To keep your changes, rename it. Then run the same command again.")
        folder.checksums.check(parameter_file, self._are_best_values, keep)
        folder.checksums.check(folder.path / _TABLE_FILE, self._are_trials)
        for name in (_PLOT_FILE, REPORT_FILE):
            folder.checksums.check(folder.path / name)

    def _as_trial(self, entry: Any) -> Trial:
        trial = Trial(**entry)
        low, high = entry["value_ci"] or (entry["value"],) * 2
        self._plan.start.with_parameters(trial.parameters)
        numbers = [*trial.parameters.values(), *([] if trial.value is None else [trial.value, low, high])]
        if not (
            list(trial.parameters) == [axis.name for axis in self._plan.axes]
            and all(type(number) in (int, float) and math.isfinite(number) for number in numbers)
            and all(type(count) is int and count >= 0 for count in (trial.round, trial.forfeits))
            and trial.round < MAX_TRIALS
            and (trial.error is None or (isinstance(trial.error, str) and trial.error))
        ):
            raise TypeError
        return replace(trial, value_ci=(low, high)) if trial.value_ci else trial

    def _are_best_values(self, data: bytes) -> bool:
        """Whether a parameter file says just what the summary does."""
        content, stored = json.loads(data), self._folder.stored
        start, result = stored["settings"]["start"], stored["result"]
        written = {
            **{name: content[name] for name in _NOT_IN_SUMMARY if name in content},
            **start,
            "game": stored["settings"]["game"],
            "parameters": start["parameters"] | result["best"],
            "tuning": {"options": stored["settings"]["options"], **result},
        }
        return bool(content == written)

    def _are_trials(self, data: bytes) -> bool:
        """Whether each row of a table is a stored trial."""
        rows = {csv_rows([trial_cells(trial)]) for trial in self._trials}
        header, *lines = data.splitlines(keepends=True)
        has_header = header.removeprefix(BOM_UTF8).startswith(b"trial,round,") and header.endswith(
            b",forfeits\n"
        )
        cells = [line.partition(b",") for line in lines]
        return has_header and all(
            first == b"%d" % place and rest in rows for place, (first, _comma, rest) in enumerate(cells)
        )

    def stored_trials(self, is_right: Callable[[Trial], bool]) -> list[Trial]:
        """`is_right` is asked only if there are no checksums to go by."""
        for place, trial in enumerate(() if self._journal.has_checksums else self._trials):
            if not is_right(trial):
                raise self._journal.changed(len(self._trials) - place)
        self._journal.add(b"")
        return self._trials

    def add(self, trial: Trial) -> None:
        self._journal.add_objects([asdict(trial)])

    def match_folders(self) -> Iterator[Path]:
        later = (f"match-{number}" for number in itertools.count(2))
        return (self._folder.path / name for name in itertools.chain(["match"], later))

    def write_up(self, tuning: Tuning, director: Director | None) -> Tuning:
        """An interrupted run gets no plots, and never replaces the values of a finished one."""
        if tuning.best is None or (tuning.interrupted and (self._folder.path / REPORT_FILE).exists()):
            return tuning
        game, place, checksums = self._plan.conditions.game, self._folder.path, self._folder.checksums
        stats = {name: value for name, value in vars(tuning).items() if name not in _KEPT_ELSEWHERE}
        stats |= {"trials": len(tuning.trials)}
        notes = {"tuning": {"options": game.options, **stats}}
        with checksums.replacing(self._parameter_file):
            self._plan.start.with_parameters(tuning.best).save(game, self._parameter_file, notes)
        self._folder.write_summary(stats)
        checksums.write(place / _TABLE_FILE, csv_file(trials_export(tuning)))
        tuning = replace(tuning, parameter_file=str(self._parameter_file))
        if tuning.interrupted or director is None:
            return tuning
        from paiju.tournaments.reports import pages, plots

        checksums.write(place / _PLOT_FILE, plot := plots.as_png(plots.parameters, tuning))
        checksums.write(place / REPORT_FILE, pages.tuning_page(tuning, director, plot))
        return replace(tuning, plot=str(place / _PLOT_FILE), report=str(place / REPORT_FILE))
