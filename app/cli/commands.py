"""The commands. Each hands its flags to the public API, and prints the result."""

import sys
from collections.abc import Collection, Iterable
from functools import partial
from threading import Event
from typing import Any

import paiju
from paiju.arguments import Flag, flag_name
from paiju.cli import display, event_display, events, solver_display, transfers
from paiju.cli.bars import progress_bar
from paiju.cli.flags import (
    AFTER,
    GAME,
    JSON,
    NODES,
    NUMBER,
    OBJECTIVE,
    RULE,
    SECONDS,
    SEED,
    SOURCE,
    THREADS,
    Texts,
    analysis_fields,
    given,
    position_flags,
    rule_options,
)
from paiju.cli.layout import show
from paiju.cli.ledger import ledger
from paiju.cli.parser import Argument, command
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.games.text.values import read_name

_OF_A_FOLDER = "strategy", "seat", "games", "nodes", "objective", "seed", "jobs"
_OF_MANY_POSITIONS = "out", "cluster"
_ALWAYS_JSON = Flag("--json", key="as_json")


@command(
    _("Rank the moves in a position: bids and declarations too."),
    SOURCE,
    flags=[
        *position_flags(analysis_fields),
        RULE,
        NUMBER,
        AFTER,
        NODES,
        SECONDS,
        OBJECTIVE,
        THREADS,
        SEED,
        Flag("--all", help=_("List every rated move, not only the best."), key="every_move"),
        JSON,
    ],
    examples=[
        "analyse doudizhu --hand 3456778TJJQKKA22B --bottom 49R --history 55",
        "analyse doudizhu --hand 3456778TJJQKKA22B --bids pass 1",
        "analyse shengji --hand 2H AH KH 9H 5H 4H AS 7S 3D 8C",
        "analyse mahjong-mcr --hand 123m4568p23789s11z",
        "analyse position.json",
    ],
)
def analyse(
    stop: Event,
    source: str,
    rule: Texts = None,
    after: str | None = None,
    every_move: bool = False,
    as_json: bool = False,
    **flags: Any,
) -> None:
    from paiju.cli.sources import game_of, read_source

    terms = read_source(source, rule, after, given(flags))
    analysis = paiju.analyse(stop=stop, **terms)
    show(analysis, as_json, lambda result: display.analysis(game_of(terms).notation, result, every_move))


