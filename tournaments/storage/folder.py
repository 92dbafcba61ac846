"""A run's folder. It belongs to one set of settings, and to one run at a time."""

import json
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, Self

import filelock

from paiju.games.errors import InputError, printable, quote
from paiju.games.text.files import (
    DRAFT_SUFFIX,
    PathLike,
    cannot_write,
    check_format,
    format_marks,
    read_object,
    user_path,
    write_object,
)
from paiju.games.text.messages import _, term
from paiju.games.text.notices import warn
from paiju.tournaments.storage.checksums import CHECKSUMS_FILE, MISSHAPEN, Checksums, changed

MAX_FILE_BYTES = 64_000_000

Settings = Mapping[str, Any]
Earlier = Callable[[Path, Settings], Settings]
"""Given a folder and its settings, what this run's settings would have been before it added anything."""
Defaults = Collection[tuple[str, Any]]
"""Those of options and parameters, by name."""

_LOCK_FILE = ".lock"
# What a run writes before its summary, and what file managers leave in a folder that they have shown.
_LITTER = (_LOCK_FILE, CHECKSUMS_FILE, ".DS_Store", "Thumbs.db", "desktop.ini")
_RESTORE = _("Restore it, or choose a new folder.")


class TakenError(InputError):
    """The place holds something else, or another run has it."""


def read_summary(folder: Path, kind: str, version: int, prefix: str = "") -> dict[str, Any]:
    path = folder / f"{prefix}{kind}.json"
    content = read_object(path, MAX_FILE_BYTES)
    try:
        check_format(content, f"paiju-{kind}", version)
    except InputError as error:
        raise error.at(str(path)) from None
    if not isinstance(content.get("settings"), dict) or not isinstance(content.get("result"), dict | None):
        raise changed(path, fix=_RESTORE)
    return content


def check_summary(folder: Path, kind: str, prefix: str = "") -> Checksums:
    checksums = Checksums(folder, prefix)
    fix = _(
        "Restore it; or, if its settings are still those of the run, delete {file}.",
        file=prefix + CHECKSUMS_FILE,
    )
    checksums.check(folder / f"{prefix}{kind}.json", fix=fix)
    return checksums


def stored_version(folder: PathLike | None, kind: str, newest: int) -> int:
    """The newest, unless a run has begun there."""
    if folder is None or not os.path.lexists(user_path(folder) / f"{kind}.json"):
        return newest
    return int(float(read_summary(user_path(folder), kind, newest)["version"]))


