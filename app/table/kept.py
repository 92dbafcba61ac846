"""Games on disk: a file for each table that can go on, and a record of each finished deal."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.files import (
    change_file,
    check_format,
    format_marks,
    read_object,
    write_object,
)
from paiju.games.text.messages import _
from paiju.games.text.values import read_int
from paiju.table import opening
from paiju.table.folders import data_folder
from paiju.table.series import MOST_EXACT
from paiju.table.sitting import Sitting

FORMAT, VERSION = "paiju-table", 1
_TABLES, _DEALS = "tables", "deals"
_NAME = re.compile(r"[\w-][\w .()-]{0,99}")
_PAGE = 10
_MAX_BYTES = 4_000_000
_DAMAGE = (LookupError, TypeError, AttributeError)
"""What a file raises that was edited into another shape."""


def _path(folder: str, name: str) -> Path | None:
    path = data_folder(folder) / f"{name}.json"
    return path if _NAME.fullmatch(name) and path.is_file() else None


def _write(folder: str, name: str, content: dict[str, Any]) -> None:
    place = data_folder(folder)
    change_file(place, lambda: place.mkdir(parents=True, exist_ok=True))
    write_object(place / f"{name}.json", content)


def save(key: str, sitting: Sitting) -> None:
    content = sitting.to_dict()
    _write(_TABLES, key, format_marks(FORMAT, VERSION) | content)
    if (payoffs := sitting.payoffs) is not None:
        # A deal that is taken back and finished in another way is another record.
        record = content["record"]
        mark = hashlib.sha256(json.dumps([key, record["moves"]]).encode()).hexdigest()[:8]
        name = f"{content['started']}-{record['game']}-{mark}-{content['deal'] + 1}"
        table = {"seat": content["seat"], "bots": content["bots"], "payoffs": payoffs}
        _write(_DEALS, name, record | {"table": table})


def load(key: str) -> Sitting | None:
    if (path := _path(_TABLES, key)) is None:
        return None
    content = read_object(path, _MAX_BYTES)
    try:
        check_format(content, FORMAT, VERSION)
        return opening.from_dict(content)
    except InputError as error:
        raise error.at(str(path)) from None
    except _DAMAGE:
        raise InputError(_("{path} is damaged. Start a new game.", path=path)) from None


def is_ahead(key: str, sitting: Sitting) -> bool:
    """Whether another server has played on since this one last had the file."""
    with suppress(InputError, *_DAMAGE):
        if path := _path(_TABLES, key):
            return bool(read_object(path, _MAX_BYTES)["changes"] > sitting.version)
    return False


def delete(key: str) -> None:
    if path := _path(_TABLES, key):
        change_file(path, lambda: path.unlink(missing_ok=True))


def record(name: str) -> str:
    """As text, since JavaScript would round a large seed."""
    if (path := _path(_DEALS, name)) is None:
        raise InputError(_("there is no such deal. Choose one from the list."))
    return json.dumps(read_object(path))


def _table_row(content: dict[str, Any]) -> dict[str, Any]:
    check_format(content, FORMAT, VERSION)
    return {"game": str(content["game"]), "deal": content["deal"] + 1}


def _deal_row(content: dict[str, Any]) -> dict[str, Any]:
    seat = content["table"]["seat"]
    gain = read_int("payoffs", content["table"]["payoffs"][seat], -MOST_EXACT, MOST_EXACT)
    return {"game": str(content["game"]), "deal": content["deal"] + 1, "gain": gain, "seat": seat}


def _rows(folder: str, row_of: Callable[[dict[str, Any]], dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The latest first. A file that cannot be read is passed over."""
    changed = {}
    for path in data_folder(folder).glob("*.json"):
        with suppress(OSError):
            if _NAME.fullmatch(path.stem):
                changed[path] = path.stat().st_mtime
    for path in sorted(changed, key=changed.__getitem__, reverse=True):
        with suppress(InputError, *_DAMAGE):
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(changed[path]))
            yield row_of(read_object(path, _MAX_BYTES)) | {"key": path.stem, "time": when}


def listed(pages: int) -> dict[str, Any]:
    """No card and no seed is in it."""
    most = pages * _PAGE
    tables, deals = (
        list(islice(_rows(*each), most + 1)) for each in ((_TABLES, _table_row), (_DEALS, _deal_row))
    )
    return {
        "tables": tables[:most],
        "deals": deals[:most],
        "has_more": max(len(tables), len(deals)) > most,
        "folder": str(data_folder(_DEALS)),
    }
