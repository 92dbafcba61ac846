"""The games of a file, whatever its format. Each is refereed, and one that fails stops no other."""

import itertools
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any

from paiju.games.errors import InputError, quote
from paiju.games.record import Record
from paiju.games.text.files import MAX_BYTES, parse_object
from paiju.games.text.messages import _, listing
from paiju.games.text.notices import collecting, notify
from paiju.games.text.parsing import decode
from paiju.games.text.values import read_int, tidy
from paiju.logs import notes
from paiju.logs.entries import Entry, LogFormat, Position
from paiju.logs.formats import (
    botzone_doudizhu,
    botzone_mahjong,
    botzone_tractor,
    douzero,
    ijcai,
    positions,
    showdown,
    tziakcha,
)
from paiju.logs.logged_game import LoggedGame
from paiju.logs.source import Source, sources_in, unpacking
from paiju.requests import read_stored

LOG_FORMATS = (
    douzero.FORMAT,
    botzone_tractor.FORMAT,
    botzone_doudizhu.FORMAT,
    botzone_mahjong.FORMAT,
    showdown.FORMAT,
    tziakcha.FORMAT,
    ijcai.FORMAT,
    positions.PUZZLES,
    positions.HAND_STRINGS,
)
FORMATS = (*LOG_FORMATS, notes.FORMAT)
MAX_GAME, _MOST_COUNTED = 10**9, 1000

_OWN_FILE = re.compile(r'"format"\s*:\s*"paiju-')

_MALFORMED = (
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    StopIteration,
    SyntaxError,
    RecursionError,
    MemoryError,
)


@dataclass(frozen=True)
class Read:
    """One game of a file, once it has been checked."""

    request: Position
    """A position file's fields; or a `Record`, under `game`."""
    personal: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Found:
    """One game of a file, which is not read until it is asked for."""

    number: int
    """From 1."""
    format: LogFormat
    member: str
    entry: Entry

    def logged(self) -> LoggedGame | Position:
        try:
            if isinstance(self.entry.content, InputError):
                raise self.entry.content
            return self.format.read(self.entry.content)
        except InputError as error:
            raise self.placed(error) from None
        except KeyError as error:
            missing = _(
                "it lacks {key}, or has that where it does not belong. Restore the game.",
                key=quote(error.args[0]),
            )
            raise self.placed(InputError(missing)) from None
        except _MALFORMED:
            raise self.placed(InputError(_("some of it is not in this format. Restore the game."))) from None

    def read(self) -> Read:
        logged = self.logged()
        if not isinstance(logged, LoggedGame):
            return Read(logged)
        try:
            return Read({"game": logged.refereed()}, logged.personal)
        except InputError as error:
            raise self.placed(error) from None

    def placed(self, error: InputError) -> InputError:
        if self.entry.line:
            error = error.at(_("game {number}, from line {line}", number=self.number, line=self.entry.line))
        elif self.format is not notes.FORMAT:
            error = error.at(_("game {number}", number=self.number))
        return _in_format(error, self.format, self.member)


def _in_format(error: InputError, format: LogFormat, member: str) -> InputError:
    error = error.at(_("read as {format}", format=format.title))
    return error.at(member) if member else error


def format_of(source: Source, formats: tuple[LogFormat, ...] = FORMATS) -> LogFormat | None:
    if _OWN_FILE.search(source.start.decode("latin-1")):
        return None
    return next((each for each in formats if each.fits(source)), None)


def is_log(stream: IO[bytes], formats: tuple[LogFormat, ...] = FORMATS) -> bool:
    try:
        with unpacking():
            return any(format_of(source, formats) for source in sources_in(stream))
    except InputError:
        # Packed and damaged, or no text at all. Reading it as a log says which.
        return True
    finally:
        stream.seek(0)


def games_in(stream: IO[bytes]) -> Iterator[Found]:
    """At least one. In a zip file, members of no known format are passed over with a notice."""
    count, unknown = 0, []
    with unpacking():
        for source in sources_in(stream):
            if (format := format_of(source)) is None or (source.member and format is notes.FORMAT):
                unknown.append(source.member)
                continue
            try:
                for count, entry in enumerate(format.entries(source), count + 1):  # noqa: B020
                    yield Found(count, format, source.member, entry)
            except InputError as error:
                raise _in_format(error, format, source.member) from None
    if not count:
        raise _unknown_format()
    for member in unknown:
        notify(_("{name} is in no known format, and is passed over.", name=quote(member)))


def request_in(stream: IO[bytes], number: object = None) -> Position:
    """From one of paiju's own files, or from a log or notes."""
    if is_log(stream):
        return _one_game(stream, number)
    data = stream.read(MAX_BYTES + 1)
    if 0 < len(data) <= MAX_BYTES and "{" not in tidy(decode(data)):
        raise _unknown_format()
    read_int("--game", number or 1, 1, 1)
    return read_stored(parse_object(data))


def count_games(stream: IO[bytes]) -> int:
    """As far as the file can be read, and up to as many as a list can offer."""
    count = 1
    with suppress(InputError), collecting():
        for found in itertools.islice(games_in(stream), _MOST_COUNTED):
            count = found.number
    return count


def _unknown_format() -> InputError:
    titles = listing((each.title for each in FORMATS), "; ")
    return InputError(_("it holds no game in a known format. These were tried: {formats}.", formats=titles))


def _one_game(stream: IO[bytes], number: object = None) -> Position:
    """That of this number, or else the first."""
    wanted, found = read_int("--game", number or 1, 1, MAX_GAME), None
    games = games_in(stream)
    for found in itertools.islice(games, wanted):  # noqa: B007
        pass
    assert found is not None
    if found.number < wanted:
        raise InputError(_("its last game is number {number}. Choose one up to that.", number=found.number))
    request = found.read().request
    if number is None and next(games, None):
        notify(_("The file has more games, and this is the first. Choose another as in --game 2."))
    return request


def record_in(request: Position) -> Record:
    if not isinstance(request["game"], Record):
        raise InputError(_("this does not show every hand, so it is no record of a whole game."))
    return request["game"]
