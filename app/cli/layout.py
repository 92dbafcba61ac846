"""Printing, as plain text, so that a user's words are never markup. Messages are translated here."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rich.cells import cell_len

from paiju.games.text.messages import _, counted, in_words, listing, localised, term

Lines = Iterator[str]
Say = Callable[[str], str]
"""A game's `Notation.say`."""

_EMPTY: tuple[object, ...] = (None, "", [], {})


def show(result: Any, as_json: bool, for_people: Callable[[Any], Iterable[str]]) -> None:
    if as_json:
        print(json.dumps(result, default=asdict), flush=True)
    else:
        tell(*for_people(result))


def tell(*lines: str) -> None:
    print("\n".join(map(localised, lines)), flush=True)


def padded(text: str, width: int) -> str:
    """A Chinese character takes two columns."""
    return text + " " * (width - cell_len(text))


def aligned(header: Sequence[object], rows: Iterable[Sequence[object]], indent: str = "") -> Lines:
    cells = [[str(localised(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield (indent + "  ".join(map(padded, row, widths))).rstrip()


def block(table: Sequence[Sequence[object]]) -> Lines:
    if table:
        yield from aligned(table[0], table[1:])
        yield ""


def joined(items: Iterable[object]) -> str:
    return listing("-" if item == "" else item for item in items)


def _cell(value: object, say: Say) -> object:
    if isinstance(value, dict):
        return " ".join(f"{localised(say(name))}×{count}" for name, count in value.items())
    if isinstance(value, list):
        return joined(_cell(item, say) if isinstance(item, str) else item for item in value)
    if isinstance(value, bool):
        return _("True") if value else _("False")
    return "-" if value is None else say(value) if isinstance(value, str) and value else value


def _records(rows: Sequence[dict[str, Any]], say: Say) -> Lines:
    names = [
        name
        for name in dict.fromkeys(name for row in rows for name in row)
        if any(row.get(name) not in _EMPTY for row in rows)
    ]
    return aligned(
        list(map(in_words, names)), ([_cell(row.get(name), say) for name in names] for row in rows)
    )


def facts(fields: dict[str, Any], say: Say = term) -> Lines:
    """Lists of objects come last, as tables."""
    known = {name: value for name, value in fields.items() if value not in _EMPTY}
    listed = [name for name, value in known.items() if isinstance(value, list) and isinstance(value[0], dict)]
    labels = {name: localised(in_words(name)) for name in fields}
    width = max(map(cell_len, labels.values()))
    for name, value in known.items():
        if name not in listed:
            yield f"{padded(labels[name], width)}  {localised(_cell(value, say))}"
    for name in listed:
        yield from ("", *_records(known[name], say))


def line_of(moves: Sequence[str], seats: Sequence[int], say: Say = term) -> str:
    return ", ".join(f"[{seat}] {localised(say(move))}" for seat, move in zip(seats, moves, strict=True))


def work_done(nodes: int, seconds: float) -> str:
    return _("{nodes} in {seconds:.2f} s.", nodes=counted(nodes, "node"), seconds=seconds)
