"""Where a command's position comes from: flags, a position file, a game record, a match, a log or notes."""

import os
from collections.abc import Mapping
from typing import Any

import paiju
from paiju.games.catalog import is_game_name, load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.record import Record, first_state
from paiju.games.text.files import is_file_name, user_path
from paiju.games.text.messages import _
from paiju.games.text.notices import notify
from paiju.games.text.values import read_assignments, read_int
from paiju.logs.reading import MAX_GAME, request_in
from paiju.logs.source import opened


def read_source(
    source: str, rules: list[str] | None, after: str | None, flags: dict[str, Any]
) -> dict[str, Any]:
    """The keyword arguments of a query. Flags win over what a file says."""
    number = flags.pop("number", None)
    if is_folder(source):
        record, after = _game_of_event(source, number, after)
        request: dict[str, Any] = {"game": record}
    elif is_game_name(source) or not is_file_name(source):
        if number is not None:
            raise InputError(_("--game chooses a game out of a file. Give the file, or leave it out."))
        request = {"game": source}
    else:
        request = read_file(source, number)
    if after is not None:
        _rewind(request["game"], after)
    if rules:
        stored = request.get("options", {})
        typed = read_assignments(_("rule option"), rules)
        request["options"] = {**stored, **typed} if isinstance(stored, dict) else stored
    return request | flags


def list_to_solve(source: str, is_wanted: bool) -> str | None:
    """The source, if it holds many positions, or if it is a file and a table of verdicts `is_wanted`."""
    from paiju.logs.list_entries import holds_many

    if is_game_name(source):
        return None
    return source if (is_wanted and is_file_name(source)) or holds_many(user_path(source)) else None


def read_listed(
    path: str, game: str | None, rules: list[str] | None, after: str | None, flags: dict[str, Any]
) -> dict[str, Any]:
    """As `read_source`, for one position out of a file of many."""
    from paiju.logs.position_lists import at_first_play, listed_positions

    if "number" not in flags:
        notify(_("This is the first position of the file. Choose another as in --game 2."))
    number = read_int("--game", flags.pop("number", 1), 1, MAX_GAME)
    options = read_assignments(_("rule option"), rules or [])
    request = next(listed_positions(user_path(path), game, options, number)).request
    if after is None:
        request["game"] = at_first_play(request["game"])
    else:
        _rewind(request["game"], after)
    return request | flags


def is_folder(source: str) -> bool:
    return not is_game_name(source) and os.path.isdir(user_path(source))  # noqa: PTH112


def _game_of_event(folder: str, number: Any, after: str | None) -> tuple[Record, str | None]:
    """In a whole match, `after` counts on through its deals. Without it, the last deal is taken."""
    from paiju.tournaments.reviews.sources import is_event

    if number is None or not is_event(user_path(folder)):
        raise InputError(
            _("{path} is a folder. Give a file, or a tournament's folder and --game N.", path=folder)
        )
    stored = paiju.stored_game(folder, number)
    if isinstance(stored, Record) or after is None:
        return stored if isinstance(stored, Record) else stored.record, after
    *earlier, last = records = stored.records
    left = read_int("--after", after, 0, sum(len(each.turns) for each in records))
    for record in earlier:
        if left < len(record.turns):
            return record, str(left)
        left -= len(record.turns)
    return last, str(left)


def read_file(path: str, number: object = None) -> dict[str, Any]:
    """One of paiju's own, or a game out of another program's."""
    with opened(path) as stream:
        try:
            return request_in(stream, number)
        except InputError as error:
            raise error.at(path) from None


def _rewind(game: object, after: str) -> None:
    if not isinstance(game, Record):
        raise InputError(_("--after needs a game record; leave it out for a position."))
    kept = read_int("--after", after, 0, len(game.turns))
    for _turn in game.turns[kept:]:
        game.undo()


def game_of(terms: Mapping[str, Any]) -> Game:
    """Of what `read_source` gives."""
    game = terms["game"]
    return first_state(game)[0] if isinstance(game, Record) else load_game(game, terms.get("options"))
