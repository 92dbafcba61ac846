"""Printing, as plain text, so that a user's words are never markup."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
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
