"""Queries as JSON objects, which the CLI's files, the engine and the table all read alike."""

from collections.abc import Mapping
from typing import Any

from paiju.games import match, record
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.match import Match
from paiju.games.record import Record
from paiju.games.text.files import check_format
from paiju.games.text.messages import _
from paiju.games.text.values import read_fields

POSITION_FORMAT = "paiju-position"
POSITION_VERSION = 1


def read_request(content: Mapping[str, Any]) -> dict[str, Any]:
    """A request or a position file as keyword arguments. Null stands for a field left out."""
    request = read_fields("field", content, None)
    if "game" not in request:
        raise InputError(_('name the game, as in "game": "doudizhu".'))
    if "stop" in request:
        raise InputError(_('unknown field "stop". Limit the work with "nodes" or "seconds".'))
    request.pop("id", None)
    return request


def refusal(error: InputError) -> dict[str, str]:
    return {"error": error.message, **({"reason": error.code} if isinstance(error, IllegalMoveError) else {})}


def read_stored(content: Mapping[str, Any]) -> dict[str, Any]:
    """A position file; or a record or a match, whose last deal comes as a `Record` under `game`."""
    if content.get("format") == record.FORMAT:
        return {"game": Record.from_dict(content)}
    if content.get("format") == match.FORMAT:
        return {"game": Match.from_dict(content).record}
    request = read_request(content)
    # People write position files by hand, so one without these marks is taken as version 1.
    marks = {"format": request.pop("format", POSITION_FORMAT), "version": request.pop("version", 1)}
    check_format(marks, POSITION_FORMAT, POSITION_VERSION)
    for name in ("op", "written_by"):
        request.pop(name, None)
    return request
