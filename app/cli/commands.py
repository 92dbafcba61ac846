"""The commands. Each hands its flags to the public API, and prints the result."""

import itertools
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import paiju
from paiju.cli import display
from paiju.cli.flags import (
    After,
    AsJson,
    Deals,
    GameName,
    Jobs,
    Nodes,
    RuleFlags,
    Seconds,
    Seed,
    Source,
    Text,
    analysis_fields,
    given,
    value_flag,
    with_position_flags,
)
from paiju.games.errors import InputError
from paiju.games.values import read_assignments

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _example(*commands: str) -> str:
    # \b keeps the help printer from rewrapping the lines.
    return "\b\nExample:\n" + "\n".join(f"  paiju {command}" for command in commands)


def _options(rule: list[str] | None) -> dict[str, str]:
    return read_assignments("rule option", rule or [])


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"paiju {paiju.__version__}")
        raise typer.Exit


@app.callback(epilog=_example("solve doudizhu --hands 3455KK 345522"))
def about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Search, exact solvers and bot tournaments for Chinese card games."""


@app.command("analyze", hidden=True)
@app.command(
    epilog=_example(
        "analyse doudizhu --hand 3456778TJJQKKA22B --bottom 49R --history 55",
        "analyse doudizhu --hand 3456778TJJQKKA22B --bids pass 1",
        "analyse shengji --hand 2H AH KH 9H 5H 4H AS 7S 3D 8C",
        "analyse position.json",
    )
)
@with_position_flags(analysis_fields)
def analyse(
    context: typer.Context,
    source: Source,
    *,
    rule: RuleFlags = None,
    after: After = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
    seed: Seed = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="List every rated move, not only the best.")
    ] = False,
    as_json: AsJson = False,
    **position: Any,
) -> None:
    """Rank the moves in a position: bids and declarations too."""
    from paiju.cli.sources import read_source

    request = read_source(source, rule, after, given(nodes=nodes, seconds=seconds, seed=seed, **position))
    analysis = paiju.analyse(stop=context.obj, **request)
    display.show(analysis, as_json, lambda result: display.analysis(result, every_move))


@app.command(
    epilog=_example(
        'solve shengji --trump H --hands "AS 5S 3H" "KS TS 4D" "3S 9D KD" "4S 4S 8H"',
        "solve doudizhu --hands 3455KK 345522",
        "solve doudizhu --hands 9AA 577TTQQ2 --last 5 --play",
    )
)
@with_position_flags(lambda spec: spec.open_fields)
def solve(
    context: typer.Context,
    source: Source,
    *,
    rule: RuleFlags = None,
    after: After = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
    table_mb: Annotated[Text, value_flag("--table-mb", "N", "The size of the table: by default 64.")] = None,
    verdict_only: Annotated[
        bool, typer.Option("--verdict-only", help="Stop at the first winning move.")
    ] = False,
    play: Annotated[bool, typer.Option("--play", help="Try the puzzle against perfect defence.")] = False,
    as_json: AsJson = False,
    **position: Any,
) -> None:
    """Prove who wins with all cards face up."""
    from paiju.cli.puzzle import play_puzzle
    from paiju.cli.sources import read_source

    flags = given(nodes=nodes, seconds=seconds, table_mb=table_mb, verdict_only=verdict_only, **position)
    request = read_source(source, rule, after, flags)
    if play and as_json:
        raise InputError("--play is a dialogue, and cannot print JSON; leave out one of the two.")
    if play:
        play_puzzle(stop=context.obj, **request)
    else:
        display.show(paiju.solve(stop=context.obj, **request), as_json, display.solution)


@app.command(epilog=_example("tournament doudizhu rule random rule:danger_cards=8 --deals 10000 --out event"))
def tournament(
    context: typer.Context,
    game: GameName,
    strategies: Annotated[
        list[str], typer.Argument(metavar="STRATEGY...", help="NAME, NAME:key=value,... or a parameter file.")
    ],
    rule: RuleFlags = None,
    deals: Deals = None,
    seed: Seed = None,
    jobs: Jobs = None,
    out: Annotated[Text, value_flag("--out", "DIR", "A new folder for the standings and every game.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play strategies against each other, each deal from every side."""
    flags = given(deals=deals, seed=seed, jobs=jobs, out=out)
    with display.progress_bar() as bar:
        result = paiju.tournament(
            game, strategies, options=_options(rule), progress=bar, stop=context.obj, **flags
        )
    display.show(result, as_json, display.tournament)


@app.command(epilog=_example("tune doudizhu rule --param danger_cards=2,6,10 --param block_rank=3..15"))
def tune(
    context: typer.Context,
    game: GameName,
    strategy: Annotated[str, typer.Argument(metavar="STRATEGY", help="The strategy to start from.")],
    param: Annotated[
        list[str] | None, value_flag("--param", "NAME=VALUES", "6,8,10 or LOW..HIGH; repeat for more.")
    ] = None,
    steps: Annotated[Text, value_flag("--steps", "N", "Values tried in each range: by default 5.")] = None,
    against: Annotated[Text, value_flag("--against", "STRATEGY", "By default the starting strategy.")] = None,
    metric: Annotated[Text, value_flag("--metric", "NAME", "win_rate (the default) or mean_score.")] = None,
    rule: RuleFlags = None,
    deals: Deals = None,
    confirm_deals: Annotated[
        Text, value_flag("--confirm-deals", "N", "Fresh deals: by default as many.")
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    out: Annotated[
        Text, value_flag("--out", "PATH", "A new folder or .json file: by default tuned.json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tune parameters on a grid, and test the best on fresh deals."""
    flags = given(steps=steps, against=against, metric=metric, deals=deals, confirm_deals=confirm_deals)
    flags |= given(seed=seed, jobs=jobs, out=out or _unused_file_name("tuned"))
    params = read_assignments("parameter", param or [])
    with display.progress_bar() as bar:
        result = paiju.tune(
            game, strategy, params, options=_options(rule), progress=bar, stop=context.obj, **flags
        )
    display.show(result, as_json, display.tuning)


def _unused_file_name(stem: str) -> str:
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(f"{name}.json" for name in stems if not any(Path().glob(f"{name}.*")))


@app.command(epilog=_example("games --json"))
def games(as_json: AsJson = False) -> None:
    """List the games, with their options and strategies."""
    display.show({"games": paiju.list_games()}, as_json, display.games)


@app.command(epilog=_example("bench doudizhu"))
def bench(
    context: typer.Context,
    game: GameName,
    rule: RuleFlags = None,
    seconds: Seconds = None,
    as_json: AsJson = False,
) -> None:
    """Measure how many whole games one core plays in a second."""
    speed = paiju.bench(game, options=_options(rule), stop=context.obj, **given(seconds=seconds))
    display.show(speed, as_json, display.speed)


@app.command(epilog=_example("""engine <<< '{"op": "moves", "game": "doudizhu", "hand": "3445"}'"""))
def engine(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Answer JSON requests from standard input, one a line."""
    from paiju.engine import serve

    with open(sys.stdin.fileno(), "rb", closefd=False) as requests:
        serve(requests, sys.stdout, context.obj)
