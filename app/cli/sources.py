"""Where a command's position comes from: flags, a position file, a game record or a match."""

from typing import Any

from paiju.engine import read_request
from paiju.games import match, record
from paiju.games.catalog import game_specs
from paiju.games.errors import InputError
from paiju.games.files import check_format, is_file_name, read_object
from paiju.games.match import Match
from paiju.games.record import Record
from paiju.games.values import read_assignments, read_int, tidy

POSITION_FORMAT = "paiju-position"
POSITION_VERSION = 1


def read_source(
    source: str, rules: list[str] | None, after: str | None, flags: dict[str, Any]
) -> dict[str, Any]:
    """The keyword arguments of a query. Flags win over what a file says."""
    if tidy(source).lower() in game_specs() or not is_file_name(source):
        request: dict[str, Any] = {"game": source}
    else:
        request = _read_file(source)
    if after is not None:
        _rewind(request["game"], after)
    if rules:
        stored = request.get("options", {})
        typed = read_assignments("rule option", rules)
        request["options"] = {**stored, **typed} if isinstance(stored, dict) else stored
    return request | flags


def _read_file(path: str) -> dict[str, Any]:
    content = read_object(path)
    try:
        if content.get("format") == record.FORMAT:
            return {"game": Record.from_dict(content)}
        if content.get("format") == match.FORMAT:
            return {"game": Match.from_dict(content).record}
        request = read_request(content)
        # People write position files by hand, so one without these marks is taken as version 1.
        marks = {"format": request.pop("format", POSITION_FORMAT), "version": request.pop("version", 1)}
        check_format(marks, POSITION_FORMAT, POSITION_VERSION)
    except InputError as error:
        raise error.at(path) from None
    request.pop("op", None)
    return request


def _rewind(game: object, after: str) -> None:
    if not isinstance(game, Record):
        raise InputError("--after needs a game record; leave it out for a position.")
    kept = read_int("--after", after, 0, len(game.turns))
    for _ in game.turns[kept:]:
        game.undo()
