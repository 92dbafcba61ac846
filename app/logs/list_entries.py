"""The entries of a file of many positions: a table, JSON, JSON lines, another program's log, or a folder."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from paiju.games import match
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.text.files import read_object
from paiju.games.text.messages import _
from paiju.games.text.notices import collecting
from paiju.games.text.parsing import decode, parse_json
from paiju.games.text.values import normalise_name, tidy
from paiju.logs.formats import positions
from paiju.logs.reading import LOG_FORMATS, Found, games_in, is_log
from paiju.logs.source import opened, sources_in, unpacking
from paiju.tournaments.bots import plays
from paiju.tournaments.inputs.deal_file import COMMENT_MARKS, json_deals
from paiju.tournaments.inputs.position_table import NAME, header_of, is_of_puzzles, position_entries
from paiju.tournaments.reviews.sources import is_event

_OF_GAMES = tuple(each for each in LOG_FORMATS if each is not positions.PUZZLES)
_IN_A_WORKBOOK = (".xml", ".rels", "mimetype")


class Entry(NamedTuple):
    place: str
    content: Any
    """Its fields, or a log's `Found`; or an InputError, if it could not be parsed."""
    game: Game | None = None
    """For an entry that names none."""
    is_deal: bool = False
    """Whether its file says so."""


def holds_many(path: Path) -> bool:
    """Whether it is a list by its kind, however short, or a log of several games."""
    if not path.is_file():
        # A pipe cannot be read twice.
        return path.is_dir() and not is_event(path)
    with suppress(InputError), collecting(), opened(path) as stream, unpacking():
        if is_log(stream, _OF_GAMES):
            return len(list(itertools.islice(games_in(stream), 2))) > 1
        text = decode(next(sources_in(stream)).data())
        if not _is_json(text):
            return bool(header_of(text))
        return _is_in_lines(text) or isinstance(content := parse_json(text), list) or _is_deal_file(content)
    return False


def entries_in(path: Path, game: Game | None, options: Mapping[str, Any]) -> Iterator[Entry]:
    if path.is_dir():
        yield from _in_folder(path, game)
        return
    with opened(path) as stream:
        yield from (
            map(_of_log, games_in(stream)) if is_log(stream, _OF_GAMES) else _in_texts(stream, game, options)
        )


def _in_folder(folder: Path, game: Game | None) -> Iterator[Entry]:
    if is_event(folder):
        raise InputError(_("it is a tournament's folder. Choose one of its games, as in --game 0."))
    for path in sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".json"):
        content = read_object(path)
        yield Entry(
            path.name,
            content if NAME in content else {NAME: path.stem} | content,
            _unless_named(content, game),
        )


def _of_log(found: Found) -> Entry:
    return Entry(_("game {number}", number=found.number), found)


def within(outer: str, inner: str) -> str:
    """Two places as one. Either may be empty."""
    return _("{place}: {message}", place=outer, message=inner) if outer and inner else outer or inner


def _in_texts(stream: IO[bytes], game: Game | None, options: Mapping[str, Any]) -> Iterator[Entry]:
    with unpacking():
        for source in sources_in(stream):
            if source.member.endswith(_IN_A_WORKBOOK):
                raise InputError(_("the file is a workbook. Save the table as CSV."))
            try:
                text = decode(source.data())
                for entry in (
                    _in_json(text, game, options) if _is_json(text) else _in_table(text, game, options)
                ):
                    yield entry._replace(place=within(source.member, entry.place))
            except InputError as error:
                raise error.at(source.member) if source.member else error from None


def _in_table(text: str, game: Game | None, options: Mapping[str, Any]) -> Iterator[Entry]:
    if not (header := header_of(text)):
        raise InputError(_("the first row must name the columns, as in {columns}.", columns="hand_0,hand_1"))
    if game is None and not is_of_puzzles(header):
        raise _no_game()
    game = game or load_game(plays.GAME, options)
    return (Entry(place, fields, game) for place, fields in position_entries(game, text))


def _no_game() -> InputError:
    return InputError(_("it does not name its game. Do so, as in: paiju solve doudizhu --file FILE"))


def _lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Not `splitlines`, which would also cut a JSON string at a Unicode separator."""
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    return (
        (number, line)
        for number, line in lines
        if (start := tidy(line)) and not start.startswith(COMMENT_MARKS)
    )


def _is_json(text: str) -> bool:
    return any(
        tidy(line).startswith(("[", "{", "/*")) for _number, line in itertools.islice(_lines_of(text), 1)
    )


def _is_in_lines(text: str) -> bool:
    """The second line tells, if the first is the one with a fault."""
    lines = [tidy(line) for _number, line in itertools.islice(_lines_of(text), 2)]
    if len(lines) < 2 or not all(line.startswith("{") for line in lines) or lines[0].endswith("["):
        return False
    return any(not isinstance(_parsed(line, 1), InputError) for line in lines)


def _parsed(line: str, number: int) -> Any:
    try:
        return parse_json(line, number)
    except InputError as error:
        return error


def _is_deal_file(content: object) -> bool:
    return (
        isinstance(content, dict)
        and "deals" in map(normalise_name, content)
        and content.get("format") != match.FORMAT
    )


def _unless_named(content: object, game: Game | None) -> Game | None:
    return (
        None
        if isinstance(content, dict) and {"game", "request"} & set(map(normalise_name, content))
        else game
    )


def _in_json(text: str, game: Game | None, options: Mapping[str, Any]) -> Iterator[Entry]:
    values: list[tuple[str, Any]]
    if _is_in_lines(text):
        values = [(_("line {line}", line=number), _parsed(line, number)) for number, line in _lines_of(text)]
    elif isinstance(content := parse_json(text), list):
        values = [(_("position {number}", number=number), each) for number, each in enumerate(content, 1)]
    elif _is_deal_file(content):
        return _in_deal_file(content, game, options)
    else:
        values = [("", content)]
    return (Entry(place, value, _unless_named(value, game)) for place, value in values)


def _in_deal_file(content: dict[str, Any], game: Game | None, options: Mapping[str, Any]) -> Iterator[Entry]:
    named = next((value for key, value in content.items() if normalise_name(key) == "game"), None)
    if not (game or named):
        raise _no_game()
    game = game or load_game(named, options)
    for number, (_place, fields) in enumerate(json_deals(game, content), 1):
        yield Entry(_("position {number}", number=number), fields, game, is_deal=True)
