"""Users' JSON files: read in the encodings that editors save, and written whole or not at all."""

import errno
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError, quote
from paiju.games.text.parsing import decode, parse_json

MAX_BYTES = 1_000_000
DRAFT_SUFFIX = ".part"

PathLike = str | os.PathLike[str]


def user_path(path: PathLike) -> Path:
    """A path with `~` expanded. Unlike pathlib, this leaves a name such as `~draft.json` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_file_name(text: str) -> bool:
    """Whether a word that is no known name is meant as a path, and not misspelt."""
    return text.lower().endswith(".json") or "/" in text or "\\" in text or os.path.isfile(text)  # noqa: PTH113


def parse_object(data: bytes, limit: int = MAX_BYTES) -> dict[str, Any]:
    if len(data) > limit:
        raise InputError(f"the text is longer than the limit of {limit:,} bytes.")
    content = parse_json(decode(data))
    if not isinstance(content, dict):
        raise InputError('expected one JSON object, such as {"game": "doudizhu", …}.')
    return content


def read_bytes(path: PathLike, limit: int = MAX_BYTES) -> bytes:
    try:
        with user_path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    if len(data) > limit:
        raise InputError(f"{path}: the text is longer than the limit of {limit:,} bytes.")
    return data


def read_object(path: PathLike, limit: int = MAX_BYTES) -> dict[str, Any]:
    data = read_bytes(path, limit)
    try:
        return parse_object(data, limit)
    except InputError as error:
        raise error.at(str(path)) from None


def format_marks(name: str, version: int) -> dict[str, Any]:
    """What every stored object starts with."""
    from importlib import metadata

    return {"format": name, "version": version, "written_by": f"paiju {metadata.version('paiju')}"}


def check_format(content: Mapping[str, Any], name: str, newest: int) -> None:
    """Refuse a stored object of another kind, or one that a later release wrote."""
    if content.get("format") != name or content.get("version") is None:
        raise InputError(f'this is not a {name} file: that has "format": "{name}" and "version": {newest}.')
    version = content.get("version")
    if str(version).removesuffix(".0") not in map(str, range(1, newest + 1)):
        raise InputError(
            f"this {name} file has version {quote(version)}, and this release reads up to version "
            f"{newest}. Upgrade paiju to open it."
        )


def check_present(what: str, content: Mapping[str, Any], names: tuple[str, ...]) -> None:
    for name in names:
        if content.get(name) is None:
            raise InputError(f"{what} lacks its {name!r}; restore that field.")


def encode(text: str) -> bytes:
    return text.encode("utf-8", errors="backslashreplace")


def write_object(path: PathLike, content: Mapping[str, Any]) -> None:
    write_whole(path, encode(json.dumps(content, indent=2, ensure_ascii=False) + "\n"))


def write_whole(path: PathLike, data: bytes) -> None:
    target = user_path(path)
    draft = target.parent / f".{target.name}.{os.getpid()}{DRAFT_SUFFIX}"
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise cannot_write(path, error) from None


def new_file(path: object, suffixes: tuple[str, ...]) -> Path:
    """A place for a result, checked before the work begins."""
    if not isinstance(path, str | os.PathLike) or user_path(path).suffix.lower() not in suffixes:
        raise InputError(f"the name {quote(str(path))} must end in {' or '.join(suffixes)}.")
    target = user_path(path)
    if os.path.lexists(target):
        raise InputError(f"{path} exists already. Choose a new name, so that nothing is lost.")
    if not os.path.isdir(target.parent):  # noqa: PTH112
        raise InputError(f"there is no folder {target.parent}. Make it, or choose another place.")
    return target


def cannot_write(path: PathLike, error: OSError) -> InputError:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    fix = "Make room, and run the same command again" if is_full else "Choose another place"
    return InputError(f"cannot write {path}: {error.strerror}. {fix}.")
