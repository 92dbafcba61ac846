"""A file of many positions, puzzles or deals as one request for the solver each."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from paiju.games.catalog import load_game
from paiju.games.errors import InputError, printable, quote
from paiju.games.game import Game, Position
from paiju.games.record import Record, current_position, first_state, trail_of
from paiju.games.runtime.rng import new_stream
from paiju.games.text.messages import _, term
from paiju.games.text.notices import collecting, notify
from paiju.games.text.values import is_blank, normalise_name, read_assignments, read_fields, read_switch
from paiju.logs.list_entries import Entry, entries_in, within
from paiju.logs.reading import Found
from paiju.requests import read_stored
from paiju.search.strategies import read_strategy
from paiju.solver import hooks
from paiju.tournaments.inputs.deal_file import MAX_DEALS
from paiju.tournaments.inputs.position_table import ID, NAME, WINS

Options = Mapping[str, Any] | None

_CASE_KEYS = ("request", "expect")
_REMARKS = ("source", "note", "notes", "comment")


class Listed(NamedTuple):
    place: str
    """The file and the row, for a message."""
    name: str
    expected: bool | None
    request: dict[str, Any]
    """As a position file's. A deal or a game is a `Record`, under `game`."""


def listed_positions(path: Path, game: object, options: Options, only: int | None = None) -> Iterator[Listed]:
    """All, or only the one of that number. `game` is for rows that name none, and `options` win."""
    given = None if game is None else load_game(game, options)
    typed = read_fields(_("rule option"), options or {}, None)
    try:
        entries = _needed(entries_in(path, given, typed), only)
        are_deals = _are_deals(entries)
        for entry in entries if only is None else [entries[only - 1]]:
            # A log's own refusals say where they arose.
            content = entry.content.read().request if isinstance(entry.content, Found) else entry.content
            try:
                listed = _listed(entry._replace(content=content), are_deals, given, typed)
            except InputError as error:
                raise error.at(entry.place) if entry.place else error from None
            yield listed._replace(place=within(str(path), entry.place))
    except InputError as error:
        raise error.at(str(path)) from None


def _needed(found: Iterator[Entry], only: int | None) -> list[Entry]:
    """A log may be very long, and one of its games can be read without those that follow."""
    entries = []
    for entry in itertools.islice(found, MAX_DEALS + 1):
        entries.append(entry)
        if len(entries) == only and isinstance(entry.content, Found):
            break
    _check_count(len(entries), only)
    return entries


def _check_count(count: int, wanted: int | None) -> None:
    if not count:
        raise InputError(_("it holds no position. Add some."))
    if count > MAX_DEALS:
        raise InputError(_("it holds more than the limit of {limit:,} positions. Split it.", limit=MAX_DEALS))
    if count < (wanted or 0):
        raise InputError(_("its last game is number {number}. Choose one up to that.", number=count))


def _are_deals(entries: Iterable[Entry]) -> bool:
    """For the whole file, so that a deal with a card missing is refused and not solved as a position."""
    rows = [
        (each.game, _filled(each.content)) for each in entries if each.game and isinstance(each.content, dict)
    ]
    if not rows:
        return False
    spec, names = rows[0][0].spec, {name for _game, fields in rows for name in fields}
    of_deals, of_positions = set(spec.deal_fields), {field.name for field in spec.open_fields}
    if names & (of_deals ^ of_positions):
        return bool(names & of_deals - of_positions)
    return any(_is_deal(game, fields) for game, fields in rows)


def _filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {
        normalise_name(name): cell for name, cell in fields.items() if not (cell is None or is_blank(cell))
    }


def _is_deal(game: Game, fields: Mapping[str, Any]) -> bool:
    with suppress(InputError), collecting():
        return bool(game.reader.read_deal({name: fields.get(name) for name in game.spec.deal_fields}))
    return False


