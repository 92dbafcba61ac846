"""Deals from a file: a table, or JSON."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.text.files import (
    check_format,
    format_marks,
    known_keys,
    read_bytes,
    write_object,
)
from paiju.games.text.messages import _, term
from paiju.games.text.parsing import decode, parse_json
from paiju.games.text.values import normalise_name
from paiju.tournaments.inputs.deal_table import Deal, Entries, table_entries

FORMAT, VERSION = "paiju-deals", 1
MAX_DEALS = 100_000
MAX_BYTES = 64_000_000

COMMENT_MARKS = ("#", "//", "```")
_IS_WORKBOOK = _("the file is a workbook. Save the deals as CSV.")
_OTHER_FORMATS = {
    b"PK\3\4": _IS_WORKBOOK,
    b"\xd0\xcf\x11\xe0": _IS_WORKBOOK,
    b"\x1f\x8b": _("the file is compressed. Save the deals as CSV."),
}


def read_deals(game: Game, path: Path, most: int | None = None, seats_from_0: bool = False) -> list[Deal]:
    """The first `most`, or all. A table counts seats as it numbers its hands, unless `seats_from_0`."""
    data = read_bytes(path, MAX_BYTES)
    try:
        entries = list(itertools.islice(_entries(game, data, seats_from_0), MAX_DEALS + 1))
        check_deal_count(len(entries))
        return [_read_deal(game, place, fields) for place, fields in entries[:most]]
    except InputError as error:
        raise error.at(str(path)) from None


def check_deal_count(count: int) -> None:
    if not count:
        raise InputError(
            _(
                "a deal file has from 1 to {limit:,} deals, and this has none. Add some.",
                limit=MAX_DEALS,
            )
        )
    if count > MAX_DEALS:
        raise InputError(
            _(
                "a deal file has from 1 to {limit:,} deals, and this has more. Split it.",
                limit=MAX_DEALS,
            )
        )


def write_deals(game: Game, path: Path, deals: Sequence[Any]) -> None:
    write_object(path, {**format_marks(FORMAT, VERSION), "game": game.spec.name, "deals": deals})


def _read_deal(game: Game, place: str, fields: object) -> Deal:
    try:
        return game.reader.read_deal(fields)
    except InputError as error:
        raise error.at(place) from None


def _entries(game: Game, data: bytes, seats_from_0: bool) -> Entries:
    for start, refusal in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(refusal)
    text = decode(data)
    lines = map(str.strip, text.splitlines())
    first = next((line for line in lines if line and not line.startswith(COMMENT_MARKS)), "")
    return (
        json_deals(game, parse_json(text))
        if first.startswith(("[", "{"))
        else table_entries(game, text, seats_from_0)
    )


def json_deals(game: Game, parsed: list[Any] | dict[str, Any]) -> Entries:
    content = known_keys(parsed, ("game", "deals")) if isinstance(parsed, dict) else {"deals": parsed}
    check_format({"format": FORMAT, "version": VERSION} | content, FORMAT, VERSION)
    if normalise_name(content.get("game") or game.spec.name) != normalise_name(game.spec.name):
        raise InputError(
            _(
                "it is for the game {named}, not for {game}.",
                named=quote(content["game"]),
                game=term(game.spec.name),
            )
        )
    if not isinstance(content.get("deals"), list):
        raise InputError(_('list the deals, as in {"deals": [{"hands": ["…", "…"]}]}.'))
    return ((_("deal {number}", number=number), fields) for number, fields in enumerate(content["deals"]))
