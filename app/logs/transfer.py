"""The public ways between other programs' files and records."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

from paiju.games.errors import InputError
from paiju.games.record import Record, first_state
from paiju.games.text.files import (
    PathLike,
    change_file,
    check_unused,
    format_marks,
    read_object,
    user_path,
    write_object,
)
from paiju.games.text.messages import _, listing, term
from paiju.games.text.values import read_name, read_switch
from paiju.logs.formats import botzone_doudizhu, botzone_mahjong, showdown
from paiju.logs.reading import Found, Read, games_in
from paiju.logs.source import opened
from paiju.requests import POSITION_FORMAT, POSITION_VERSION
from paiju.tournaments.bots import plays
from paiju.tournaments.bots.botzone import mahjong_referee

_WRITERS = {
    "botzone": {plays.GAME: botzone_doudizhu.FORMAT, mahjong_referee.GAME: botzone_mahjong.FORMAT},
    "rlcard-showdown": {plays.GAME: showdown.FORMAT},
}
_ALIASES = {"showdown": "rlcard-showdown", "rlcard": "rlcard-showdown"}


@dataclass(frozen=True)
class Refused:
    game: int
    """Its number in the file, from 1."""
    error: str


@dataclass(frozen=True)
class Import:
    records: list[str]
    """The paths of the files. One that does not show every hand is a position file."""
    refused: list[Refused]
    interrupted: bool = False


def import_games(
    file: PathLike, *, out: PathLike, keep_names: bool = False, stop: Event | None = None
) -> Import:
    """Write each game of another program's log, or of notes, as a file in the folder `out`.

    The format is told from the content. Players' names, ids and addresses are dropped unless `keep_names`.
    """
    keeps = read_switch("keep_names", keep_names)
    records: list[str] = []
    refused: list[Refused] = []
    folder, stem = user_path(out), user_path(file).name.partition(".")[0] or "game"
    for number, read in _read_all(file):
        if stop and stop.is_set():
            return Import(records, refused, interrupted=True)
        if isinstance(read, InputError):
            refused.append(Refused(number, read.message))
            continue
        if not records:
            change_file(folder, lambda: folder.mkdir(parents=True, exist_ok=True))
        records.append(str(folder / f"{stem}-{number:06}.json"))
        _write_new(Path(records[-1]), _stored(read, keeps))
    if not records:
        raise InputError(refused[0].error).at(str(file))
    return Import(records, refused)


def _read_all(file: PathLike) -> Iterator[tuple[int, Read | InputError]]:
    """A file that breaks off loses none of the games before the break."""
    number = 0
    with opened(file) as stream:
        try:
            for found in games_in(stream):
                yield (number := found.number), _checked(found)
        except InputError as error:
            yield number + 1, error


def _checked(found: Found) -> Read | InputError:
    try:
        return found.read()
    except InputError as error:
        return error


def _stored(read: Read, keeps_names: bool) -> dict[str, Any]:
    if not isinstance(record := read.request["game"], Record):
        return format_marks(POSITION_FORMAT, POSITION_VERSION) | read.request
    return record.to_dict() | ({"source": read.personal} if keeps_names and read.personal else {})


def _write_new(path: Path, content: dict[str, Any]) -> None:
    """The same import may be run again, as after a stop."""
    try:
        check_unused(path)
    except InputError:
        if read_object(path) | {"written_by": None} != json.loads(json.dumps(content | {"written_by": None})):
            raise
    else:
        write_object(path, content)


def export_game(record: Record, *, format: str) -> Any:
    """A finished game as the JSON value of another program: "botzone" or "rlcard-showdown"."""
    name = read_name("format", _ALIASES.get(str(format).lower(), format), _WRITERS)
    game, writers = first_state(record)[0].spec.name, _WRITERS[name]
    if game not in writers:
        games = listing(map(term, writers), " and ")
        raise InputError(
            _("{format} has only {games}, and this is {game}.", format=name, games=games, game=term(game))
        )
    if record.to_act is not None:
        raise InputError(_("the game is not over. Export a record of a finished one."))
    write = writers[game].write
    assert write is not None
    return write(record)
