"""CSV in which a name stays text, whatever a spreadsheet would like to make of it."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence

from paiju.games.text.files import encode

NEWEST = 2
"""The version of a tournament's folder. In version 1 only a name that began like a formula was marked."""

_FORMULA_STARTS = "=+-@＝＋－＠"
_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_WORDS_IN_NUMBERS = re.compile(rf"{_MONTHS}|(?<=\d)\s*[ap]m?|(?<=[\d.])[et](?=[-+\d])|[年月日时分秒]")
_OTHER_VALUES = re.compile(r"true|false|#[\w/]+[!?]?|[〇一二三四五六七八九十年]+月.*|'.*")
# Where the comma is the decimal mark, a semicolon starts a cell even between quotes.
_LATER_FORMULA = re.compile(rf"""(?<=;)(?=[\s"]*[{re.escape(_FORMULA_STARTS)}])""")


def as_text(name: str, version: int = NEWEST) -> str:
    """With an apostrophe before what would be read as a formula, a number, a date or a truth value."""
    is_formula = name.startswith(tuple(_FORMULA_STARTS))
    if version < NEWEST:
        return "'" * is_formula + name
    return "'" * (is_formula or _looks_like_a_value(name)) + _LATER_FORMULA.sub("'", name)


def _looks_like_a_value(name: str) -> bool:
    plain = unicodedata.normalize("NFKC", name).lower()
    rest = _WORDS_IN_NUMBERS.sub("", plain)
    is_number = any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
    return is_number or bool(_OTHER_VALUES.fullmatch(plain))


def csv_line(cells: Iterable[str], version: int = NEWEST) -> bytes:
    """The `csv` module cannot be told to quote a semicolon, at which some spreadsheets split too."""
    special = frozenset(',"' if version < NEWEST else ',";')
    quoted = (cell if special.isdisjoint(cell) else '"{}"'.format(cell.replace('"', '""')) for cell in cells)
    return encode(",".join(quoted) + "\n")


def csv_rows(rows: Iterable[Sequence[object]], version: int = NEWEST) -> bytes:
    def written(cell: object) -> str:
        return as_text(cell, version) if isinstance(cell, str) else "" if cell is None else str(cell)

    return b"".join(csv_line(map(written, row), version) for row in rows)


def csv_file(rows: Iterable[Sequence[object]], version: int = NEWEST) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, which other readers trip on. ASCII goes without."""
    data = csv_rows(rows, version)
    return data if data.isascii() else codecs.BOM_UTF8 + data
