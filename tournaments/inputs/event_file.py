"""An event described in a TOML file."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.files import check_format, read_bytes
from paiju.games.text.messages import _
from paiju.games.text.parsing import decode, parse_toml
from paiju.games.text.values import read_fields

FORMAT, VERSION = "paiju-event", 1

_ALIASES = {"rules": "options", "rule": "options", "set": "settings", "bots": "strategies"}


def is_event_file(name: object) -> bool:
    return str(name).lower().endswith(".toml")


def read_event_file(path: Path, known: Collection[str]) -> dict[str, Any]:
    data = read_bytes(path)
    try:
        fields = read_fields("key", parse_toml(decode(data)), ["version", *known], _ALIASES)
        check_format({"format": FORMAT, "version": fields.pop("version", VERSION)}, FORMAT, VERSION)
        if "game" not in fields:
            raise InputError(_('name the game, as in game = "doudizhu", above the first [table].'))
    except InputError as error:
        raise error.at(str(path)) from None
    return fields
