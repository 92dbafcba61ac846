"""Deals from a file: a table as spreadsheets save it, or JSON."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError, quote
from paiju.games.files import (
    check_format,
    decode,
    encode,
    format_marks,
    parse_object,
    read_bytes,
    write_object,
)
from paiju.games.game import Game
from paiju.games.values import plain_name, read_name, tidy

FORMAT, VERSION = "paiju-deals", 1
MAX_DEALS = 100_000
MAX_BYTES = 64_000_000

Deal = dict[str, Any]
Entries = Iterator[tuple[str, object]]
"""Where each deal is in the file, and its fields."""

_DELIMITERS = "\t;,|"
_WIDE_MARKS = str.maketrans("，；“”", ',;""')
_REMARKS = ("", "deal", "board", "id", "no", "number", "name", "note", "notes", "comment")
_HAND = re.compile(r"(?:hand|seat)_?(\d)")
_OTHER_FORMATS = {
    b"PK\3\4": "a workbook",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x80": "a pickle, which could run code",
    b"\x1f\x8b": "compressed",
}
_MANGLED = re.compile(r"\d[.,]\d+E\+?\d+|\d{15}0+", re.IGNORECASE)
"""A spreadsheet keeps 15 digits of what it takes for a number."""


def read_deals(game: Game, path: Path) -> list[Deal]:
    data = read_bytes(path, MAX_BYTES)
    try:
        entries = list(_entries(game, data))
        if not 0 < len(entries) <= MAX_DEALS:
            raise InputError(f"a deal file has from 1 to {MAX_DEALS:,} deals, not {len(entries):,}.")
        return [_read_deal(game, place, fields) for place, fields in entries]
    except InputError as error:
        raise error.at(str(path)) from None


def write_deals(game: Game, path: Path, deals: Sequence[Any]) -> None:
    write_object(path, {**format_marks(FORMAT, VERSION), "game": game.spec.name, "deals": deals})


def _read_deal(game: Game, place: str, fields: object) -> Deal:
    try:
        return game.read_deal(fields)
    except InputError as error:
        raise error.at(place) from None


def _entries(game: Game, data: bytes) -> Entries:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"the file is {kind}. Save the deals as CSV.")
    text = decode(data)
    uncommented = re.sub(r"(?m)^\s*(?:#|//|```).*", "", text).lstrip()
    if uncommented.startswith("["):
        return _json_entries(game, f'{{"deals": {uncommented}\n}}')
    return _json_entries(game, text) if uncommented.startswith("{") else _table_entries(game, text)


def _json_entries(game: Game, text: str) -> Entries:
    content = parse_object(encode(text), MAX_BYTES)
    check_format({"format": FORMAT, "version": VERSION} | content, FORMAT, VERSION)
    if plain_name(content.get("game", game.spec.name)) != game.spec.name:
        raise InputError(f"it is for the game {quote(content['game'])}, not for {game.spec.name}.")
    if not isinstance(content.get("deals"), list):
        raise InputError('list the deals, as in {"deals": [{"hands": ["…", "…"]}]}.')
    return ((f"deal {number}", fields) for number, fields in enumerate(content["deals"]))


def _table_entries(game: Game, text: str) -> Entries:
    names: list[str] = []
    for line, cells in _rows(text):
        try:
            if not names:
                names, columns = cells, _read_header(game, cells)
            # Files that were joined repeat their first row.
            elif cells != names:
                yield f"line {line}", _fields(game, columns, cells)
        except InputError as error:
            raise error.at(f"line {line}") from None


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """With their line numbers, and without blank ones, comments or the `sep=` line that Excel reads."""
    lines = [
        "" if re.match(r'\s*"?(#|sep=)', line) else line.translate(_WIDE_MARKS) for line in text.splitlines()
    ]
    first = next((line for line in lines if re.search(r"\w", line)), "")
    delimiter = max(_DELIMITERS, key=first.count)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [_cell(cell) for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} is no CSV ({error}). Check its quotes.") from None


def _cell(text: str) -> str:
    """Without the marks that keep digits as text, or the decimals that show they were not kept."""
    return re.sub(r'^\'|^="|"$|(?<=\d)[.,]0+$', "", tidy(text))


def _read_header(game: Game, cells: list[str]) -> list[str | int | None]:
    """For each column a seat, a field, or None for remarks. Seats may be numbered from 0 or from 1."""
    names = [plain_name(cell).replace(" ", "_") for cell in cells]
    seats = {name: int(found[1]) for name in names if (found := _HAND.fullmatch(name))}
    usual = [*(f"hand_{seat}" for seat in range(game.seats)), *game.spec.deal_fields[1:]]
    first = min(seats.values(), default=0)
    if first > 1 or sorted(seats.values()) != list(range(first, first + game.seats)):
        raise InputError(f"the first row must name the columns, as in {','.join(usual[: game.seats + 1])}.")
    for name in names:
        if name and names.count(name) > 1:
            raise InputError(f"the column {quote(name)} comes twice; keep one.")
    known = [*usual, *filter(None, _REMARKS)]
    return [
        seats[name] - first
        if name in seats
        else None
        if name in _REMARKS
        else read_name("column", name, known)
        for name in names
    ]


def _fields(game: Game, columns: list[str | int | None], cells: list[str]) -> Deal:
    if any(cells[len(columns) :]):
        raise InputError("there are more cells than columns. Put quotes around a cell that has commas.")
    given = {column: cell for column, cell in zip(columns, cells, strict=False) if column is not None}
    for cell in given.values():
        if _MANGLED.fullmatch(cell):
            raise InputError(
                f"a spreadsheet has rounded {cell} as a number. Format the column as text, and retype it."
            )
    hands = [given.pop(seat, "") for seat in range(game.seats)]
    return {game.spec.deal_fields[0]: hands, **{str(name): cell for name, cell in given.items()}}
