"""A file of lines that only grows, and that a later run reads back before it adds to it.

Beside it, `NAME.crc` has the CRC-32 of each line. A checksum is written before its line, so wherever a
crash cuts the two, every line has one. Only the lines of earlier releases have none.
"""

import copy
import io
import itertools
import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from paiju.games.errors import InputError
from paiju.games.text.files import cannot_write, change_file, encode
from paiju.tournaments.storage.checksums import MISSHAPEN, cannot_read, changed

T = TypeVar("T")

_CRC = np.dtype("<u4")
_LINES_AT_ONCE = 8192


def _checksums(lines: Iterable[bytes]) -> bytes:
    return np.fromiter(map(zlib.crc32, lines), _CRC).tobytes()


@contextmanager
def _reading(path: Path, start: int) -> Iterator[IO[bytes]]:
    """A missing file reads as empty."""
    try:
        with path.open("rb") if os.path.lexists(path) else io.BytesIO() as file:
            file.seek(start)
            yield file
    except OSError as error:
        raise cannot_read(path, error) from None


class Journal:
    """What has not been read back when the first line is added was cut short, and is dropped then.

    So its owner calls `check_rest` before that. A copy of a journal reads on from the same place by itself.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._sums = path, path.with_suffix(".crc")
        self._end = self.lines = 0
        """How many have been read."""
        self.has_checksums = True
        """Whether all of those had one."""
        self._is_adding = False

    @contextmanager
    def _unread(self) -> Iterator[IO[bytes]]:
        with io.BytesIO() if self._is_adding else _reading(self.path, self._end) as file:
            yield file

    @property
    def next_line(self) -> bytes:
        """Empty unless a whole line is unread."""
        with self._unread() as file:
            line = file.readline()
        return line if line.endswith(b"\n") else b""

    def verify(self, lines: Sequence[bytes], before: int) -> bool:
        """Refuse one that does not fit its checksum, and return whether all have one."""
        with _reading(self._sums, before * _CRC.itemsize) as file:
            data = file.read(len(lines) * _CRC.itemsize)
        stored = np.frombuffer(data, _CRC, len(data) // _CRC.itemsize)
        if len(wrong := np.flatnonzero(stored != np.frombuffer(_checksums(lines[: len(stored)]), _CRC))):
            raise changed(self.path, before + int(wrong[0]) + 1)
        return len(stored) == len(lines)

    def read(self, most: int, multiple: int = 1) -> list[bytes]:
        with self._unread() as file:
            lines = list(itertools.islice(file, most))
        if lines and not lines[-1].endswith(b"\n"):
            lines.pop()
        if lines:
            self.has_checksums &= self.verify(lines, self.lines)
        del lines[len(lines) - len(lines) % multiple :]
        self._pass(lines)
        return lines

    def read_objects(self, convert: Callable[[Any], T], is_wanted: Callable[[T], bool]) -> Iterator[T]:
        """Lines of JSON, up to the first that is not wanted. `convert` raises if one is misshapen."""
        with self._unread() as file:
            for line in (line for line in file if line.endswith(b"\n")):
                has_checksum = self.verify([line], self.lines)
                try:
                    entry = convert(json.loads(line))
                except MISSHAPEN:
                    raise self.changed() from None
                if not is_wanted(entry):
                    break
                self.has_checksums &= has_checksum
                self._pass([line])
                yield entry

    def _pass(self, lines: Sequence[bytes]) -> None:
        self._end, self.lines = self._end + sum(map(len, lines)), self.lines + len(lines)

    def check_rest(self, is_cut_short: Callable[[bytes], bool]) -> None:
        """Refuse to drop what is unread, unless a crash can have left it."""
        with self._unread() as file:
            if (rest := file.read()) and not is_cut_short(rest):
                raise self.changed()

    def check_rest_of_objects(self, convert: Callable[[Any], object]) -> None:
        ahead = copy.copy(self)
        for _ in ahead.read_objects(convert, lambda _: True):
            pass
        ahead.check_rest(lambda rest: b'{"'.startswith(rest.rstrip(b"\0")[:2]) and b"\r" not in rest)

    def changed(self, lines_back: int = 0) -> InputError:
        """At the first unread line, or so many before it."""
        return changed(self.path, self.lines - lines_back + 1)

    def add(self, data: bytes) -> None:
        if not data and (self._is_adding or not os.path.lexists(self.path)):
            return
        try:
            with change_file(self.path, lambda: self.path.open("ab")) as file:
                if not self._is_adding:
                    file.truncate(self._end)
                    self._match_checksums()
                    self._is_adding = True
                elif file.tell() != self._end:
                    raise changed(self.path)
                with change_file(self._sums, lambda: self._sums.open("ab")) as sums:
                    sums.write(_checksums(io.BytesIO(data)))
                file.write(data)
                self._end += len(data)
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def _match_checksums(self) -> None:
        """Leave one for each line that has been read, and no more."""
        with change_file(self._sums, lambda: self._sums.open("ab")) as sums:
            kept = min(sums.tell() // _CRC.itemsize, self.lines)
            sums.truncate(kept * _CRC.itemsize)
            if kept < self.lines:
                with _reading(self.path, 0) as file:
                    lacking = itertools.islice(file, kept, self.lines)
                    while data := _checksums(itertools.islice(lacking, _LINES_AT_ONCE)):
                        sums.write(data)

    def add_objects(self, entries: Iterable[Mapping[str, Any]]) -> None:
        self.add(b"".join(encode(json.dumps(entry, ensure_ascii=False) + "\n") for entry in entries))
