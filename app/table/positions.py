"""Positions as the page gives them: the form for one, its picture, and pasted text."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import asdict
from itertools import takewhile
from typing import Any

from paiju.arguments import Flag, FlagParser, flag_name
from paiju.games.catalog import game_specs, is_game_name, load_game
from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.record import Record
from paiju.games.text.files import parse_object
from paiju.games.text.messages import _, listing
from paiju.games.text.parsing import decode
from paiju.games.text.settings import Setting, Settings
from paiju.games.text.values import Fields, find_name, read_assignments, read_fields, read_name, tidy
from paiju.heuristics.learned.features import OBJECTIVES
from paiju.requests import read_stored
from paiju.search.puzzles import has_puzzles
from paiju.search.strategies import designs
from paiju.table.limits import MOST_SECONDS
from paiju.table.study.drawing import cards_drawn

SECONDS = Setting("seconds", 5.0, limits=(0.1, MOST_SECONDS))
ASKED = ("play", "objective", "seconds")
"""What the form has beside the position."""
# These tell a command how to search or to print, and the page has nothing for them.
_OF_THE_COMMAND = ("nodes", "jobs", "seed", "all", "json", "lang", "table_mb", "verdict_only", "graph")
_COMMANDS = ("analyse", "analyze", "solve")
_PROGRAM = re.compile(r"(.*[/\\>$])?paiju(\.exe)?|[$>%]", re.IGNORECASE)


def split_request(given: Fields) -> tuple[str, Fields | None, Fields]:
    """The game, its options and the fields of a position. These stay a mapping, and name no argument."""
    request = read_fields(_("part of a request"), given, ("game", "options", "fields", *ASKED))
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
            "has_puzzles": has_puzzles(spec),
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
    return {
        "seats": game.seats,
        "has_matches": game.match_rules is not None,
        "palette": game.scenery.palette(),
        "glossary": game.scenery.glossary(),
        "view_fields": _describe_fields(game, is_open=False),
        "open_fields": _describe_fields(game, is_open=True),
    }


def card_fields(game: Game, is_open: bool) -> tuple[str, ...]:
    return game.scenery.card_fields + (game.scenery.open_card_fields if is_open else ())


def _describe_fields(game: Game, is_open: bool) -> list[dict[str, Any]]:
    writer, with_cards = game.reader.field_writer(game), card_fields(game, is_open)
    return [
        asdict(each) | {"has_cards": each.name in with_cards, "marks": writer.marks(each.name)}
        for each in (game.spec.open_fields if is_open else game.spec.view_fields)
    ]


def picture(given: Fields) -> dict[str, Any]:
    """Just a hand has no table around it, and so no scene."""
    name, options, fields = split_request(given)
    game = load_game(name, options)
    if game.insights.is_bare_hand(fields):
        return {"scene": None}
    with cards_drawn(game):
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
    asked = {name: request.pop(name) for name in ASKED if name in request}
    unused = [name for name in _OF_THE_COMMAND if request.pop(name, None) is not None]
    fields, is_open = _read_fields(load_game(spec.name, options), request)
    defaults = spec.read_options({})
    return {
        "game": spec.name,
        "options": {name: value for name, value in options.items() if value != defaults[name]},
        "fields": fields,
        "open": is_open,
        "asked": _read_asked(asked),
        "notes": [_("The page does not use {flags}.", flags=listing(map(flag_name, unused)))]
        if unused
        else [],
    }


def _read_fields(game: Game, given: Fields) -> tuple[Fields, bool]:
    """What a bot's view has beside them is checked, and then has nothing more to say."""
    derived = game.derived_fields & given.keys()
    if derived:
        game.read_position(given)
    return game.spec.read_position_fields({name: given[name] for name in given if name not in derived})


def _read_asked(given: Fields) -> dict[str, Any]:
    asked: dict[str, Any] = {}
    # The --play of `solve` names no move, and asks for what the page has a button for.
    if (play := given.get("play", True)) is not True:
        asked["play"] = " ".join(map(str, play)) if isinstance(play, list) else str(play)
    if "objective" in given:
        asked["objective"] = read_name("objective", given["objective"], OBJECTIVES)
    if "seconds" in given:
        asked["seconds"] = Settings(given).read(SECONDS)
    return asked


def _read_command(text: str) -> dict[str, Any]:
    try:
        words = shlex.split(tidy(text).replace("\\\r\n", " ").replace("\\\n", " "), comments=True)
    except ValueError:
        raise InputError(_("a quotation mark in the command is not closed. Add it.")) from None
    # Up to the program's name there is only a prompt.
    head = enumerate(takewhile(lambda word: not word.startswith("--"), words), 1)
    start = max((place for place, word in head if _PROGRAM.fullmatch(word)), default=0)
    known = [field for spec in game_specs().values() for field in spec.position_fields]
    names = dict.fromkeys(["rule", *(field.name for field in known), *ASKED, *_OF_THE_COMMAND])
    flags = [Flag(flag_name(name), "TEXT", is_list=True, takes=_is_value, bare=True) for name in names]
    parser = FlagParser(flags, prog="paiju analyse", add_help_option=False)
    given, others = parser.read([word for word in words[start:] if word != "--"])
    if not given or not others:
        raise InputError(
            _(
                'paste a position file, or a command such as "paiju analyse doudizhu --hand '
                '3456778TJJQKKA22B".'
            )
        )
    spec = game_specs()[_read_game(others)]
    lists = {field.name for field in spec.position_fields if field.is_list}
    options = read_assignments(_("rule option"), map(str, given.pop("rule", [])))
    fields = {
        name: items[0] if len(items) == 1 else items if name in lists else " ".join(map(str, items))
        for name, items in given.items()
    }
    return {**fields, "game": spec.name, "options": options}


def _read_game(words: list[str]) -> str:
    """From the words that belong to no flag: perhaps the command, and then the game."""
    if len(words) > 1 and not is_game_name(words[0]):
        read_name("command", words[0], _COMMANDS)
    rest = words[1:] if len(words) > 1 and not is_game_name(words[0]) else words
    if len(rest) > 1:
        raise InputError(_("{word} belongs to no flag. Take it out, or give its flag.", word=quote(rest[1])))
    if find_name(rest[0], _COMMANDS):
        raise InputError(_("the command names no known game. Give one before the flags, such as doudizhu."))
    return read_name("game", rest[0], game_specs())


def _is_value(word: str) -> bool:
    is_flag = re.match("--|-[A-Za-z]$", word)
    return not (is_flag or is_game_name(word) or find_name(word, _COMMANDS))
