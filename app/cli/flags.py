"""Flags that commands share, and those that come from the games' position fields."""

from collections.abc import Callable, Iterable
from typing import Any

from paiju.arguments import Flag, flag_name
from paiju.cli.parser import Argument
from paiju.games.catalog import game_specs, is_game_name
from paiju.games.spec import Field, GameSpec
from paiju.games.text.files import FILE_SUFFIXES
from paiju.games.text.messages import _, listing, sentences, term
from paiju.games.text.values import read_assignments

Texts = list[str] | None

GAME = Argument("GAME", _("A game that `paiju games` lists."))
SOURCE = Argument("GAME|FILE", _("A game, a position file, a game record, another program's log, or notes."))

RULE = Flag("--rule", "NAME=VALUE", _("A rule option; repeat for more."), is_list=True)
JSON = Flag("--json", help=_("Print one JSON object."), key="as_json")
SEED = Flag("--seed", "N", _("The random seed: by default 0."))
NODES = Flag("--nodes", "N", _("Stop after this much work. A node is about one move tried."))
SECONDS = Flag("--seconds", "S", _("Stop after this much time."))
OBJECTIVE = Flag("--objective", "NAME", _("Play for the win or the score: by default the game's own aim."))
THREADS = Flag("--jobs", "N", _("Threads: by default one for each core."))
AFTER = Flag("--after", "N", _("In a record, the position after N moves, bids included."))
NUMBER = Flag("--game", "N", _("In a file of several games, this one: by default the first."), key="number")

_PLAY = Field("play", _("A move of yours: say whether it is legal and why not, and rate it."))


def rule_options(rule: Texts) -> dict[str, str]:
    return read_assignments(_("rule option"), rule or [])


def analysis_fields(spec: GameSpec) -> tuple[Field, ...]:
    return (*spec.view_fields, *spec.open_fields, _PLAY)


def _merged_fields(fields_of: Callable[[GameSpec], Iterable[Field]]) -> list[Field]:
    """One field for each name, whose help says what each game means by it."""
    meanings: dict[str, dict[str, Field]] = {}
    for spec in game_specs().values():
        for field in fields_of(spec):
            meanings.setdefault(field.name, {})[spec.name] = field
    return [
        Field(
            name,
            _merged_help(by_game),
            is_list=any(field.is_list for field in by_game.values()),
            is_switch=any(field.is_switch for field in by_game.values()),
        )
        for name, by_game in meanings.items()
    ]


def _merged_help(by_game: dict[str, Field]) -> str:
    games: dict[str, list[str]] = {}
    for game, field in by_game.items():
        games.setdefault(field.help, []).append(game)
    everywhere = len(game_specs())
    return sentences(
        *(
            help if len(names) == everywhere else _("({games}) {help}", games=_in_short(names), help=help)
            for help, names in games.items()
        )
    )


def _in_short(names: list[str]) -> str:
    """A name stands for all that begin with it, if they are all there."""
    stems = {name: name.partition("-")[0] for name in game_specs()}
    partial = {stem for name, stem in stems.items() if name not in names}
    short = (name if stems[name] in partial and stems[name] not in names else stems[name] for name in names)
    return listing(map(term, dict.fromkeys(short)))


def _metavar(field: Field) -> str:
    return "[on|off]" if field.is_switch else "A B ..." if field.is_list else "TEXT"


def position_flags(fields_of: Callable[[GameSpec], Iterable[Field]]) -> list[Flag]:
    """One for each field that any game has. They need no quotes, as in `--hand 3 4 5` and `--hands A B`."""
    return [
        Flag(
            flag_name(field.name),
            _metavar(field),
            field.help,
            is_list=field.is_list,
            takes=is_value,
            bare="true" if field.is_switch else None,
        )
        for field in _merged_fields(fields_of)
    ]


def is_value(word: str) -> bool:
    """Neither a flag, nor the game or file, which may come after the flags."""
    is_flag = word.startswith("-") and word != "-"
    return not (is_flag or is_game_name(word) or word.lower().endswith(FILE_SUFFIXES))


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """A list flag with one value is text, which may hold separators."""
    return {
        name: value[0] if isinstance(value, list) and len(value) == 1 else value
        for name, value in flags.items()
    }
