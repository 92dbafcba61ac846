"""The public questions about games and positions. The CLI and the engine call these too."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from threading import Event
from typing import TYPE_CHECKING, Any

from paiju.games.catalog import game_specs, load_game, scored_games
from paiju.games.errors import InputError
from paiju.games.game import Position
from paiju.games.record import Record, current_position, first_state, trail_of
from paiju.games.runtime.limit import MAX_NODES, Limit
from paiju.games.runtime.rng import new_stream
from paiju.games.text.files import PathLike, new_file
from paiju.games.text.messages import _, listing, term
from paiju.games.text.seats import read_seat
from paiju.games.text.values import read_int, read_jobs, read_name, read_number, read_seed, read_switch
from paiju.heuristics.learned.features import OBJECTIVES
from paiju.search.analysis import ranking
from paiju.search.analysis.post_mortem import DECISIONS_OF_WORK, HANDS_UNKNOWN, PostMortem, post_mortem
from paiju.search.analysis.ranking import Analysis
from paiju.search.analysis.review import Effort, Review, judge_game
from paiju.search.strategies import designs, read_strategy
from paiju.solver import hooks, solver
from paiju.solver.solver import Solution
from paiju.tournaments.reports import exports

if TYPE_CHECKING:
    import networkx

Options = Mapping[str, Any] | None

MAX_SECONDS = 7 * 24 * 3600
MAX_TABLE_MB = 8192


def list_games() -> list[dict[str, Any]]:
    """Every game with its rule options, position fields, strategies and their parameters."""
    return [
        {
            "name": spec.name,
            "title": spec.title,
            "options": [asdict(option) for option in spec.listed_options],
            "position_fields": [asdict(field) for field in spec.position_fields],
            "strategies": [
                {"name": design.name, "help": design.help, "parameters": list(map(asdict, design.parameters))}
                for design in designs(load_game(spec.name)).values()
            ],
        }
        for spec in game_specs().values()
    ]


def analyse(
    game: str | Record,
    *,
    options: Options = None,
    play: str | Sequence[str] | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    objective: str | None = None,
    jobs: int | None = None,
    seed: int = 0,
    stop: Event | None = None,
    **position: Any,
) -> Analysis:
    """Rank the moves of the seat to act, from the position's fields or from its view of a record.

    `play` is a move to rule on, and to rate if it is legal.
    The search ends after `nodes` moves applied, after `seconds`, or when another thread sets `stop`.
    It runs on `jobs` threads: by default one for each core.
    """
    clock, threads, aim, seed = (
        read_limit(nodes, seconds, stop, 1),
        read_jobs(jobs),
        read_objective(objective),
        read_seed(seed),
    )
    if not isinstance(game, Record) and play is None:
        table = load_game(game, options)
        if study := table.insights.study(position):
            return ranking.from_study(table, study, aim, clock)
    start = _read_position(game, options, position)
    start = start.hidden() if isinstance(game, Record) else start
    limit = read_limit(nodes, seconds, stop, ranking.default_nodes(start))
    return ranking.analyse(start, ranking.method_for(start, threads, aim), limit, seed, play)


def solve(
    game: str | Record,
    *,
    options: Options = None,
    verdict_only: bool = False,
    nodes: int | None = None,
    seconds: float | None = None,
    table_mb: int = solver.DEFAULT_TABLE_MB,
    jobs: int | None = 1,
    stop: Event | None = None,
    **position: Any,
) -> Solution:
    """Prove who wins with all cards face up. `verdict_only` stops at the first winning move.

    It runs on `jobs` threads, or with None on one for each core. With one, the work repeats exactly.
    """
    return solver.solve(
        read_puzzle(game, options, position),
        read_limit(nodes, seconds, stop, solver.DEFAULT_NODES),
        read_switch("verdict_only", verdict_only),
        read_table_mb(table_mb),
        read_jobs(jobs),
    )


def proof(
    game: str | Record,
    *,
    options: Options = None,
    files: Sequence[PathLike] = (),
    nodes: int | None = None,
    seconds: float | None = None,
    table_mb: int = solver.DEFAULT_TABLE_MB,
    stop: Event | None = None,
    **position: Any,
) -> "networkx.DiGraph":
    """The winning side's strategy with all cards face up, as a graph.

    It is also written to each of `files`: as GraphML, or as a PNG picture if it is small.
    """
    from paiju.solver.strategy_graph import strategy_graph

    names = [files] if isinstance(files, str | os.PathLike) else files or ()
    paths = [new_file(name, exports.GRAPH_SUFFIXES) for name in names]
    limit = read_limit(nodes, seconds, stop, solver.DEFAULT_NODES)
    graph = strategy_graph(read_puzzle(game, options, position), limit, read_table_mb(table_mb))
    exports.write_graph(graph, paths)
    return graph


def review(
    game: str | Record,
    *,
    options: Options = None,
    seat: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    objective: str | None = None,
    jobs: int | None = None,
    seed: int = 0,
    plot: PathLike | None = None,
    post_mortem_nodes: int | None = None,
    stop: Event | None = None,
    **notes: Any,
) -> Review:
    """Judge each decision of a record, or of one player's notes of a game, on what that seat could see.

    In notes `hand` is the hand as dealt. `nodes` and `seconds` are for each decision.
    `plot` names a PNG file to write. `post_mortem_nodes` is the solver's budget for the whole post-mortem:
    by default that of four decisions, and 0 for no post-mortem.
    """
    stop, picture = stop or Event(), None if plot is None else new_file(plot, (".png",))
    read_limit(nodes, seconds, stop, 1)
    if post_mortem_nodes is not None:
        post_mortem_nodes = read_int("post_mortem_nodes", post_mortem_nodes, 0, MAX_NODES)
    effort = Effort(
        lambda view: read_limit(nodes, seconds, stop, ranking.default_nodes(view)),
        read_jobs(jobs),
        read_objective(objective),
        read_seed(seed),
        stop,
    )
    if isinstance(game, Record):
        _check_record_alone(options, notes)
        (table, trail), payoffs = trail_of(game), game.payoffs
        seats = range(table.seats) if seat is None else [read_seat("seat", seat, table.seats)]
        turns = [turn for turn, (state, _move) in enumerate(trail) if table.to_act(state) in seats]
    else:
        table, payoffs = load_game(game, options), None
        trail, turns = table.reader.read_own_game({**notes, "seat": seat})
    result = judge_game(table, trail, turns, payoffs, effort)
    if post_mortem_nodes != 0 and not result.interrupted:
        found = _post_mortem(game, post_mortem_nodes, effort)
        result = replace(result, post_mortem=found, interrupted=found.interrupted)
    if picture is None or result.interrupted:
        return result
    exports.write_review_plot(result, picture)
    return replace(result, plot=str(picture))


def _post_mortem(game: str | Record, nodes: int | None, effort: Effort) -> PostMortem:
    if not isinstance(game, Record):
        return PostMortem(missing=HANDS_UNKNOWN)
    table, trail = trail_of(game)
    if nodes is not None:
        return post_mortem(table, trail, Limit(nodes, stop=effort.stop))
    decision = effort.limit(Position(*first_state(game), True).hidden())
    return post_mortem(table, trail, decision.share(DECISIONS_OF_WORK))


def choose_move(
    game: str | Record,
    *,
    strategy: PathLike = "best",
    options: Options = None,
    seed: int = 0,
    stop: Event | None = None,
    **position: Any,
) -> str:
    """The move that a strategy makes for the seat to act."""
    start = _read_position(game, options, position)
    player = read_strategy(start.game, strategy)
    move = player.choose(start, new_stream(read_seed(seed), seat=start.seat), stop)
    return start.game.notation.write_move(start.state, move)


def referee(game: str, op: str, *, options: Options = None, **fields: Any) -> dict[str, Any]:
    """Ask one of the game's own questions about its rules, such as `moves`."""
    operations = load_game(game, options).operations
    return operations[read_name("op", op, operations)](fields)


