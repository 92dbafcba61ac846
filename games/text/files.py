"""Users' JSON files: read in the encodings that editors save, and written whole or not at all."""

import difflib
import errno
import functools
import json
import os
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from paiju.games.errors import InputError, meaning, quote
from paiju.games.text.messages import _, listing, term
from paiju.games.text.notices import warn
from paiju.games.text.parsing import decode, parse_json
from paiju.games.text.values import normalise_name, read_fields

MAX_BYTES = 1_000_000
DRAFT_SUFFIX = ".part"
FILE_SUFFIXES = (".json", ".jsonl", ".txt", ".csv", ".tsv", ".pkl", ".gz", ".zip")

PathLike = str | os.PathLike[str]
T = TypeVar("T")

_SPELT_ALIKE, _LONGEST_KEY = 0.8, 100
_REMARKS = ("name", "title", "note", "notes", "comment", "description")
_RETRY_SECONDS = (0.05, 0.2, 0.75, 1, 1, 1)
_CAUSES = {
    errno.ENOENT: _("No such file or directory"),
    errno.EACCES: _("Permission denied"),
    errno.EPERM: _("Operation not permitted"),
    errno.EISDIR: _("Is a directory"),
    errno.ENOTDIR: _("Not a directory"),
    errno.EEXIST: _("File exists"),
    errno.ENOTEMPTY: _("Directory not empty"),
    errno.ENAMETOOLONG: _("File name too long"),
    errno.ELOOP: _("Too many levels of symbolic links"),
    errno.EINVAL: _("Invalid argument"),
    errno.EROFS: _("Read-only file system"),
    errno.ENOSPC: _("No space left on device"),
    errno.EDQUOT: _("Disk quota exceeded"),
    errno.EFBIG: _("File too large"),
    errno.EMFILE: _("Too many open files"),
    errno.EBUSY: _("Device or resource busy"),
    errno.EIO: _("Input/output error"),
}