@command(
    _("Prove who wins with all cards face up."),
    Argument("GAME|FILE", _("A game, a position, a record, or a file of many puzzles, positions or deals.")),
    flags=[
        *position_flags(lambda spec: spec.open_fields),
        RULE,
        Flag("--game", "N", _("In a file of many, only this one."), key="number"),
        AFTER,
        NODES,
        SECONDS,
        Flag("--table-mb", "N", _("The size of the table: by default 64.")),
        Flag("--verdict-only", help=_("Stop at the first winning move.")),
        Flag("--graph", "FILE", _("Write the proof as .graphml, or as a .png picture."), is_list=True),
        Flag("--play", help=_("Try the puzzle against perfect defence.")),
        Flag("--file", "FILE", _("After a game: a file of many positions that does not name it.")),
        Flag("--out", "DIR|FILE", _("For a file: a folder to keep the verdicts and resume, or a .csv file.")),
        Flag("--jobs", "N", _("Threads: by default 1, and for a file one for each core.")),
        Flag("--cluster", "ADDRESS", _("Solve a file on the workers of this Dask scheduler.")),
        JSON,
    ],
    examples=[
        "solve doudizhu --hands 3455KK 345522",
        'solve shengji --trump H --hands "AS 5S 3H" "KS TS 4D" "3S 9D KD" "4S 4S 8H"',
        "solve paoyao --hands 44AK 5TT - 6633 --points 80 75",
        "solve doudizhu --hands 9AA 577TTQQ2 --last 5 --play",
        "solve doudizhu --hands 9AA 577TTQQ2 --last 5 --graph proof.graphml --graph proof.png",
        "solve puzzles.tsv --out verdicts",
        "solve doudizhu --file deals.csv --verdict-only --out verdicts.csv",
    ],
)
def solve(
    stop: Event,
    source: str,
    rule: Texts = None,
    after: str | None = None,
    graph: Texts = None,
    play: bool = False,
    file: str | None = None,
    as_json: bool = False,
    **flags: Any,
) -> None:
    from paiju.cli.puzzle import play_puzzle
    from paiju.cli.sources import game_of, list_to_solve, read_listed, read_source

    asked = given(flags)
    of_many = asked.keys() & _OF_MANY_POSITIONS
    game, listed = (source, file) if file else (None, list_to_solve(source, bool(of_many)))
    if listed and not (graph or play or after is not None or "number" in asked):
        with progress_bar("positions") as bar:
            solved = paiju.solve_file(
                listed, game=game, options=rule_options(rule), progress=bar, stop=stop, **asked
            )
        show(solved, as_json, solver_display.solved_file)
        return
    _refuse_flags(of_many, (), _("the solution of one position"))
    request = (
        read_listed(listed, game, rule, after, asked) if listed else read_source(source, rule, after, asked)
    )
    if play and as_json:
        raise InputError(_("--play is a dialogue, and cannot print JSON; leave out one of the two."))
    if graph:
        paiju.proof(
            files=graph,
            stop=stop,
            **{name: request[name] for name in request.keys() - {"verdict_only", "jobs"}},
        )
    if play:
        play_puzzle(stop=stop, **{name: request[name] for name in request.keys() - {"jobs"}})
    else:
        solution = paiju.solve(stop=stop, **request)
        show(solution, as_json, partial(solver_display.solution, game_of(request).notation))


@command(
    _("Judge each decision of a game, on what that player could see."),
    Argument(
        "FILE|GAME", _("A record, another program's log, your notes, a game, or a folder of many games.")
    ),
    flags=[
        *position_flags(lambda spec: spec.notes_fields),
        RULE,
        NUMBER,
        Flag("--nodes", "N", _("The work for each decision.")),
        Flag("--seconds", "S", _("The time for each decision.")),
        OBJECTIVE,
        THREADS,
        SEED,
        Flag("--strategy", "NAME", _("In a tournament's folder, judge only this one.")),
        Flag("--games", "N", _("In a folder, judge this many games: by default the first 200.")),
        Flag(
            "--post-mortem-nodes",
            "N",
            _("The solver's work on a finished record: by default that of four decisions; 0 for none."),
        ),
        Flag("--plot", "FILE", _("Draw the win probability in this .png file.")),
        JSON,
    ],
    examples=[
        "review game.json --plot game.png",
        "review event --strategy rule",
        "review doudizhu --seat 1 --hand 3456778TJJQKKA22B --history 55 KK pass pass 3",
    ],
)
def review(stop: Event, source: str, rule: Texts = None, as_json: bool = False, **flags: Any) -> None:
    from paiju.cli.sources import game_of, is_folder, read_source

    asked = given(flags)
    if is_folder(source) and "number" not in asked:
        _refuse_flags([*asked, *["rule"] * bool(rule)], _OF_A_FOLDER, _("a review of many games"))
        with progress_bar("games") as bar:
            show(paiju.review_event(source, progress=bar, stop=stop, **asked), as_json, event_display.review)
        return
    _refuse_flags(asked.keys() & {"strategy", "games"}, (), _("a review of one game"))
    terms = read_source(source, rule, None, asked)
    result = paiju.review(stop=stop, **terms)
    show(result, as_json, partial(display.review, game_of(terms)))


def _refuse_flags(names: Iterable[str], allowed: Collection[str], what: str) -> None:
    for name in sorted(set(names) - set(allowed)):
        raise InputError(_("{flag} has no meaning in {what}. Leave it out.", flag=flag_name(name), what=what))