def _listed(entry: Entry, are_deals: bool, given: Game | None, options: dict[str, Any]) -> Listed:
    if isinstance(entry.content, InputError):
        raise entry.content
    fields = _unwrapped(read_fields("field", entry.content, None))
    labels = _filled({key: fields.pop(key, None) for key in (NAME, ID, WINS)})
    name = printable(str(labels.get(NAME, labels.get(ID, ""))))
    expected = read_switch(WINS, labels[WINS]) if WINS in labels else None
    if entry.game and "game" not in fields:
        request = _of_row(entry.game, _filled(fields), are_deals or entry.is_deal, options)
    else:
        request = fields if isinstance(fields.get("game"), Record) else read_stored(fields)
        stored = request.get("options", {})
        if options and isinstance(stored, dict):
            request["options"] = stored | options
    if given and (named := _game_of(request)) != given.spec.name:
        raise InputError(
            _("it is for the game {named}, not for {game}.", named=term(named), game=term(given.spec.name))
        )
    return Listed(entry.place, name, expected, request)


def _game_of(request: Mapping[str, Any]) -> str:
    game = request["game"]
    return (first_state(game)[0] if isinstance(game, Record) else load_game(game)).spec.name


def _unwrapped(fields: dict[str, Any]) -> dict[str, Any]:
    """A test case has the position under `request`, and the answer that it expects under `expect`."""
    if "request" not in fields:
        return fields
    request, expect = (read_fields("field", fields.pop(key, {}), None) for key in _CASE_KEYS)
    labels = {key: fields.pop(key, None) for key in (NAME, ID)} | {WINS: expect.pop(WINS, None)}
    for key in (key for key in (*fields, *expect) if key not in _REMARKS):
        notify(_("The file's key {key} is passed over.", key=quote(key)))
    return request | _filled(labels)


def _of_row(game: Game, fields: dict[str, Any], is_deal: bool, typed: dict[str, Any]) -> dict[str, Any]:
    spec = game.spec
    own = {*spec.deal_fields, *(field.name for field in spec.open_fields)}
    in_columns = [each.name for each in spec.listed_options if each.name in fields.keys() - own]
    options = read_fields(_("rule option"), fields.pop("options", {}), None)
    options |= {name: fields.pop(name) for name in in_columns} | typed
    if is_deal:
        return {"game": _dealt(game, fields, options)}
    return read_stored({**fields, "game": spec.name, "options": options})


def _dealt(game: Game, cards: dict[str, Any], options: dict[str, Any]) -> Record:
    """At its first play. The sides are fixed, since bidding could end in a new deal."""
    spec = game.spec
    if spec.sides_option:
        options = options | read_assignments(_("rule option"), [spec.sides_option])
        notify(_("Deals are solved without bidding, and seat 0 is {side}.", side=spec.first_side))
    start = Record(spec.name, options=options, cards=cards)
    record, game = start.copy(), first_state(start)[0]
    if _is_left_to_seed(start, options, cards):
        notify(_("What a deal leaves open is drawn by lot. --json shows each position as it was solved."))
    while record.to_act is not None and not _can_be_solved(position := current_position(record)):
        notify(_("The strategy rule makes the moves that come before a deal's first play."))
        move = read_strategy(game, "rule").choose(position, new_stream(0))
        record.play(game.notation.write_move(position.state, move))
    return start if record.to_act is None else record


def _is_left_to_seed(start: Record, options: dict[str, Any], cards: dict[str, Any]) -> bool:
    name = first_state(start)[0].spec.name
    return any(Record(name, options=options, cards=cards, seed=seed).state != start.state for seed in (1, 2))


def _can_be_solved(position: Position) -> bool:
    return bool(hooks.cards_to_solve(position.game.rules, position.state))


def at_first_play(source: str | Record) -> str | Record:
    """A finished game has nothing left to solve, so it stands for its deal, as that was bid."""
    if not isinstance(source, Record) or source.to_act is not None:
        return source
    (game, trail), record = trail_of(source), source.copy()
    for state, _move in reversed(trail):
        if record.to_act is not None and not hooks.cards_to_solve(game.rules, state):
            break
        record.undo()
    return record
