"""Printing, as plain text, so that a user's words are never markup."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from rich.cells import cell_len

from paiju.tournaments.reports.tables import Table

Lines = Iterator[str]

_EMPTY: tuple[object, ...] = (None, "", [], {})


def show(result: Any, as_json: bool, for_people: Callable[[Any], Iterable[str]]) -> None:
    if as_json:
        print(json.dumps(result, default=asdict), flush=True)
    else:
        print("\n".join(for_people(result)), flush=True)


@contextmanager
def progress_bar(unit: str = "deals") -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, from the first report on, so that it does not hide the compile notice."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = unit, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
    task = bar.add_task("", start=False)

    def report(done: int, total: int) -> None:
        if not bar.live.is_started and sys.stderr.isatty():
            bar.start_task(task)
            bar.start()
        bar.update(task, completed=done, total=total)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def aligned(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> Lines:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield (indent + "  ".join(padded)).rstrip()


def block(table: Table) -> Lines:
    if table:
        yield from aligned(list(map(str, table[0])), table[1:])
        yield ""


def joined(items: Iterable[object]) -> str:
    return ", ".join(str(item) or "-" for item in items)


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return " ".join(f"{name}×{count}" for name, count in value.items())
    return joined(value) if isinstance(value, list) else "-" if value is None else value


def _records(rows: Sequence[dict[str, Any]]) -> Lines:
    names = [
        name
        for name in dict.fromkeys(name for row in rows for name in row)
        if any(row.get(name) not in _EMPTY for row in rows)
    ]
    return aligned(
        [name.replace("_", " ") for name in names], ([_cell(row.get(name)) for name in names] for row in rows)
    )


def facts(fields: dict[str, Any]) -> Lines:
    """Lists of objects come last, as tables."""
    known = {name: value for name, value in fields.items() if value not in _EMPTY}
    listed = [name for name, value in known.items() if isinstance(value, list) and isinstance(value[0], dict)]
    width = max(map(len, fields))
    yield from (
        f"{name.replace('_', ' '):{width}}  {_cell(value)}"
        for name, value in known.items()
        if name not in listed
    )
    for name in listed:
        yield from ("", *_records(known[name]))


def line_of(moves: Sequence[str], seats: Sequence[int]) -> str:
    return ", ".join(f"[{seat}] {move}" for seat, move in zip(seats, moves, strict=True))