@command(
    _("Settle a win: its patterns, and who pays whom."),
    GAME,
    flags=[*position_flags(lambda spec: spec.score_fields), RULE, JSON],
    examples=[
        "score mahjong-qiqihar --winner 1 --kind closed --discarder 2 --black",
        "score mahjong-mcr --winner 2 --dealer 1 --hand 123456789m2355p --win-tile 4p --flowers 2",
        "score mahjong-wuhan --winner 1 --indicator 2z --hand 456m789p55789s --melds 123m --wild-kongs 2",
    ],
)
def score(stop: Event, game: str, rule: Texts = None, as_json: bool = False, **fields: Any) -> None:
    options = rule_options(rule)
    result = paiju.score(game, options=options, **given(fields))
    show(result, as_json, partial(display.score, load_game(game, options).notation))


@command(
    _("Play, analyse and review in the browser."),
    flags=[Flag("--port", "N", _("By default 8000; 0 for any that is free.")), JSON],
    examples=["serve --port 8000"],
)
def serve(stop: Event, port: str = "8000", as_json: bool = False) -> None:
    from paiju.precompile import compile_in_background
    from paiju.table import server

    def announce(url: str) -> None:
        show({"url": url}, as_json, display.address)
        compile_in_background(stop)

    server.serve(port, stop, announce)


@command(
    _("Fill the compile cache, so that no later command waits."),
    Argument("GAME", _("Only these games."), is_optional=True, repeats=True),
    flags=[Flag("--jobs", "N", _("Processes: by default one for each core.")), JSON],
    examples=["compile", "compile doudizhu shengji"],
)
def compile(stop: Event, *games: str, jobs: str | None = None, as_json: bool = False) -> None:
    from paiju.precompile import compile_games

    show(compile_games(games, jobs, stop), as_json, display.compilation)


@command(
    _("List the games, with their options and strategies."),
    Argument("GAME", _("Only this game."), is_optional=True),
    flags=[JSON],
    examples=["games paoyao"],
)
def games(stop: Event, game: str | None = None, as_json: bool = False) -> None:
    listed = {each["name"]: each for each in paiju.list_games()}
    names = list(listed) if game is None else [read_name("game", game, listed)]
    show({"games": [listed[name] for name in names]}, as_json, display.games)


@command(
    _("Measure how many whole games one core plays in a second."),
    GAME,
    flags=[RULE, SECONDS, JSON],
    examples=["bench doudizhu"],
)
def bench(stop: Event, game: str, rule: Texts = None, as_json: bool = False, **flags: Any) -> None:
    show(paiju.bench(game, options=rule_options(rule), stop=stop, **flags), as_json, display.speed)


@command(
    _("Answer JSON requests from standard input, one a line."),
    flags=[_ALWAYS_JSON],
    examples=["""engine <<< '{"op": "moves", "game": "doudizhu", "hand": "3445"}'"""],
)
def engine(stop: Event, as_json: bool = True) -> None:
    from paiju.engine import serve

    with open(sys.stdin.fileno(), "rb", closefd=False) as requests:
        serve(requests, sys.stdout, stop)


@command(
    _("Play Dou Dizhu, mahjong or Tractor as a Botzone program, on standard input and output."),
    flags=[Flag("--strategy", "STRATEGY", _("By default best.")), SEED, _ALWAYS_JSON],
    examples=["botzone --strategy mcts:nodes=300000"],
)
def botzone(stop: Event, strategy: str = "best", seed: str = "", as_json: bool = True) -> None:
    from paiju.botzone import serve_botzone

    with open(sys.stdin.fileno(), "rb", closefd=False) as lines:
        serve_botzone(strategy, seed or 0, lines, sys.stdout, stop)


COMMANDS = (
    analyse,
    solve,
    review,
    score,
    ledger,
    events.tournament,
    events.tune,
    events.train,
    events.dataset,
    events.record,
    transfers.import_,
    transfers.export,
    serve,
    games,
    bench,
    compile,
    engine,
    botzone,
)
"""In the order of the help."""
