"""The commands that play many games, and the one that takes a game out of their results."""

import itertools
import logging
import re
from contextlib import suppress
from typing import Annotated, Any

import typer

import paiju
from paiju.cli import event_display
from paiju.cli.flags import AsJson, GameName, RuleFlags, Seed, Text, given, rule_options, value_flag
from paiju.cli.layout import progress_bar, show
from paiju.games.errors import InputError
from paiju.games.text.files import user_path
from paiju.games.text.values import read_assignments, tidy


def _start_trace(wanted: bool) -> None:
    if wanted:
        trace = logging.getLogger("paiju.bots")
        trace.setLevel(logging.DEBUG)
        trace.addHandler(logging.StreamHandler())


Trace = Annotated[
    bool,
    typer.Option("--trace", callback=_start_trace, help="Show all that bots are sent, answer and print."),
]
Jobs = Annotated[Text, value_flag("--jobs", "N", "Games played at once: by default one for each core.")]
Cluster = Annotated[Text, value_flag("--cluster", "ADDRESS", "Play on the workers of this Dask scheduler.")]
MoveSeconds = Annotated[
    Text, value_flag("--move-seconds", "S", "An outside bot's time for a move: by default 10.")
]
KeepBots = Annotated[
    bool, typer.Option("--keep-bots", help="Let a bot's process serve many games, and trust it to forget.")
]
Matches = Annotated[bool, typer.Option("--matches", help="Play whole matches in place of single deals.")]
_USUAL_DEALS = "10,000, or 100 with a search, an outside bot or whole matches"

_SPRT = "--sprt"
_SPRT_VALUE = re.compile(r"(?:(?:elo[01]|alpha|beta)\s*=\s*|[-+\d.,; ]|(?<=\d)e)+", re.IGNORECASE)


def gather_sprt(args: list[str]) -> list[str]:
    """Give `--sprt` just one value, however many follow it: the parser has no flags of open length."""
    if _SPRT not in args:
        return args
    place = args.index(_SPRT)
    values = list(itertools.takewhile(lambda arg: _SPRT_VALUE.fullmatch(tidy(arg)), args[place + 1 :]))
    return [*args[:place], f"{_SPRT}={','.join(values) or 'on'}", *args[place + 1 + len(values) :]]