class RunFolder:
    """Its summary `KIND.json` has the format `paiju-KIND`, the settings, and in the end the result.

    A folder that does not name an option or a parameter is from before it existed, and had its default.
    """

    checksums: Checksums
    """Every whole file is checked and written through these."""

    def __init__(
        self,
        path: PathLike,
        kind: str,
        version: int,
        settings: Settings,
        defaults: Defaults,
        earlier: Earlier | None = None,
        prefix: str = "",
    ) -> None:
        """The names of the summary and of the checksums begin with the `prefix`."""
        self.path, self._kind, self._version, self._prefix = user_path(path), kind, version, prefix
        self._summary, self._settings, self._earlier = (
            self.path / f"{prefix}{kind}.json",
            _as_stored(settings),
            earlier,
        )
        self._defaults = _as_stored(list(defaults))
        self.stored: dict[str, Any] = {}
        """The summary that an earlier run left."""
        self.refusal: TakenError | None = None
        """Set if its games are those of an earlier `net` or `best`. They may be read, but not added to."""
        self._lock = filelock.FileLock(self.path / _LOCK_FILE, blocking=False, thread_local=False)

    def __enter__(self) -> Self:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # Before the lock, so that a refused folder gains no file; and after it, in case of a race.
            self._check()
            self._lock.acquire()
            try:
                self._check()
                self._begin()
            except BaseException:
                self._lock.release()
                raise
        except filelock.Timeout:
            raise TakenError(
                _("{path} is in use by another run. Wait for it, or choose a new folder.", path=self.path)
            ) from None
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise cannot_write(self.path, error) from None
        return self

    def __exit__(self, *_details: object) -> None:
        self._lock.release()

    def _check(self) -> None:
        names = [entry.name for entry in self.path.iterdir()]
        if self._summary.name not in names:
            if any(
                name.removeprefix(self._prefix) not in _LITTER and not name.endswith(DRAFT_SUFFIX)
                for name in names
            ):
                raise TakenError(
                    _(
                        "the folder {path} is not empty. Choose a new one, so that nothing is lost.",
                        path=self.path,
                    )
                )
            return
        self.stored = read_summary(self.path, self._kind, self._version, self._prefix)
        there = self.stored["settings"]
        try:
            here = _as_stored(self._earlier(self.path, there)) if self._earlier else self._settings
        except InputError:
            raise
        except MISSHAPEN:
            raise self.summary_changed() from None
        self._adds_settings = here != self._settings
        if (as_played := _with_old_revisions(there, here)) != here:
            self.refusal = TakenError(
                _(
                    "{path} holds games of another version of net or best, which played otherwise. "
                    "Choose a new folder to play more.",
                    path=self.path,
                )
            )
            if self._adds_settings:
                raise self.refusal
            here = as_played
        if difference := _difference("settings", there, here, self._defaults):
            raise TakenError(
                _(
                    "{path} holds a run with other settings: {difference}. Repeat its settings to go "
                    "on with it, or choose a new folder.",
                    path=self.path,
                    difference=difference,
                )
            )

    def _begin(self) -> None:
        self.checksums = check_summary(self.path, self._kind, self._prefix)
        if not self.stored or self._adds_settings:
            self.write_summary(self.stored.get("result"))
        if self.stored and (writer := self.stored.get("written_by")) != self._marks["written_by"]:
            warn(
                _(
                    "{path} was begun by {release}, whose searches may play otherwise.",
                    path=self.path,
                    release=printable(str(writer)),
                )
            )

    @property
    def _marks(self) -> dict[str, Any]:
        return format_marks(f"paiju-{self._kind}", self._version)

    def write_summary(self, result: Mapping[str, Any] | None) -> None:
        settings = self.stored["settings"] if self.refusal else self._settings
        with self.checksums.replacing(self._summary):
            write_object(self._summary, {**self._marks, "settings": settings, "result": result})

    def summary_changed(self) -> InputError:
        return changed(self._summary, fix=_RESTORE)


def _as_stored(settings: object) -> Any:
    return json.loads(json.dumps(settings))


def _with_old_revisions(there: Any, here: Any) -> Any:
    """The settings of this run, with each strategy as it was stored if that was in another revision."""
    if isinstance(there, list) and isinstance(here, list) and len(there) == len(here):
        return [*map(_with_old_revisions, there, here)]
    if not (isinstance(there, dict) and isinstance(here, dict)):
        return here
    is_same = all(there.get(key) == here.get(key) for key in ("label", "strategy"))
    if "revision" in here and is_same and there.get("revision") != here["revision"]:
        return there
    return {key: _with_old_revisions(there.get(key), value) for key, value in here.items()}


def _in_words(value: object) -> str:
    return (
        _("not set") if value is None else term("set", "state") if isinstance(value, dict) else quote(value)
    )


def _difference(name: str, there: Any, here: Any, defaults: list[Any]) -> str | None:
    """The first one, in words."""
    if there == here:
        return None
    if name == "policy":
        return _("a policy's code, numbers or version have changed since")
    if name == "records":
        return _("the records have changed since")
    if name == "fingerprint":
        return _("a bot's code has changed since")
    if isinstance(there, dict) and isinstance(here, dict):
        named = [key for key in here | there if key in there or [key, here[key]] not in defaults]
        parts = [(key, there.get(key), here.get(key)) for key in named]
    elif isinstance(there, list) and isinstance(here, list) and len(there) == len(here):
        parts = [(name, *pair) for pair in zip(there, here, strict=True)]
    else:
        return _(
            "{name} is {there} there and {here} here",
            name=term(name, "option"),
            there=_in_words(there),
            here=_in_words(here),
        )
    return next(filter(None, (_difference(*part, defaults) for part in parts)), None)
