"""A file of lines that only grows, and that a later run reads back before it adds to it."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.files import cannot_write, encode


class Journal:
    """What has not been read back when the first line is added was cut short, and is dropped then."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._end = 0
        self._is_read = not path.exists()

    @contextmanager
    def _unread(self) -> Iterator[Iterator[bytes]]:
        if self._is_read:
            yield iter(())
            return
        try:
            with self.path.open("rb") as file:
                file.seek(self._end)
                yield (line for line in file if line.endswith(b"\n"))
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}. Restore the file.") from None

    @property
    def has_unread(self) -> bool:
        with self._unread() as lines:
            return any(lines)

    def read(self, most: int, multiple: int = 1) -> list[bytes]:
        with self._unread() as unread:
            lines = list(itertools.islice(unread, most))
        del lines[len(lines) - len(lines) % multiple :]
        self._end += sum(map(len, lines))
        return lines

    def read_objects(self, is_wanted: Callable[[dict[str, Any]], bool]) -> Iterator[dict[str, Any]]:
        """Lines of JSON, up to the first that is not wanted."""
        with self._unread() as lines:
            for line in lines:
                try:
                    if not is_wanted(entry := json.loads(line)):
                        return
                except (ValueError, LookupError, TypeError):
                    raise self.changed() from None
                self._end += len(line)
                yield entry

    def changed(self) -> InputError:
        return InputError(
            f"{self.path} is not as this run left it; a spreadsheet or an editor may have saved it. "
            "Restore the file, or choose a new folder."
        )

    def add(self, data: bytes) -> None:
        if self._is_read and not data:
            return
        try:
            with self.path.open("ab") as file:
                if not self._is_read:
                    file.truncate(self._end)
                self._is_read = True
                file.write(data)
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def add_objects(self, entries: Iterable[Mapping[str, Any]]) -> None:
        self.add(b"".join(encode(json.dumps(entry, ensure_ascii=False) + "\n") for entry in entries))
