"""A ledger on disk. Each change replaces the whole file at once, so a kill loses at most that change."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from paiju.games.errors import InputError
from paiju.games.text.files import PathLike, check_unused, read_object, user_path, write_object
from paiju.ledger.evening import Evening

_MAX_BYTES = 4_000_000


def create(path: PathLike, evening: Evening) -> None:
    with _lock(path):
        check_unused(path)
        write_object(path, evening.to_dict())


def load(path: PathLike) -> Evening:
    content = read_object(path, _MAX_BYTES)
    try:
        return Evening.from_dict(content)
    except InputError as error:
        raise error.at(str(path)) from None


@contextmanager
def changing(path: PathLike) -> Iterator[Evening]:
    """It is saved unless the change is refused."""
    with _lock(path):
        yield (evening := load(path))
        write_object(path, evening.to_dict())


def _lock(path: PathLike) -> FileLock:
    """The page and a command may both be at work. The lock lies elsewhere, to keep the folder clean."""
    name = hashlib.sha256(bytes(user_path(path).absolute())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"paiju-ledger-{name}.lock"))