def tournament(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME|FILE", help="A game, or an event file in TOML.")],
    strategies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STRATEGY...",
            help="NAME, NAME:key=value,..., a parameter file, file.py:Class, cmd:COMMAND, or partners A+B.",
            show_default=False,
        ),
    ] = None,
    rule: RuleFlags = None,
    format: Annotated[
        Text,
        value_flag(
            "--format", "NAME", "round_robin (the default), gauntlet, swiss, knockout or fixed_deals."
        ),
    ] = None,
    setting: Annotated[
        list[str] | None, value_flag("--set", "NAME=VALUE", "A setting of the format; repeat for more.")
    ] = None,
    deals: Annotated[Text, value_flag("--deals", "N", f"By default {_USUAL_DEALS}.")] = None,
    deal_file: Annotated[
        Text, value_flag("--deal-file", "FILE", "Take the cards from a CSV or JSON file.")
    ] = None,
    matches: Matches = False,
    sprt: Annotated[
        Text,
        value_flag(_SPRT, "[elo0=0,elo1=10]", "Stop once it is known whether the first beats the second."),
    ] = None,
    seed: Seed = None,
    move_seconds: MoveSeconds = None,
    keep_bots: KeepBots = False,
    trace: Trace = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Annotated[
        Text, value_flag("--out", "DIR", "A folder for every game and the report, to go on from.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play strategies and your own bots against each other."""
    flags = given(format=format, deals=deals, deal_file=deal_file, matches=matches, sprt=sprt, seed=seed)
    flags |= given(move_seconds=move_seconds, keep_bots=keep_bots, jobs=jobs, cluster=cluster, out=out)
    flags |= {"options": rule_options(rule), "settings": read_assignments("setting", setting or [])}
    with progress_bar() as bar:
        result = paiju.tournament(game, strategies or None, progress=bar, stop=context.obj, **flags)
    show(result, as_json, event_display.tournament)


def tune(
    context: typer.Context,
    game: GameName,
    strategy: Annotated[str, typer.Argument(metavar="STRATEGY", help="The strategy or bot to start from.")],
    param: Annotated[
        list[str] | None,
        value_flag(
            "--param", "NAME[=VALUES]", "6,8,10 or LOW..HIGH; repeat for more. By default all parameters."
        ),
    ] = None,
    method: Annotated[
        Text, value_flag("--method", "NAME", "grid, cmaes or tpe: by default a grid if it is small.")
    ] = None,
    trials: Annotated[
        Text, value_flag("--trials", "N", "For cmaes and tpe: by default 30 a parameter, at least 60.")
    ] = None,
    steps: Annotated[
        Text, value_flag("--steps", "N", "For a grid, the values in each range: by default 5.")
    ] = None,
    against: Annotated[Text, value_flag("--against", "STRATEGY", "By default the starting strategy.")] = None,
    metric: Annotated[
        Text, value_flag("--metric", "NAME", "win_rate or mean_score: by default as the game is played.")
    ] = None,
    rule: RuleFlags = None,
    deals: Annotated[Text, value_flag("--deals", "N", f"For each trial: by default {_USUAL_DEALS}.")] = None,
    confirm_deals: Annotated[
        Text, value_flag("--confirm-deals", "N", "Fresh deals at the end: by default five times as many.")
    ] = None,
    matches: Matches = False,
    seed: Seed = None,
    move_seconds: MoveSeconds = None,
    keep_bots: KeepBots = False,
    trace: Trace = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Annotated[
        Text, value_flag("--out", "PATH", "A .json file or a folder, to go on from: by default tuned.json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tune parameters, and test the result on fresh deals."""
    flags = given(method=method, trials=trials, steps=steps, against=against, metric=metric, deals=deals)
    flags |= given(confirm_deals=confirm_deals, matches=matches, seed=seed, move_seconds=move_seconds)
    flags |= given(keep_bots=keep_bots, jobs=jobs, cluster=cluster)
    params = read_assignments(
        "parameter", [item if "=" in tidy(item) else f"{item}=.." for item in param or []]
    )
    with progress_bar() as bar:
        flags |= {"options": rule_options(rule), "progress": bar, "stop": context.obj}
        result = (
            paiju.tune(game, strategy, params, out=out, **flags)
            if out
            else _tune_nearby(game, strategy, params, **flags)
        )
    show(result, as_json, event_display.tuning)


def _tune_nearby(*args: Any, **flags: Any) -> "paiju.Tuning":
    """Into the first of tuned.json, tuned-2.json… that is free, or that this same run has begun."""
    from paiju.tournaments.storage.folder import TakenError

    number = 1
    while True:
        with suppress(TakenError):
            return paiju.tune(*args, out=f"tuned-{number}.json" if number > 1 else "tuned.json", **flags)
        number += 1


def train(
    context: typer.Context,
    game: GameName,
    games: Annotated[Text, value_flag("--games", "N", "Games of self-play: by default 1,000,000.")] = None,
    setting: Annotated[
        list[str] | None, value_flag("--set", "NAME=VALUE", "Such as width=128; repeat for more.")
    ] = None,
    start: Annotated[
        Text, value_flag("--start", "FILE", "Weights to go on from, or shipped: by default random ones.")
    ] = None,
    deals: Annotated[
        Text, value_flag("--deals", "N", "For each point of the learning curve: by default 1,000.")
    ] = None,
    seed: Seed = None,
    out: Annotated[
        Text, value_flag("--out", "DIR", "A folder to go on from: by default GAME-training.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train the evaluator of net and best by self-play, on one core."""
    flags = given(games=games, start=start, deals=deals, seed=seed)
    flags |= {
        "settings": read_assignments("setting", setting or []),
        "out": out or f"{tidy(game).lower()}-training",
    }
    with progress_bar("games") as bar:
        result = paiju.train(game, progress=bar, stop=context.obj, **flags)
    show(result, as_json, event_display.training)


def record(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A tournament's folder.")],
    game: Annotated[str, typer.Argument(metavar="N", help="The game's number in its games.csv.")],
    out: Annotated[Text, value_flag("--out", "FILE", "Save the record, for analyse and solve.")] = None,
    as_json: AsJson = False,
) -> None:
    """Take one game out of a tournament."""
    if out and user_path(out).exists():
        raise InputError(f"{out} exists already. Choose a new name, so that nothing is lost.")
    stored = paiju.stored_game(folder, **given(game=game))
    if out:
        stored.save(out)
    show(stored.to_dict(), as_json, lambda _: event_display.stored_game(stored))
