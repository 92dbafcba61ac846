"""A run's folder. It belongs to one set of settings, and to one run at a time."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import filelock

from paiju.games.errors import InputError, quote
from paiju.games.files import (
    DRAFT_SUFFIX,
    PathLike,
    cannot_write,
    check_format,
    format_marks,
    read_object,
    user_path,
    write_object,
)

MAX_FILE_BYTES = 64_000_000

_LOCK_FILE = ".lock"
# What file managers leave in a folder that they have shown.
_LITTER = (_LOCK_FILE, ".DS_Store", "Thumbs.db", "desktop.ini")


class TakenError(InputError):
    """The place holds something else, or another run has it."""


def read_summary(folder: Path, kind: str, version: int) -> dict[str, Any]:
    path = folder / f"{kind}.json"
    content = read_object(path, MAX_FILE_BYTES)
    try:
        check_format(content, f"paiju-{kind}", version)
    except InputError as error:
        raise error.at(str(path)) from None
    return content


class RunFolder:
    """Its summary `KIND.json` has the format `paiju-KIND`, the settings, and in the end the result."""

    def __init__(self, path: PathLike, kind: str, version: int, settings: Mapping[str, Any]) -> None:
        self.path, self._kind, self._version = user_path(path), kind, version
        self._summary, self._settings = self.path / f"{kind}.json", json.loads(json.dumps(settings))
        self._lock = filelock.FileLock(self.path / _LOCK_FILE, blocking=False, thread_local=False)

    def __enter__(self) -> Self:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # Before the lock, so that a refused folder gains no file; and after it, in case of a race.
            self._check()
            self._lock.acquire()
            try:
                if not self._check():
                    self.write_summary(None)
            except BaseException:
                self._lock.release()
                raise
        except filelock.Timeout:
            raise TakenError(
                f"{self.path} is in use by another run. Wait for it, or choose a new folder."
            ) from None
        except OSError as error:
            raise cannot_write(self.path, error) from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def _check(self) -> bool:
        """Whether a run with these settings has begun here."""
        names = [entry.name for entry in self.path.iterdir()]
        if self._summary.name in names:
            stored = read_summary(self.path, self._kind, self._version).get("settings")
            if difference := _difference("settings", stored, self._settings):
                raise TakenError(
                    f"{self.path} holds a run with other settings: {difference}. "
                    "Repeat its settings to go on with it, or choose a new folder."
                )
            return True
        if any(name not in _LITTER and not name.endswith(DRAFT_SUFFIX) for name in names):
            raise TakenError(
                f"the folder {self.path} is not empty. Choose a new one, so that nothing is lost."
            )
        return False

    def write_summary(self, result: Mapping[str, Any] | None) -> None:
        marks = format_marks(f"paiju-{self._kind}", self._version)
        write_object(self._summary, {**marks, "settings": self._settings, "result": result})


def _difference(name: str, there: Any, here: Any) -> str | None:
    """The first one, in words."""
    if there == here:
        return None
    if name == "fingerprint":
        return "a bot's code has changed since"
    parts = []
    if isinstance(there, dict) and isinstance(here, dict):
        parts = [(key, there.get(key), here.get(key)) for key in here | there]
    elif isinstance(there, list) and isinstance(here, list) and len(there) == len(here):
        parts = [(name, *pair) for pair in zip(there, here, strict=True)]
    within = (_difference(*part) for part in parts)
    return next(filter(None, within), f"{name} is {quote(there)} there and {quote(here)} here")
