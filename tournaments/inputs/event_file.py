"""An event described in a TOML file."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.files import check_format, decode, read_bytes
from paiju.games.text.values import plain_name, read_fields, tidy

FORMAT, VERSION = "paiju-event", 1

_ALIASES = {"rules": "options", "rule": "options", "set": "settings", "bots": "strategies"}
_CURLY_QUOTES = str.maketrans("“”＂‘’", '"""\'\'')
_STRING = r"""(?P<string>"(?:\\.|[^"\\\n])*"|'[^'\n]*')"""
_STRING_OR_SLIP = re.compile(_STRING + r"|(?:#|//|```).*|(?P<slip>\b(?:True|False|TRUE|FALSE)\b|[^\0-\x7f])")


def is_event_file(name: object) -> bool:
    return str(name).lower().endswith(".toml")


def read_event_file(path: Path, known: Collection[str]) -> dict[str, Any]:
    data = read_bytes(path)
    try:
        content = _load(decode(data).replace("\r\n", "\n").replace("\r", "\n"))
        renamed = {_ALIASES.get(plain_name(name), name): value for name, value in content.items()}
        if len(renamed) < len(content):
            raise InputError("a setting is given twice, under two names; keep one.")
        fields = read_fields("key", renamed, ["version", *known])
        check_format({"format": FORMAT, "version": fields.pop("version", VERSION)}, FORMAT, VERSION)
        if "game" not in fields:
            raise InputError('name the game, as in game = "doudizhu", above the first [table].')
    except InputError as error:
        raise error.at(str(path)) from None
    return fields


def _load(text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_mend(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"not valid TOML: {error}. Write each setting as key = value, with quotes around text, and "
            "single quotes around a path that has backslashes."
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the TOML is nested too deeply, or has an endless number.") from None


def _mend(text: str) -> str:
    """Undo the slips of a file typed by hand or pasted, leaving what is inside its strings alone."""

    def mended(found: re.Match[str]) -> str:
        slip = found["slip"] or ""
        return found["string"] or (" " if slip.isspace() else tidy(slip).lower())

    return _STRING_OR_SLIP.sub(mended, text.translate(_CURLY_QUOTES))
