"""The form for a position. The game's own readers read each field, and the page shows the result."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.pieces import NOTHING, Item, Piece, card_piece, seat_piece
from paiju.games.spec import Field
from paiju.games.text.messages import _
from paiju.games.text.notices import collecting
from paiju.games.text.parsing import parse_json
from paiju.games.text.settings import Settings
from paiju.games.text.values import Fields, is_blank, read_fields, read_int, read_name, read_switch
from paiju.table.positions import card_fields, split_request
from paiju.table.study.edits import with_piece, without_piece

_BETWEEN_ITEMS = ", "
_JSON_START = re.compile(r'\s*(\{|\[\s*[{["])')
_SEPARATOR = re.compile(r"[;/|,、\s]")


@dataclass(frozen=True)
class Entry:
    """One field as the form shows it."""

    value: Any
    text: str
    """What may be typed in its place."""
    items: list[Item] | None = None
    """None unless it holds cards that can be read."""


def answer(given: Fields) -> dict[str, Any]:
    """The fields after an `edit`, if there is one. The others keep their values."""
    request = dict(given)
    edit, is_open = request.pop("edit", None), read_switch("open", request.pop("open", False))
    name, options, fields = split_request(request)
    form = _Form(load_game(name, options), is_open)
    with collecting() as notes:
        values = form.read(fields)
        if edit is not None:
            values = form.edited(
                values, Settings(edit, known=("field", "add", "take", "item", "opens")).given
            )
        entries = form.entries(values)
    return {"fields": {name: form.shown(name, entry) for name, entry in entries.items()}, "notes": notes}


class _Form:
    def __init__(self, game: Game, is_open: bool) -> None:
        self._game, self._writer = game, game.reader.field_writer(game)
        self._fields = {
            each.name: each for each in (game.spec.open_fields if is_open else game.spec.view_fields)
        }
        self._with_cards = [name for name in self._fields if name in card_fields(game, is_open)]

    def read(self, given: Fields) -> dict[str, Any]:
        fields = read_fields(_("position field"), given, self._fields)
        return {
            name: _from_json(value)
            for name, value in fields.items()
            if self._fields[name].may_be_empty or not is_blank(value)
        }

    def entries(self, values: Fields) -> dict[str, Entry]:
        """Where the fields make a position, each one's text and pieces are checked to make the same."""
        plain, meant = self._game.reader.clarify(values), self._reading(values)
        entries = {name: next(self._choices(name, values[name], plain[name])) for name in values}
        if (
            meant is None
            or self._reading({name: self._written(each) for name, each in entries.items()}) == meant
        ):
            return entries
        for name, value in values.items():
            choices = self._choices(name, value, plain[name])
            faithful = (
                each for each in choices if self._reading({**plain, name: self._written(each)}) == meant
            )
            entries[name] = next(faithful, _verbatim(value))
        return entries

    def _choices(self, name: str, value: object, plain: object) -> Iterator[Entry]:
        """The ways to show a value, the likeliest first."""
        field = self._fields[name]
        if name in self._with_cards:
            # A text such as "3 4 5 6 7" may be one item.
            for reading in [plain, [plain]] if field.is_list and isinstance(plain, str) else [plain]:
                with suppress(InputError):
                    items = self._items(name, reading)
                    yield Entry(
                        value, value if value and isinstance(value, str) else self._text(items), items
                    )
        elif (text := _plain_text(field, value)) is not None:
            yield Entry(value, text)
        yield _verbatim(value)

    def _items(self, name: str, value: object) -> list[Item]:
        items = [self._writer.split(text) for text in self._writer.write_items(name, value)]
        if None in items:
            raise InputError(_("these cards cannot be picked. Change them by typing, or clear the field."))
        return [item for item in items if item]

    def _text(self, items: list[Item]) -> str:
        return _BETWEEN_ITEMS.join(map(self._writer.join, items))

    def _written(self, entry: Entry) -> object:
        return _from_json(entry.text) if entry.items is None else self._text(entry.items)

    def _reading(self, values: Fields) -> object:
        try:
            position = self._game.read_position(values)
        except InputError:
            return None
        return position.state.tolist(), position.past.moves.tolist()

    def edited(self, values: Fields, edit: Fields) -> dict[str, Any]:
        name, entries = (
            read_name(_("position field"), edit.get("field"), self._with_cards),
            self.entries(values),
        )
        plain, field = self._game.reader.clarify(values), self._fields[name]
        items = entries[name].items if name in entries else []
        if items is None:
            # For the reason, where a reader has one.
            self._items(name, plain[name])
            raise InputError(_("these cards cannot be picked. Change them by typing, or clear the field."))
        place = (
            read_int("item", edit["item"], 0, max(len(items) - 1, 0)) if "item" in edit else len(items) - 1
        )
        if "take" in edit and items:
            piece = read_int("take", edit["take"], 0, len(items[place]) - 1)
            items = without_piece(items, place, piece, self._writer.filler(name, place == len(items) - 1))
        else:
            opens = read_switch("opens", edit.get("opens", False))
            key, fills = self._key(name, edit.get("add")), "item" in edit
            items = with_piece(items, place, key, field.is_list, opens, fills)
        # One field can settle how another is spelt, and may no longer do so once it is rewritten.
        settled = {key: self._written(each) for key, each in entries.items() if plain[key] != values[key]}
        changed = {**values, **settled, name: self._text(items)}
        return {key: value for key, value in changed.items() if key != name or items}

    def _key(self, name: str, text: object) -> Piece:
        keys = [*map(card_piece, self._game.scenery.palette()), *self._writer.marks(name)]
        found = read_name("card", text, [key.text for key in keys])
        return next(key for key in keys if key.text == found)

    def shown(self, name: str, entry: Entry) -> dict[str, Any]:
        items = entry.items or []
        is_by_seat = self._writer.is_by_seat(name, items)
        titles = [
            seat_piece(place).label if is_by_seat and item[0].role != "seat" else ""
            for place, item in enumerate(items)
        ]
        return {"value": entry.value, "text": entry.text, "items": items, "titles": titles}


def _from_json(value: object) -> object:
    """A value that has no other text is shown as JSON, and may come back so."""
    if isinstance(value, str) and _JSON_START.match(value):
        with suppress(InputError):
            return parse_json(value)
    return value


def _verbatim(value: object) -> Entry:
    return Entry(value, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _plain_text(field: Field, value: object) -> str | None:
    """Of a field without cards. A switch is "true" or empty."""
    if field.is_switch:
        with suppress(InputError):
            return "true" if read_switch(field.name, value) else ""
    if not isinstance(value, list):
        return None if isinstance(value, Mapping) else str(value) or NOTHING.text
    items = [
        f"{item['seat']}:{item['move']}"
        if isinstance(item, Mapping) and item.keys() == {"seat", "move"}
        else item
        for item in value
    ]
    if all(
        isinstance(item, str | int) and not _SEPARATOR.search(str(item).replace(": ", ":")) for item in items
    ):
        return (_BETWEEN_ITEMS if field.is_list else " ").join(map(str, items))
    return None
