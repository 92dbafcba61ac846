"""Machine code and tables on disk: in the user's cache, and in the package if a wheel has brought some.

A file's name is a hash of what it was made from, so no file is ever out of date. It starts with a hash of
its name and content, so a damaged one is noticed, and counts as missing.
"""

import contextlib
import functools
import hashlib
import json
import os
import re
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import llvmlite
import numba
import platformdirs

from paiju.games.runtime.cache.target import Target, local_target

_RUNTIME = Path(__file__).parents[1]
PREBUILT = _RUNTIME / "prebuilt"
MANIFEST = "target.json"

# These decide the machine code, beside the functions themselves.
_CODE_GENERATORS = ("atomics.py", "bits.py", "lanes.py", "lookup.py", "compiler/*.py")
_FORMAT = 1
"""Of the files. Raise it when the fields of `Built` change."""
_CHECK_BYTES = hashlib.sha256().digest_size
_LOCK, _LOCK_SECONDS = "lock", 10
_KEPT_SECONDS = 30 * 24 * 3600
# The user may have chosen a folder that holds other things. All but `code` are the first release's.
_OUR_FOLDERS = re.compile(r"(code|games|heuristics|solver|search|tournaments)-[0-9a-f]{16}")


def folder_name(target: Target) -> str:
    """Code is shared only between processes that would have compiled it alike."""
    tools = (
        _FORMAT,
        sys.implementation.cache_tag,
        numba.__version__,
        llvmlite.__version__,
        numba.config.BOUNDSCHECK or 0,
    )
    return "code-" + hashlib.sha256(repr((tools, asdict(target), _generators())).encode()).hexdigest()[:16]


@functools.cache
def _generators() -> str:
    paths = (path for pattern in _CODE_GENERATORS for path in sorted(_RUNTIME.glob(pattern)))
    sources = (path.read_text("utf-8") for path in paths)
    return hashlib.sha256("".join(sources).encode()).hexdigest()


@functools.cache
def user_folder() -> Path:
    root = os.environ.get("PAIJU_CACHE_DIR") or platformdirs.user_cache_path("paiju", False, opinion=False)
    return Path(root, folder_name(local_target()))


@functools.cache
def prebuilt_folder() -> Path | None:
    """The wheel's own, if this processor can run its code and the same Python and numba have made it."""
    for manifest in PREBUILT.glob(f"*/{MANIFEST}"):
        with contextlib.suppress(OSError, ValueError, TypeError):
            target = Target(**json.loads(manifest.read_bytes()))
            if manifest.parent.name == folder_name(target) and local_target().can_run(target):
                return manifest.parent
    return None


def seal() -> None:
    """Turn the cache that has just been filled inside a wheel's tree into that wheel's prebuilt folder."""
    (user_folder() / MANIFEST).write_text(json.dumps(asdict(local_target())), "utf-8")
    (user_folder() / _LOCK).unlink(missing_ok=True)


def is_writable() -> bool:
    try:
        user_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=user_folder()).close()
    except OSError:
        return False
    return True


def load(name: str) -> bytes | None:
    if (content := _read(user_folder() / name)) is not None:
        # Pruning goes by the time of the last use.
        with contextlib.suppress(OSError):
            os.utime(user_folder() / name)
        return content
    prebuilt = prebuilt_folder()
    return _read(prebuilt / name) if prebuilt else None


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            check, content = file.read(_CHECK_BYTES), file.read()
    except OSError:
        return None
    return content if check == _check(path.name, content) else None


def _check(name: str, content: bytes) -> bytes:
    digest = hashlib.sha256(name.encode())
    digest.update(content)
    return digest.digest()


def save(name: str, content: bytes) -> None:
    """A write that fails only costs the next run some time, and so is ignored."""
    from filelock import FileLock

    folder = user_folder()
    draft = folder / f"{name}.part"
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK, timeout=_LOCK_SECONDS):
            try:
                draft.write_bytes(_check(name, content) + content)
                draft.replace(folder / name)
            finally:
                draft.unlink(missing_ok=True)
            _prune(folder.parent)


@functools.cache
def _prune(root: Path) -> None:
    """Once in a process that adds to the cache: delete what no version of paiju has used for a month."""
    oldest = time.time() - _KEPT_SECONDS
    for folder in root.iterdir():
        if _OUR_FOLDERS.fullmatch(folder.name) and not folder.is_symlink():
            for path in [*sorted(folder.rglob("*"), reverse=True), folder]:
                with contextlib.suppress(OSError):
                    if path.is_dir():
                        path.rmdir()
                    elif path.lstat().st_mtime < oldest:
                        path.unlink()
