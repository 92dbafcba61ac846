"""Flags that commands share, and those that come from the games' position fields."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

import typer

from paiju.games.catalog import Field, GameSpec, game_specs
from paiju.games.text.values import read_assignments

F = TypeVar("F", bound=Callable[..., None])


def value_flag(name: str, metavar: str, help: str, *aliases: str) -> Any:
    """A flag that is passed on as text, so that the API checks it as it does for every other caller."""
    return typer.Option(name, *aliases, metavar=metavar, help=help, show_default=False)


Text = str | None
GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game that `paiju games` lists.")]
Source = Annotated[str, typer.Argument(metavar="GAME|FILE", help="A game, a position file or a game record.")]
RuleFlags = Annotated[list[str] | None, value_flag("--rule", "NAME=VALUE", "A rule option; repeat for more.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[Text, value_flag("--seed", "N", "The random seed: by default 0.")]
Nodes = Annotated[Text, value_flag("--nodes", "N", "Stop after applying this many moves.")]
Seconds = Annotated[Text, value_flag("--seconds", "S", "Stop after this much time.")]
Objective = Annotated[
    Text, value_flag("--objective", "NAME", "Play for the win or the score: by default the game's own aim.")
]
Threads = Annotated[Text, value_flag("--jobs", "N", "Threads: by default one for each core.")]
After = Annotated[Text, value_flag("--after", "N", "In a record, the position after N moves, bids included.")]

_SET = "true"
_PLAY = Field("play", "A move of yours: say whether it is legal and why not, and rate it.")


def rule_options(rule: list[str] | None) -> dict[str, str]:
    return read_assignments("rule option", rule or [])


def analysis_fields(spec: GameSpec) -> tuple[Field, ...]:
    return (*spec.view_fields, *spec.open_fields, _PLAY)


def score_fields(spec: GameSpec) -> tuple[Field, ...]:
    return spec.score_fields


def _flag_name(field: Field) -> str:
    return "--" + field.name.replace("_", "-")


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
    return " ".join(
        help if len(names) == everywhere else f"({_in_short(names)}) {help}" for help, names in games.items()
    )


def _in_short(names: list[str]) -> str:
    """A name stands for all that begin with it, if they are all there."""
    stems = {name: name.partition("-")[0] for name in game_specs()}
    partial = {stem for name, stem in stems.items() if name not in names}
    short = (name if stems[name] in partial and stems[name] not in names else stems[name] for name in names)
    return ", ".join(dict.fromkeys(short))


def _metavar(field: Field) -> str:
    return "[on|off]" if field.is_switch else "A B ..." if field.is_list else "TEXT"


def with_position_flags(fields_of: Callable[[GameSpec], Iterable[Field]]) -> Callable[[F], F]:
    """Turn a command's `**position` into one flag for each field that any game has."""

    def add_flags(command: F) -> F:
        signature = inspect.signature(command)
        fields = _merged_fields(fields_of)
        flags = [
            inspect.Parameter(
                field.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[
                    list[str] | None if field.is_list else Text,
                    value_flag(_flag_name(field), _metavar(field), field.help),
                ],
            )
            for field in fields
        ]
        own = [
            parameter
            for parameter in signature.parameters.values()
            if parameter.kind != parameter.VAR_KEYWORD
        ]
        positional = [parameter for parameter in own if parameter.kind != parameter.KEYWORD_ONLY]
        parameters = [*positional, *flags, *own[len(positional) :]]
        command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return add_flags


def gather_lists(args: list[str]) -> list[str]:
    """Rewrite `--hands A B` as `--hands A --hands B`, since the parser has no flags of open length.

    For other position flags, `--hand 3 4 5` becomes `--hand "3 4 5"`, and a bare switch is set.
    """
    specs = game_specs()
    fields_of = score_fields if args[:1] == ["score"] else analysis_fields
    fields = {_flag_name(field): field for field in _merged_fields(fields_of)}
    result: list[str] = []
    field, has_value = None, False
    for arg in args:
        if (arg.startswith("-") and arg != "-") or arg.lower() in specs or arg.lower().endswith(".json"):
            flag, equals, _ = arg.partition("=")
            field, has_value = fields.get(flag), bool(equals)
            result += [arg, _SET] if field and field.is_switch and not has_value else [arg]
        elif field and field.is_switch and not has_value:
            has_value, result[-1] = True, arg
        elif field is None or not has_value:
            has_value = True
            result.append(arg)
        elif field.is_list:
            result += [_flag_name(field), arg]
        else:
            result[-1] += f" {arg}"
    return result


def given(**flags: Any) -> dict[str, Any]:
    """The flags that the user set. A list flag with one value is text, which may hold separators."""
    values = {name: value for name, value in flags.items() if value not in (None, False, [])}
    return {
        name: value[0] if isinstance(value, list) and len(value) == 1 else value
        for name, value in values.items()
    }
