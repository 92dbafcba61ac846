"""A bot's command line: its words and its program, by the rules of Windows or of other systems."""

import os
import re
import shlex
import sys
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"

_WINDOWS_SUFFIXES = (".exe", ".com", ".bat", ".cmd")
# Only around a whole word, since a folder may be called O'Brien.
_SINGLE_QUOTED = re.compile(r"""("[^"]*")|(?<!\S)'([^']*)'(?!\S)""")


def split_words(command: str, is_windows: bool) -> list[str]:
    """On Windows a backslash is part of a path, and escapes nothing. Raises ValueError at an open quote."""
    if not is_windows:
        return shlex.split(command)
    words = shlex.shlex(_SINGLE_QUOTED.sub(lambda found: found[1] or f'"{found[2]}"', command), posix=True)
    words.whitespace_split, words.commenters, words.escape, words.quotes = True, "", "", '"'
    return list(words)


def find_program(path: Path, is_windows: bool) -> Path | None:
    """The file that runs under this name. Windows goes by the suffix, which may be left out."""
    if not is_windows:
        return path if os.path.isfile(path) and os.access(path, os.X_OK) else None  # noqa: PTH113
    suffixes = ("",) if path.suffix.lower() in _WINDOWS_SUFFIXES else _WINDOWS_SUFFIXES
    return next(filter(os.path.isfile, (Path(f"{path}{suffix}") for suffix in suffixes)), None)
