"""Positions as the page gives them: the form for one, its picture, and pasted text."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict
from itertools import dropwhile
from typing import Any

from paiju.arguments import Flag, FlagParser, flag_name
from paiju.games.catalog import game_specs, is_game_name, load_game
from paiju.games.errors import InputError, quote
from paiju.games.record import Record
from paiju.games.spec import read_given
from paiju.games.text.files import parse_object
from paiju.games.text.messages import _
from paiju.games.text.parsing import decode
from paiju.games.text.values import Fields, read_assignments, read_fields, read_name, tidy
from paiju.requests import read_stored
from paiju.search.strategies import designs

# These tell a command how to search, and nothing about the position.
_OF_THE_SEARCH = (
    "nodes",
    "seconds",
    "jobs",
    "seed",
    "objective",
    "play",
    "all",
    "json",
    "lang",
    "table_mb",
    "verdict_only",
)


def split_request(given: Fields) -> tuple[str, Fields | None, Fields]:
    """The game, its options and the fields of a position. These stay a mapping, and name no argument."""
    request = read_fields(_("part of a request"), given, ("game", "options", "fields", "seconds"))
    fields = request.get("fields", {})
    if not isinstance(fields, Mapping):
        raise InputError(
            _("the fields of a position must be given by name, not {fields}.", fields=quote(fields))
        )
    return read_name("game", request.get("game"), game_specs()), request.get("options"), fields


def describe_games() -> list[dict[str, Any]]:
    """A preset comes spelt out, since on a form it only fills in the other options."""
    return [
        {
            "name": spec.name,
            "title": spec.title,
            "options": list(map(asdict, spec.options)),
            "presets": {name: spec.read_options(values) for name, values in spec.presets.items()},
            "strategies": [
                {"name": name, "help": each.help} for name, each in designs(load_game(spec.name)).items()
            ],
        }
        for spec in game_specs().values()
    ]


def describe_rules(given: Fields) -> dict[str, Any]:
    """What the page needs to know of a game under some options, before there are any cards."""
    name, options, _fields = split_request(given)
    game = load_game(name, options)
    spec, scenery = game.spec, game.scenery
    open_cards = scenery.card_fields + scenery.open_card_fields
    return {
        "seats": game.seats,
        "has_matches": game.match_rules is not None,
        "palette": scenery.palette(),
        "glossary": scenery.glossary(),
        "list_words": scenery.list_words(),
        "view_fields": [
            asdict(each) | {"has_cards": each.name in scenery.card_fields} for each in spec.view_fields
        ],
        "open_fields": [asdict(each) | {"has_cards": each.name in open_cards} for each in spec.open_fields],
    }


def picture(given: Fields) -> dict[str, Any]:
    """Just a hand has no table around it, and so no scene."""
    name, options, fields = split_request(given)
    game = load_game(name, options)
    if game.insights.is_bare_hand(fields):
        return {"scene": None}
    position = game.read_position(fields)
    scenery, is_puzzle = position.game.scenery, position.face_up
    return {"scene": scenery.scene(position.state, position.past, position.seat, is_puzzle, is_puzzle)}


def read_pasted(data: bytes) -> dict[str, Any]:
    """From a position file, or from a command such as the manual has."""
    text = decode(data)
    request = read_stored(parse_object(data)) if "{" in tidy(text) else _read_command(text)
    if isinstance(request["game"], Record):
        raise InputError(_("this is the record of a whole game. Open it under Review."))
    spec = game_specs()[read_name("game", request.pop("game"), game_specs())]
    options = spec.read_options(request.pop("options", {}))
    fields = {name: value for name, value in request.items() if name not in _OF_THE_SEARCH}
    defaults = spec.read_options({})
    return {
        "game": spec.name,
        "options": {name: value for name, value in options.items() if value != defaults[name]},
        "fields": read_given(_("position field"), fields, spec.position_fields),
    }


def _read_command(text: str) -> dict[str, Any]:
    try:
        words = shlex.split(tidy(text).replace("\\\r\n", " ").replace("\\\n", " "), comments=True)
    except ValueError:
        raise InputError(_("a quotation mark in the command is not closed. Add it.")) from None
    games = [word for word in words if is_game_name(word)]
    # Before the flags stand only a prompt and the names of the program and the command.
    args = list(dropwhile(_is_value, (word for word in words if word not in (*games, "--"))))
    if not games or not args:
        raise InputError(
            _(
                'paste a position file, or a command such as "paiju analyse doudizhu --hand '
                '3456778TJJQKKA22B".'
            )
        )
    spec = game_specs()[read_name("game", games[0], game_specs())]
    lists = {field.name for field in spec.position_fields if field.is_list}
    names = dict.fromkeys(["rule", *(field.name for field in spec.position_fields), *_OF_THE_SEARCH])
    flags = [Flag(flag_name(name), "TEXT", is_list=True, takes=_is_value, bare=True) for name in names]
    given, _words = FlagParser(flags, prog="paiju analyse", add_help_option=False).read(args)
    options = read_assignments(_("rule option"), map(str, given.pop("rule", [])))
    fields = {
        name: items[0] if len(items) == 1 else items if name in lists else " ".join(map(str, items))
        for name, items in given.items()
    }
    return {**fields, "game": spec.name, "options": options}


def _is_value(word: str) -> bool:
    return not word.startswith("--")
