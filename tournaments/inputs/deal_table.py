"""Deals from a table, as people type it and spreadsheets save it."""

import csv
import difflib
import re
from collections.abc import Iterator
from typing import Any

from paiju.games.errors import InputError, meaning, quote
from paiju.games.game import Game
from paiju.games.text.messages import _, term
from paiju.games.text.notices import warn
from paiju.games.text.values import normalise_name, read_int, read_name, tidy

Deal = dict[str, Any]
Entries = Iterator[tuple[str, object]]
"""Where each deal is in the file, and its fields."""
Column = str | int | None
"""A field, the hand of a seat, or remarks."""

_SPELT_ALIKE = 0.75
_DELIMITERS = "\t;,|"
_WIDE_MARKS = str.maketrans("，；“”", ',;""')
_REMARKS = ("", "#", "deal", "board", "id", "no", "no.", "number", "name", "note", "notes", "comment")
_HAND = re.compile(r"\b(?:hand|seat)[-_ ]?(\d)\b", re.IGNORECASE)
_CELL_MARKS = re.compile(r'^\'|^="|"$|(?<=\d)[.,]0+$')
_THREE_DIGITS = re.compile(r"\D*\d\D*\d\D*\d")
_MANGLED = re.compile(r"\d[.,]\d+E\+?\d+|\d{15}0+", re.IGNORECASE)
"""A spreadsheet keeps 15 digits of what it takes for a number."""


def table_entries(game: Game, text: str, seats_from_0: bool) -> Entries:
    """What stands above the row that names the hands is passed over, as a title."""
    lines = text.translate(_WIDE_MARKS).splitlines()
    top = next((top for top, line in enumerate(lines) if len(_HAND.findall(tidy(line))) >= game.seats), None)
    if top is None:
        raise _no_header(game)
    if any(_holds_cards(game, cells) for _line, cells in _rows(lines[:top], lines[top])):
        raise InputError(
            _("there are deals above line {line}, which names the columns. Move that line up.", line=top + 1)
        )
    names: list[str] = []
    for line, cells in _rows([""] * top + lines[top:], lines[top]):
        try:
            if not names:
                names, (columns, first) = cells, _read_header(game, cells)
            # Files that were joined repeat their first row.
            elif cells != names and (not cells[0].startswith(("#", "```")) or _holds_cards(game, cells)):
                fields = _fields(game, columns, cells)
                if first and not seats_from_0:
                    _count_seats_from_0(game, fields)
                yield _place(line, first), fields
        except InputError as error:
            raise error.at(_("line {line}", line=line)) from None


def _place(line: int, first_hand: int) -> str:
    return _("line {line} (where hand 1 is seat 0)", line=line) if first_hand else _("line {line}", line=line)


def _holds_cards(game: Game, cells: list[str]) -> bool:
    return sum(bool(_THREE_DIGITS.match(cell)) for cell in cells) >= game.seats


def _rows(lines: list[str], header: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not blank, with their line numbers."""
    delimiter = max(_DELIMITERS, key=header.count)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [_cell(cell) for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(
            _(
                "line {line} is no CSV ({cause}). Check its quotes.",
                line=reader.line_num,
                cause=meaning(error, _("a cell cannot be read")),
            )
        ) from None


def _cell(text: str) -> str:
    """Without the marks that keep digits as text, or the decimals that show they were not kept."""
    if text.isascii() and text.isalnum():
        return text
    return _CELL_MARKS.sub("", tidy(text))


def _usual_columns(game: Game) -> list[str]:
    return [*(f"hand_{seat}" for seat in range(game.seats)), *game.spec.deal_fields[1:]]


def _no_header(game: Game) -> InputError:
    return InputError(
        _(
            "the first row must name the columns, as in {columns}.",
            columns=",".join(_usual_columns(game)[: game.seats + 1]),
        )
    )


def _read_header(game: Game, cells: list[str]) -> tuple[list[Column], int]:
    """The columns, and the number of the first hand, which is 0 or 1."""
    names = [normalise_name(cell).replace(" ", "_") for cell in cells]
    seats = {name: int(found[1]) for name in names if (found := _HAND.fullmatch(name))}
    first = min(seats.values(), default=0)
    if first > 1 or sorted(seats.values()) != list(range(first, first + game.seats)):
        raise _no_header(game)
    for name in names:
        if name and names.count(name) > 1:
            raise InputError(_("the column {name} comes twice; keep one.", name=quote(name)))
    columns: dict[str, Column] = {
        **dict.fromkeys(_REMARKS),
        **{name: seat - first for name, seat in seats.items()},
    }
    return [columns[name] if name in columns else _read_column(game, name) for name in names], first


def _read_column(game: Game, name: str) -> Column:
    """A misspelt field is refused. Any other column is taken for remarks, but not in silence."""
    if difflib.get_close_matches(name, _usual_columns(game), cutoff=_SPELT_ALIKE):
        return read_name("column", name, _usual_columns(game))
    warn(_("The deal file's column {name} is passed over.", name=quote(name)))
    return None


def _fields(game: Game, columns: list[Column], cells: list[str]) -> Deal:
    if any(cells[len(columns) :]):
        raise InputError(_("there are more cells than columns. Put quotes around a cell that has commas."))
    given = {column: cell for column, cell in zip(columns, cells, strict=False) if column is not None}
    for cell in given.values():
        if _MANGLED.fullmatch(cell):
            raise InputError(
                _(
                    "a spreadsheet has rounded {cell} as a number. Format the column as text, and retype it.",
                    cell=cell,
                )
            )
    hands = [given.pop(seat, "") for seat in range(game.seats)]
    return {game.spec.deal_fields[0]: hands, **{str(name): cell for name, cell in given.items()}}


def _count_seats_from_0(game: Game, fields: Deal) -> None:
    for name in filter(fields.get, game.spec.deal_seat_fields):
        fields[name] = (
            read_int(
                _("the hands are numbered from 1, so {field}", field=term(name)), fields[name], 1, game.seats
            )
            - 1
        )
