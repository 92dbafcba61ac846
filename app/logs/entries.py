"""What a format declares, and how its files are cut into one entry for each game."""

import itertools
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from paiju.games.errors import InputError
from paiju.games.record import Record
from paiju.games.text.parsing import parse_json
from paiju.logs.logged_game import LoggedGame
from paiju.logs.source import MAX_ENTRY_BYTES, Source, too_large

Position = dict[str, Any]
"""What a position file holds, for an entry that does not show every hand."""


class Entry(NamedTuple):
    line: int | None
    """Where it starts, if its file is read by lines."""
    content: Any
    """An InputError, if it could not be parsed."""


@dataclass(frozen=True)
class LogFormat:
    title: str
    mark: re.Pattern[str] | bytes
    """What is near the start of its text, even of a broken one; or the bytes that it starts with."""
    entries: Callable[[Source], Iterator[Entry]]
    read: Callable[[Any], LoggedGame | Position]
    """Of an entry's content. If that has another form, this raises whatever Python does."""
    write: Callable[[Record], object] | None = None

    def fits(self, source: Source) -> bool:
        return (
            source.start.startswith(self.mark)
            if isinstance(self.mark, bytes)
            else bool(self.mark.search(source.head))
        )


def json_entries(
    source: Source, games_in: Callable[[Any], list[Any]] = lambda value: [value]
) -> Iterator[Entry]:
    """From one JSON value, or from one on each line. `games_in` takes apart a value that holds several."""
    lines = enumerate(source.lines(), 1)
    start = list(itertools.islice(((number, line) for number, line in lines if line.strip()), 2))
    if len(start) == 2 and any(_is_whole(line) for _, line in start):
        texts = ((number, line) for number, line in itertools.chain(start, lines) if line.strip())
        for number, line in texts:
            try:
                yield from (Entry(number, game) for game in games_in(parse_json(line, number)))
            except InputError as error:
                yield Entry(None, error)
    else:
        yield from (Entry(None, game) for game in games_in(parse_json(_whole_text(start, lines))))


def _is_whole(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict | list)
    except (ValueError, RecursionError):
        return False


def _whole_text(start: list[tuple[int, str]], rest: Iterator[tuple[int, str]]) -> str:
    """With its empty lines, so that a fault is placed right."""
    parts, size, last = [], 0, 0
    for number, line in itertools.chain(start, rest):
        parts.append("\n" * (number - last - 1) + line)
        size, last = size + len(line), number
        if size > MAX_ENTRY_BYTES:
            raise too_large()
    return "".join(parts)


def each_of(value: Any) -> list[Any]:
    """For a format whose game is an object, so that a list holds several."""
    return value if isinstance(value, list) else [value]
