"""A file of logs as a stream of lines, unpacked if it is a gzip or a zip file."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from paiju.games.errors import InputError
from paiju.games.text.files import PathLike, cannot_read, user_path
from paiju.games.text.messages import _
from paiju.games.text.parsing import encoding_of

MAX_UNPACKED_BYTES = 4_000_000_000
MAX_ENTRY_BYTES = 64_000_000
"""For what must be held at once: a line, or a file that is not one game a line."""

_HEAD_BYTES = 1 << 16
_GZIP, _ZIP = b"\x1f\x8b", b"PK\3\4"
_NOT_ASCII = bytes(range(128, 256))
_DAMAGE = (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError)


class Source:
    """It can be read once: by `lines`, `text` or `data`."""

    def __init__(self, stream: IO[bytes], member: str = "") -> None:
        self.member = member
        """Its name in a zip file."""
        self.start = stream.read(_HEAD_BYTES)
        stream.seek(0)
        self._stream = stream

    @property
    def head(self) -> str:
        """The start of the text, by which its format is told."""
        return self.start.decode(self._encoding(), errors="replace").lstrip("\ufeff")

    def _encoding(self) -> str:
        is_cut = len(self.start) == _HEAD_BYTES and b"\0" not in self.start
        return encoding_of(self.start.rstrip(_NOT_ASCII) if is_cut else self.start)

    def lines(self) -> Iterator[str]:
        text, read = io.TextIOWrapper(self._stream, self._encoding(), errors="replace"), 0
        while line := text.readline(MAX_ENTRY_BYTES + 1):
            if len(line) > MAX_ENTRY_BYTES:
                raise too_large()
            yield line if read else line.lstrip("\ufeff")
            if (read := read + len(line)) > MAX_UNPACKED_BYTES and isinstance(self._stream, gzip.GzipFile):
                raise _unpacks_too_far()

    def data(self) -> bytes:
        if len(data := self._stream.read(MAX_ENTRY_BYTES + 1)) > MAX_ENTRY_BYTES:
            raise too_large()
        return data


def too_large() -> InputError:
    return InputError(
        _(
            "more than {limit:,} bytes come in one piece. Save one game a line, or split the file.",
            limit=MAX_ENTRY_BYTES,
        )
    )


def _unpacks_too_far() -> InputError:
    return InputError(
        _(
            "it unpacks to more than the limit of {limit:,} bytes. Unpack it yourself.",
            limit=MAX_UNPACKED_BYTES,
        )
    )


def sources_in(stream: IO[bytes]) -> Iterator[Source]:
    """The file itself, or each of those that are packed in it."""
    plain = Source(stream)
    if plain.start.startswith(_GZIP):
        yield Source(gzip.GzipFile(fileobj=stream))  # type: ignore[arg-type]
    elif plain.start.startswith(_ZIP):
        archive = zipfile.ZipFile(stream)
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _unpacks_too_far()
        for member in archive.infolist():
            if not member.is_dir() and not member.filename.startswith("__MACOSX"):
                yield Source(archive.open(member), member.filename)
    else:
        yield plain


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise InputError(
            _("the packed file is cut short, damaged or locked. Get it again, or unpack it.")
        ) from None


@contextmanager
def opened(path: PathLike) -> Iterator[IO[bytes]]:
    try:
        stream = user_path(path).open("rb")
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from None
    with stream:
        # A pipe cannot be read twice.
        yield stream if stream.seekable() else io.BytesIO(stream.read(MAX_ENTRY_BYTES))