def score(game: str, *, options: Options = None, **fields: Any) -> dict[str, Any]:
    """Settle a win at a real table: its parts by name, who pays whom, and `deltas`, each seat's gain."""
    if not load_game(game, options).spec.score_fields:
        scored = listing(map(term, scored_games()))
        raise InputError(
            _(
                "a game of {game} is scored as it is played. Choose from: {scored}.",
                game=term(str(game)),
                scored=scored,
            )
        )
    return referee(game, "score", options=options, **fields)


def read_limit(nodes: object, seconds: object, stop: Event | None, default_nodes: int) -> Limit:
    if nodes is None and seconds is None:
        nodes = default_nodes
    return Limit(
        math.inf if nodes is None else read_int("nodes", nodes, 1, MAX_NODES),
        math.inf if seconds is None else read_number("seconds", seconds, 0.001, MAX_SECONDS),
        stop,
    )


def read_objective(value: object) -> int | None:
    """None leaves it to the game."""
    return None if value is None else OBJECTIVES.index(read_name("objective", value, OBJECTIVES))


def read_table_mb(value: object) -> int:
    return read_int("table_mb", value, 1, MAX_TABLE_MB)


def read_puzzle(game: str | Record, options: Options, fields: Mapping[str, Any]) -> Position:
    if not isinstance(game, Record):
        return hooks.with_two_sides(load_game(game, options).read_open_position(fields))
    position = _read_position(game, options, fields)
    if not hooks.cards_to_solve(position.game.rules, position.state):
        raise InputError(
            _("play has not begun at this point of the record, or luck is still to come. Solve another.")
        )
    return hooks.with_two_sides(position)


def _read_position(game: str | Record, options: Options, fields: Mapping[str, Any]) -> Position:
    if not isinstance(game, Record):
        return load_game(game, options).read_position(fields)
    _check_record_alone(options, fields)
    return current_position(game)


def _check_record_alone(options: Options, fields: Mapping[str, Any]) -> None:
    if options or fields:
        raise InputError(_("a record holds its own options and position; leave out the others."))
