"""The folder of a file's verdicts. They are kept by position, so the file may be corrected or extended."""

import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from paiju.tournaments.solving.questions import Answer, Budget, Question, SolvedPosition
from paiju.tournaments.storage.csv_text import csv_file
from paiju.tournaments.storage.folder import RunFolder
from paiju.tournaments.storage.journal import Journal

KIND, VERSION = "verdicts", 1

_FOUND = {field.name for field in fields(SolvedPosition)} - {"number", "name", "game", "expected"}
_FIRST_COLUMNS = ("number", "name", "game")
_MIDDLE_COLUMNS = ("seat", "faced", "wins", "expected", "exact", "score", "points")
_LIST_COLUMNS = ("winning_moves", "undecided_moves", "line")
_BETWEEN_ITEMS = " / "

_Key = tuple[str, Budget | None]
"""Without a budget for an answer that no larger one would change."""


def verdicts_as_csv(positions: Sequence[SolvedPosition]) -> bytes:
    header = (*_FIRST_COLUMNS, "hands", *_MIDDLE_COLUMNS, *_LIST_COLUMNS, "nodes")
    rows = (
        (
            *(getattr(each, name) for name in _FIRST_COLUMNS),
            _BETWEEN_ITEMS.join(hands_of(each)),
            *(getattr(each, name) for name in _MIDDLE_COLUMNS),
            *(_BETWEEN_ITEMS.join(getattr(each, name)) for name in _LIST_COLUMNS),
            each.nodes,
        )
        for each in positions
    )
    return csv_file([header, *rows])


def hands_of(solved: SolvedPosition) -> list[str]:
    return [hand or "-" for hand in solved.position["hands"]]


def _read_entry(entry: Any) -> tuple[_Key, Answer]:
    if entry["found"].keys() != _FOUND:
        raise TypeError
    spent = entry["ran_out_of"]
    budget = spent and Budget(spent["nodes"] or math.inf, spent["seconds"] or math.inf, spent["table_mb"])
    return (str(entry["key"]), budget), Answer(entry["found"], bool(budget))


class VerdictFolder:
    def __init__(self, folder: RunFolder) -> None:
        self._folder, self._journal = folder, Journal(folder.path / f"{KIND}.jsonl")
        self.csv = folder.path / f"{KIND}.csv"
        folder.checksums.check(self.csv)
        self._kept = dict(self._journal.read_objects(_read_entry, lambda _entry: True))
        self._journal.check_rest_of_objects(_read_entry)

    def find(self, question: Question) -> Answer | None:
        return self._kept.get((question.key, question.budget)) or self._kept.get((question.key, None))

    def add(self, question: Question, given: Answer) -> None:
        budget = {
            name: None if most == math.inf else most for name, most in question.budget._asdict().items()
        }
        entry = {"key": question.key, "ran_out_of": budget if given.ran_out else None, "found": given.found}
        self._journal.add_objects([entry])

    def finish(self, positions: Sequence[SolvedPosition], counts: dict[str, Any]) -> None:
        self._folder.checksums.write(self.csv, verdicts_as_csv(positions))
        self._folder.write_summary(counts)
