"""Deals and other rows of hands from a table, as people type it and spreadsheets save it."""

import csv
import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from paiju.games.errors import InputError, meaning, quote
from paiju.games.game import Game
from paiju.games.text.messages import _, term
from paiju.games.text.notices import warn
from paiju.games.text.values import normalise_name, read_int, read_name, tidy

Deal = dict[str, Any]
Entries = Iterator[tuple[str, Any]]
"""Where each deal is in the file, and its fields."""
Column = str | int | None
"""A field, the hand of a seat, or remarks."""

_SPELT_ALIKE = 0.75
_DELIMITERS = "\t;,|"
_WIDE_MARKS = str.maketrans("，；“”", ',;""')
_REMARKS = ("", "#", "deal", "board", "id", "no", "no.", "number", "name", "note", "notes", "comment")
_HAND = re.compile(r"\b(?:hand|seat)[-_ ]?(\d)\b", re.IGNORECASE)
_CELL_MARKS = re.compile(r'^\'|^="|"$|(?<=\d)[.,]0+$')
_MARKDOWN_RULE = re.compile(r"[-:]{6,}")
_THREE_DIGITS = re.compile(r"\D*\d\D*\d\D*\d")
_MANGLED = re.compile(r"\d[.,]\d+E\+?\d+|\d{15}0+", re.IGNORECASE)
"""A spreadsheet keeps 15 digits of what it takes for a number."""


@dataclass(frozen=True)
class Layout:
    """The columns that a table may have."""

    hands: int
    fields: tuple[str, ...]
    """Beside the hands."""
    holds_cards: Callable[[list[str]], bool]
    """Whether a row's cells do, so that it is no title and no comment."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    """The remarks that are kept among the fields."""

    def is_header(self, line: str) -> bool:
        if not self.aliases:
            return len(_HAND.findall(tidy(line))) >= self.hands
        return len(hand_numbers([self.aliases.get(name, name) for name in column_names(line)])) >= self.hands


def table_entries(game: Game, text: str, seats_from_0: bool, layout: Layout | None = None) -> Entries:
    """By default of deals. What stands above the row that names the hands is passed over, as a title."""
    layout = layout or Layout(game.seats, game.spec.deal_fields[1:], partial(_holds_cards, game))
    lines = text.translate(_WIDE_MARKS).splitlines()
    top = next((top for top, line in enumerate(lines) if layout.is_header(line)), None)
    if top is None:
        raise _no_header(layout)
    if any(layout.holds_cards(cells) for _line, cells in _rows(lines[:top], lines[top])):
        raise InputError(
            _("there are deals above line {line}, which names the columns. Move that line up.", line=top + 1)
        )
    names: list[str] = []
    for line, cells in _rows([""] * top + lines[top:], lines[top]):
        try:
            if not names:
                names, (columns, first) = cells, _read_header(layout, cells)
            # Files that were joined repeat their first row.
            elif cells != names and (not _is_remark(cells) or layout.holds_cards(cells)):
                fields = _fields(game, layout, columns, cells)
                if first and not seats_from_0:
                    _count_seats_from_0(game, fields)
                yield _place(line, first), fields
        except InputError as error:
            raise error.at(_("line {line}", line=line)) from None


def column_names(line: str) -> list[str]:
    """Those that the line has if it is the header."""
    narrow = line.translate(_WIDE_MARKS)
    return [_column_name(cell) for _line, cells in _rows([narrow], narrow) for cell in cells]


def hand_numbers(names: list[str]) -> dict[str, int]:
    return {name: int(found[1]) for name in names if (found := _HAND.fullmatch(name))}


def _column_name(cell: str) -> str:
    return normalise_name(cell).replace(" ", "_")


def _is_remark(cells: list[str]) -> bool:
    return cells[0].startswith(("#", "```")) or bool(_MARKDOWN_RULE.fullmatch("".join(cells)))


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


def _usual_columns(layout: Layout) -> list[str]:
    return [*(f"hand_{seat}" for seat in range(layout.hands)), *layout.fields]


def _no_header(layout: Layout) -> InputError:
    return InputError(
        _(
            "the first row must name the columns, as in {columns}.",
            columns=",".join(_usual_columns(layout)[: layout.hands + 1]),
        )
    )


def _read_header(layout: Layout, cells: list[str]) -> tuple[list[Column], int]:
    """The columns, and the number of the first hand, which is 0 or 1."""
    names = [layout.aliases.get(name, name) for name in map(_column_name, cells)]
    seats = hand_numbers(names)
    first = min(seats.values(), default=0)
    if first > 1 or sorted(seats.values()) != list(range(first, first + layout.hands)):
        raise _no_header(layout)
    for name in names:
        if name and names.count(name) > 1:
            raise InputError(_("the column {name} comes twice; keep one.", name=quote(name)))
    columns: dict[str, Column] = {
        **dict.fromkeys(_REMARKS),
        **{name: name for name in layout.labels},
        **{name: seat - first for name, seat in seats.items()},
    }
    return [columns[name] if name in columns else _read_column(layout, name) for name in names], first


def _read_column(layout: Layout, name: str) -> Column:
    """A misspelt field is refused. Any other column is taken for remarks, but not in silence."""
    known = list(dict.fromkeys([*_usual_columns(layout), *filter(str.isascii, layout.aliases)]))
    if difflib.get_close_matches(name, known, cutoff=_SPELT_ALIKE):
        return read_name("column", name, known)
    warn(_("The file's column {name} is passed over.", name=quote(name)))
    return None


def _fields(game: Game, layout: Layout, columns: list[Column], cells: list[str]) -> Deal:
    if any(cells[len(columns) :]):
        raise InputError(_("there are more cells than columns. Put quotes around a cell that has commas."))
    given = {column: cell for column, cell in zip(columns, cells, strict=False) if column is not None}
    for cell in (cell for column, cell in given.items() if column not in layout.labels):
        if _MANGLED.fullmatch(cell):
            raise InputError(
                _(
                    "a spreadsheet has rounded {cell} as a number. Format the column as text, and retype it.",
                    cell=cell,
                )
            )
    hands = [given.pop(seat, "") for seat in range(layout.hands)]
    return {game.spec.deal_fields[0]: hands, **{str(name): cell for name, cell in given.items()}}


def _count_seats_from_0(game: Game, fields: Deal) -> None:
    for name in filter(fields.get, game.spec.deal_seat_fields):
        fields[name] = (
            read_int(
                _("the hands are numbered from 1, so {field}", field=term(name)), fields[name], 1, game.seats
            )
            - 1
        )