def user_path(path: PathLike) -> Path:
    """A path with `~` expanded. Unlike pathlib, this leaves a name such as `~draft.json` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_file_name(text: str) -> bool:
    """Whether a word that is no known name is meant as a path, and not misspelt."""
    return text.lower().endswith(FILE_SUFFIXES) or "/" in text or "\\" in text or os.path.isfile(text)  # noqa: PTH113


def parse_object(data: bytes, limit: int = MAX_BYTES) -> dict[str, Any]:
    if len(data) > limit:
        raise InputError(_("the text is longer than the limit of {limit:,} bytes.", limit=limit))
    content = parse_json(decode(data))
    if not isinstance(content, dict):
        raise InputError(_('expected one JSON object, such as {"game": "doudizhu", …}.'))
    return content


def read_bytes(path: PathLike, limit: int = MAX_BYTES) -> bytes:
    try:
        with user_path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from None
    if len(data) > limit:
        raise InputError(
            _("{path}: the text is longer than the limit of {limit:,} bytes.", path=path, limit=limit)
        )
    return data


def cause_of(error: Exception) -> str:
    """Why the system refused a file. The common causes can be said in Chinese."""
    if isinstance(error, InputError):
        return error.message
    english = getattr(error, "strerror", None) or str(error)
    if isinstance(error, OSError) and error.errno in _CAUSES:
        return meaning(english, _CAUSES[error.errno])
    return meaning(english, _("the name has a NUL in it")) if "embedded null" in english else english


def cannot_read(path: PathLike, error: Exception) -> InputError:
    return InputError(_("cannot read {path}: {cause}. Check the path.", path=path, cause=cause_of(error)))


def read_object(path: PathLike, limit: int = MAX_BYTES) -> dict[str, Any]:
    data = read_bytes(path, limit)
    try:
        return parse_object(data, limit)
    except InputError as error:
        raise error.at(str(path)) from None


@functools.cache
def _release() -> str:
    from importlib import metadata

    return metadata.version("paiju")


def format_marks(name: str, version: int) -> dict[str, Any]:
    """What every stored object starts with."""
    return {"format": name, "version": version, "written_by": f"paiju {_release()}"}


def check_format(content: Mapping[str, Any], name: str, newest: int) -> None:
    """Refuse a stored object of another kind, or one that a later release wrote."""
    if content.get("format") != name or content.get("version") is None:
        raise InputError(
            _(
                'this is not a {name} file: that has "format": "{name}" and "version": {newest}.',
                name=name,
                newest=newest,
            )
        )
    version = content.get("version")
    if str(version).removesuffix(".0") not in map(str, range(1, newest + 1)):
        raise InputError(
            _(
                "this {name} file has version {version}, and this release reads up to version "
                "{newest}. Upgrade paiju to open it.",
                name=name,
                version=quote(version),
                newest=newest,
            )
        )


def known_keys(content: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    """A key that is spelt like a missing one is refused. Any other is a remark, and gets a warning."""
    known, kept = ("format", "version", "written_by", *keys), {}
    lacking = set(known) - set(map(normalise_name, content))
    for key, value in content.items():
        name = normalise_name(key)[:_LONGEST_KEY]
        if name in known or difflib.get_close_matches(name, lacking, cutoff=_SPELT_ALIKE):
            kept[key] = value
        elif normalise_name(key) not in _REMARKS:
            warn(_("The file's key {key} is passed over.", key=quote(key)))
    return read_fields("key", kept, known)


def check_present(what: str, content: Mapping[str, Any], names: tuple[str, ...]) -> None:
    for name in names:
        if content.get(name) is None:
            raise InputError(
                _("{what} lacks its {name}; restore that field.", what=term(what), name=repr(name))
            )


def encode(text: str) -> bytes:
    return text.encode("utf-8", errors="backslashreplace")


def write_object(path: PathLike, content: Mapping[str, Any]) -> None:
    write_whole(path, encode(json.dumps(content, indent=2, ensure_ascii=False) + "\n"))


def write_whole(path: PathLike, data: bytes) -> None:
    target = user_path(path)
    # Not named after the target, whose name may be as long as a name can be.
    draft = target.parent / f".{uuid.uuid4().hex[:8]}{DRAFT_SUFFIX}"

    def write() -> None:
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()

    change_file(path, write)


def change_file(path: PathLike, change: Callable[[], T]) -> T:
    """Windows locks a file while a spreadsheet or a virus scanner has it open, so this tries for a while."""
    pauses = iter(_RETRY_SECONDS)
    while True:
        try:
            return change()
        except InputError:
            raise
        except (OSError, ValueError) as error:
            if not _may_be_open(path, error) or (pause := next(pauses, None)) is None:
                raise cannot_write(path, error) from None
            time.sleep(pause)


def _may_be_open(path: PathLike, error: Exception) -> bool:
    return isinstance(error, PermissionError) and os.path.isfile(user_path(path))  # noqa: PTH113


def read_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value).strip() or min(str(value)) < " ":
        raise InputError(
            _(
                "{name} must be a path, not {value}. In a file, write backslashes as /.",
                name=name,
                value=quote(value),
            )
        )
    return user_path(value)


def check_unused(path: PathLike) -> None:
    """Refuse a name that is taken, or that no file can have."""
    try:
        user_path(path).lstat()
    except FileNotFoundError:
        return
    except (OSError, ValueError) as error:
        raise cannot_write(path, error) from None
    raise InputError(_("{path} exists already. Choose a new name, so that nothing is lost.", path=path))


def new_file(path: object, suffixes: tuple[str, ...]) -> Path:
    """A place for a result, checked before the work begins."""
    if not isinstance(path, str | os.PathLike) or user_path(path).suffix.lower() not in suffixes:
        raise InputError(
            _(
                "the name {path} must end in {suffixes}.",
                path=quote(str(path)),
                suffixes=listing(suffixes, " or "),
            )
        )
    check_unused(path)
    target = user_path(path)
    if not os.path.isdir(target.parent):  # noqa: PTH112
        raise InputError(
            _("there is no folder {folder}. Make it, or choose another place.", folder=target.parent)
        )
    return target


def cannot_write(path: PathLike, error: Exception) -> InputError:
    number, fix = getattr(error, "errno", None), _("Choose another place")
    if number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = _("Make room, and run the same command again")
    elif number == errno.ENAMETOOLONG:
        fix = _("Choose a shorter name")
    elif _may_be_open(path, error):
        fix = _(
            "If it is open in a program such as Excel, close it; if it is read-only, allow "
            "writing. Then run the same command again"
        )
    return InputError(_("cannot write {path}: {cause}. {fix}.", path=path, cause=cause_of(error), fix=fix))
