"""The page's ledgers. They are files in the user's data folder, so they outlast the server."""

import re
import secrets
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from paiju.games.catalog import scored_games
from paiju.games.errors import InputError
from paiju.games.text.files import change_file
from paiju.games.text.messages import _
from paiju.games.text.values import Fields, read_fields, read_name
from paiju.ledger import files
from paiju.ledger.evening import Evening
from paiju.table.folders import data_folder

_KEY = re.compile(r"\d{4}-\d\d-\d\d-\d{4}-[0-9a-f]{4}")
_LISTED = 20
_ACTIONS = ("look", "win", "kong", "draw", "undo")


def _folder() -> Path:
    return data_folder("ledgers")


def _path(key: str) -> Path:
    if not _KEY.fullmatch(key) or not (path := _folder() / f"{key}.json").is_file():
        raise InputError(_("there is no such ledger. Start a new one."))
    return path


def listed() -> dict[str, Any]:
    """The latest, and the games that can have one."""
    latest = []
    for path in sorted(_folder().glob("*.json"), reverse=True)[:_LISTED]:
        with suppress(InputError):
            evening = files.load(_path(path.stem))
            latest.append({"key": path.stem, "game": evening.game, "players": evening.players})
    return {"ledgers": latest, "games": scored_games()}


def begin(given: Fields) -> str:
    asked = read_fields(_("part of a request"), given, ("game", "options", "players", "stake"))
    evening = Evening.begun(
        asked.get("game"), asked.get("players"), asked.get("options"), asked.get("stake") or None
    )
    key = f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(2)}"
    change_file(_folder(), lambda: _folder().mkdir(parents=True, exist_ok=True))
    files.create(_folder() / f"{key}.json", evening)
    return key


def act(key: str, action: str, given: Fields) -> dict[str, Any]:
    """`entries` is the number that the page shows, so that a second tap or a stale page changes nothing."""
    path, action = _path(key), read_name("action", action, _ACTIONS)
    if action == "look":
        return _described(path, files.load(path))
    with files.changing(path) as evening:
        if given.get("entries") != len(evening.entries):
            raise InputError(
                _("the ledger has changed meanwhile, so this was not entered. Check it, and try again.")
            )
        if action == "win":
            evening.win(given.get("fields"))
        elif action == "kong":
            evening.kong(given.get("player"), given.get("kind"))
        elif action == "draw":
            evening.draw()
        else:
            evening.undo()
    return _described(path, evening)


def _described(path: Path, evening: Evening) -> dict[str, Any]:
    table = evening.table()
    assert table.ledger_rules is not None
    return {
        "standing": evening.standing(),
        "path": str(path),
        "patterns": list(table.ledger_rules.patterns().items()),
        "kong_kinds": table.ledger_rules.kong_kinds,
        "seat_fields": table.ledger_rules.seat_fields,
        "fields": list(map(asdict, table.spec.score_fields)),
    }
