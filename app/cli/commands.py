"""The commands. Each hands its flags to the public API, and prints the result."""

import sys
from typing import Annotated, Any

import typer

import paiju
from paiju.cli import display, events
from paiju.cli.flags import (
    After,
    AsJson,
    GameName,
    Nodes,
    Objective,
    RuleFlags,
    Seconds,
    Seed,
    Source,
    Text,
    Threads,
    analysis_fields,
    given,
    rule_options,
    score_fields,
    value_flag,
    with_position_flags,
)
from paiju.cli.layout import show
from paiju.games.errors import InputError
from paiju.games.text.values import read_name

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
        "analyse mahjong-mcr --hand 123m4568p23789s11z",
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
    objective: Objective = None,
    jobs: Threads = None,
    seed: Seed = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="List every rated move, not only the best.")
    ] = False,
    as_json: AsJson = False,
    **position: Any,
) -> None:
    """Rank the moves in a position: bids and declarations too."""
    from paiju.cli.sources import read_source

    flags = given(nodes=nodes, seconds=seconds, objective=objective, jobs=jobs, seed=seed, **position)
    request = read_source(source, rule, after, flags)
    analysis = paiju.analyse(stop=context.obj, **request)
    show(analysis, as_json, lambda result: display.analysis(result, every_move))


@app.command(
    epilog=_example(
        'solve shengji --trump H --hands "AS 5S 3H" "KS TS 4D" "3S 9D KD" "4S 4S 8H"',
        "solve doudizhu --hands 3455KK 345522",
        "solve paoyao --hands 44AK 5TT - 6633 --points 80 75",
        "solve doudizhu --hands 9AA 577TTQQ2 --last 5 --play",
        "solve doudizhu --hands 9AA 577TTQQ2 --last 5 --graph proof.graphml --graph proof.png",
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
    graph: Annotated[
        list[str] | None, value_flag("--graph", "FILE", "Write the proof as .graphml, or as a .png picture.")
    ] = None,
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
    if graph:
        paiju.proof(
            files=graph,
            stop=context.obj,
            **{name: request[name] for name in request.keys() - {"verdict_only"}},
        )
    if play:
        play_puzzle(stop=context.obj, **request)
    else:
        show(paiju.solve(stop=context.obj, **request), as_json, display.solution)


@app.command(
    epilog=_example(
        "review game.json --plot game.png",
        "review doudizhu --seat 1 --hand 3456778TJJQKKA22B --history 55 KK pass pass 3",
    )
)
@with_position_flags(lambda spec: spec.notes_fields)
def review(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="FILE|GAME", help="A record, your notes of a game, or a game.")
    ],
    *,
    rule: RuleFlags = None,
    nodes: Annotated[Text, value_flag("--nodes", "N", "The work for each decision.")] = None,
    seconds: Annotated[Text, value_flag("--seconds", "S", "The time for each decision.")] = None,
    objective: Objective = None,
    jobs: Threads = None,
    seed: Seed = None,
    plot: Annotated[Text, value_flag("--plot", "FILE", "Draw the win probability in this .png file.")] = None,
    as_json: AsJson = False,
    **notes: Any,
) -> None:
    """Judge each decision of a game, on what that player could see."""
    from paiju.cli.sources import read_source

    flags = given(nodes=nodes, seconds=seconds, objective=objective, jobs=jobs, seed=seed, plot=plot, **notes)
    show(paiju.review(stop=context.obj, **read_source(source, rule, None, flags)), as_json, display.review)


@app.command(
    epilog=_example(
        "score mahjong-qiqihar --winner 1 --kind closed --discarder 2 --black",
        "score mahjong-mcr --winner 2 --dealer 1 --hand 123456789m2355p --win-tile 4p --flowers 2",
        "score mahjong-wuhan --winner 1 --indicator 2z --hand 456m789p55789s --melds 123m --wild-kongs 2",
    )
)
@with_position_flags(score_fields)
def score(game: GameName, *, rule: RuleFlags = None, as_json: AsJson = False, **fields: Any) -> None:
    """Settle a win: its patterns, and who pays whom."""
    show(paiju.score(game, options=rule_options(rule), **given(**fields)), as_json, display.settlement)


app.command(
    epilog=_example(
        "tournament doudizhu rule random rule:danger_cards=8 --deals 10000 --out event",
        "tournament doudizhu bot.py:Bot rule --sprt elo0=0,elo1=20",
        "tournament shengji rule tuned teammate_aware always_beat --format swiss --set rounds=50",
        "tournament event.toml",
    )
)(events.tournament)
app.command(
    epilog=_example(
        "tune doudizhu rule --param danger_cards=2,6,10 --param block_rank=3..15",
        "tune doudizhu bot.py:Bot --against rule --trials 100",
    )
)(events.tune)
app.command(
    epilog=_example(
        "train doudizhu --games 200000 --set width=128 --out mine",
        "tournament doudizhu net:weights=mine/weights.npz rule --rule bidding=none",
    )
)(events.train)
app.command(epilog=_example("record event 17 --out game.json"))(events.record)


@app.command(epilog=_example("serve --port 8000"))
def serve(
    context: typer.Context,
    port: Annotated[str, value_flag("--port", "N", "By default 8000; 0 for any that is free.")] = "8000",
    as_json: AsJson = False,
) -> None:
    """Play, analyse and review in the browser."""
    from paiju.table import server

    server.serve(port, context.obj, lambda url: show({"url": url}, as_json, display.address))


@app.command(epilog=_example("games paoyao"))
def games(
    game: Annotated[
        Text, typer.Argument(metavar="[GAME]", help="Only this game.", show_default=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the games, with their options and strategies."""
    listed = {each["name"]: each for each in paiju.list_games()}
    names = list(listed) if game is None else [read_name("game", game, listed)]
    show({"games": [listed[name] for name in names]}, as_json, display.games)


@app.command(epilog=_example("bench doudizhu"))
def bench(
    context: typer.Context,
    game: GameName,
    rule: RuleFlags = None,
    seconds: Seconds = None,
    as_json: AsJson = False,
) -> None:
    """Measure how many whole games one core plays in a second."""
    speed = paiju.bench(game, options=rule_options(rule), stop=context.obj, **given(seconds=seconds))
    show(speed, as_json, display.speed)


@app.command(
    "engine", epilog=_example("""engine <<< '{"op": "moves", "game": "doudizhu", "hand": "3445"}'""")
)
def run_engine(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Answer JSON requests from standard input, one a line."""
    from paiju import engine

    with open(sys.stdin.fileno(), "rb", closefd=False) as requests:
        engine.serve(requests, sys.stdout, context.obj)


@app.command(epilog=_example("botzone --strategy mcts:nodes=300000"))
def botzone(
    context: typer.Context,
    strategy: Annotated[str, value_flag("--strategy", "STRATEGY", "By default best.")] = "best",
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Play Dou Dizhu as a Botzone program, on standard input and output."""
    from paiju.agents import serve_botzone

    with open(sys.stdin.fileno(), "rb", closefd=False) as lines:
        serve_botzone(strategy, seed or 0, lines, sys.stdout, context.obj)
