"""Checksums of the files that a run writes whole, so that an edited one is neither trusted nor replaced."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from paiju.games.errors import InputError
from paiju.games.text.files import (
    cause_of,
    check_format,
    format_marks,
    read_object,
    write_object,
    write_whole,
)
from paiju.games.text.messages import _, sentences

FORMAT, VERSION = "paiju-checksums", 1
CHECKSUMS_FILE = "checksums.json"
MOVE_IT = _("Restore it, or move it out of the folder and run the same command again.")

Recognise = Callable[[bytes], bool]
"""Whether the run wrote this, as far as the rest of the folder can tell. It may raise any of MISSHAPEN."""
MISSHAPEN = LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError
"""What comes of using JSON that has another shape than the one written."""


def changed(path: Path, line: int | None = None, fix: str = MOVE_IT) -> InputError:
    if line is None:
        fault = _(
            "{path} is not as this run left it; a spreadsheet or an editor may have saved it.", path=path
        )
    else:
        fault = _(
            "{path} is not as this run left it, from line {line:,}; a spreadsheet or an editor may have "
            "saved it.",
            path=path,
            line=line,
        )
    return InputError(sentences(fault, fix))


def cannot_read(path: Path, error: OSError) -> InputError:
    return InputError(sentences(_("cannot read {path}: {cause}.", path=path, cause=cause_of(error)), MOVE_IT))


class Checksums:
    def __init__(self, folder: Path, prefix: str = "") -> None:
        self._path = folder / f"{prefix}{CHECKSUMS_FILE}"
        self._digests: dict[str, str | None] = self._read() if os.path.lexists(self._path) else {}
        """By the path from the folder. None while the file is being replaced, when either content is ours."""

    def _read(self) -> dict[str, str | None]:
        try:
            content = read_object(self._path)
            check_format(content, FORMAT, VERSION)
        except InputError:
            raise changed(self._path) from None
        if not isinstance(digests := content.get("sha256"), dict):
            raise changed(self._path)
        return digests

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._path.parent)).as_posix()

    def check(self, path: Path, recognise: Recognise = lambda _data: True, fix: str = MOVE_IT) -> None:
        """A file may be missing. Earlier releases kept no checksums, so theirs go by `recognise`."""
        if (data := _content(path)) is None:
            return
        name, digest = self._name(path), hashlib.sha256(data).hexdigest()
        try:
            is_ours = self._digests[name] in (None, digest) if name in self._digests else recognise(data)
        except MISSHAPEN:
            is_ours = False
        if not is_ours:
            raise changed(path, fix=fix)
        self._digests[name] = digest

    @contextmanager
    def replacing(self, path: Path) -> Iterator[None]:
        """Around the writing of a file. One that was made or edited since the check is refused."""
        self.check(path, lambda _data: False)
        before = dict(self._digests)
        self._save(before | {self._name(path): None})
        try:
            yield
        except InputError:
            self._save(before)
            raise
        self._save(before | {self._name(path): hashlib.sha256(_content(path) or b"").hexdigest()})

    def write(self, path: Path, data: bytes) -> None:
        with self.replacing(path):
            write_whole(path, data)

    def _save(self, digests: dict[str, str | None]) -> None:
        self._digests = dict(sorted(digests.items()))
        write_object(self._path, {**format_marks(FORMAT, VERSION), "sha256": self._digests})


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot_read(path, error) from None
