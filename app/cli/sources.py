"""Where a command's position comes from: flags, a position file, a game record, a match, a log or notes."""

from collections.abc import Mapping
from typing import Any

from paiju.games.catalog import is_game_name, load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.record import Record, first_state
from paiju.games.text.files import is_file_name
from paiju.games.text.messages import _
from paiju.games.text.values import read_assignments, read_int
from paiju.logs.reading import request_in
from paiju.logs.source import opened


def read_source(
    source: str, rules: list[str] | None, after: str | None, flags: dict[str, Any]
) -> dict[str, Any]:
    """The keyword arguments of a query. Flags win over what a file says."""
    number = flags.pop("number", None)
    if is_game_name(source) or not is_file_name(source):
        if number is not None:
            raise InputError(_("--game chooses a game out of a file. Give the file, or leave it out."))
        request: dict[str, Any] = {"game": source}
    else:
        request = read_file(source, number)
    if after is not None:
        _rewind(request["game"], after)
    if rules:
        stored = request.get("options", {})
        typed = read_assignments(_("rule option"), rules)
        request["options"] = {**stored, **typed} if isinstance(stored, dict) else stored
    return request | flags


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
