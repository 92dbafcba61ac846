"""Results as people read them. All is printed as plain text, so a user's words are never markup."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

import paiju
from paiju.games.errors import printable
from paiju.tournaments.reports import tables
from paiju.tournaments.reports.tables import PERCENT, SCORE, Table, estimate

if TYPE_CHECKING:
    from paiju import (
        Analysis,
        Decision,
        Holding,
        Match,
        RatedMove,
        Record,
        Review,
        Ruling,
        Solution,
        Speed,
        Tournament,
        Training,
        Tuning,
    )

Lines = Iterator[str]

_LISTED, _NAMED, _CROSSED = 10, 60, 5
_BAR = 20
_EMPTY: tuple[object, ...] = (None, "", [], {})


def show(result: Any, as_json: bool, for_people: Callable[[Any], Iterable[str]]) -> None:
    if as_json:
        print(json.dumps(result, default=asdict), flush=True)
    else:
        print("\n".join(for_people(result)), flush=True)


@contextmanager
def progress_bar(unit: str = "deals") -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, from the first report on, so that it does not hide the compile notice."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = unit, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
    task = bar.add_task("", start=False)

    def report(done: int, total: int) -> None:
        if not bar.live.is_started and sys.stderr.isatty():
            bar.start_task(task)
            bar.start()
        bar.update(task, completed=done, total=total)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> Lines:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield (indent + "  ".join(padded)).rstrip()


def joined(items: Iterable[object]) -> str:
    return ", ".join(str(item) or "-" for item in items)


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return " ".join(f"{name}×{count}" for name, count in value.items())
    return joined(value) if isinstance(value, list) else "-" if value is None else value


def _records(rows: Sequence[dict[str, Any]]) -> Lines:
    names = [
        name
        for name in dict.fromkeys(name for row in rows for name in row)
        if any(row.get(name) not in _EMPTY for row in rows)
    ]
    return _table(
        [name.replace("_", " ") for name in names], ([_cell(row.get(name)) for name in names] for row in rows)
    )


def facts(fields: dict[str, Any]) -> Lines:
    """Lists of objects come last, as tables."""
    known = {name: value for name, value in fields.items() if value not in _EMPTY}
    listed = [name for name, value in known.items() if isinstance(value, list) and isinstance(value[0], dict)]
    width = max(map(len, fields))
    yield from (
        f"{name.replace('_', ' '):{width}}  {_cell(value)}"
        for name, value in known.items()
        if name not in listed
    )
    for name in listed:
        yield from ("", *_records(known[name]))


def settlement(result: dict[str, Any]) -> Lines:
    forms = {"fan": "{} fan", "base": "{}", "times": "×{}"}
    rows: Table = [
        (
            part["name"],
            part["chinese"],
            forms[part["unit"]].format(part["value"]) + f", {part['count']} times" * (part["count"] > 1),
        )
        for part in result["parts"]
    ]
    yield from _block(rows)
    for name in ("total", "multiplier"):
        yield from [f"{name.capitalize()}: {result[name]}"] if name in result else []
    if result.get("shares") and (not result["legal"] or result["liable"] is not None):
        yield f"Shares, by seat: {joined(result['shares'])}"
    if not result["legal"]:
        yield f"Not a legal win: {result['reason']}"
        return
    for payment in result["payments"]:
        why = " (liable for all)" if payment["from"] == result.get("liable") else ""
        yield f"Seat {payment['from']} pays seat {payment['to']}: {payment['amount']:,}{why}"
    yield f"Result, by seat: {joined(f'{delta:+}' for delta in result['deltas'])}"
    yield from filter(None, [result.get("note")])


def _line(moves: Sequence[str], seats: Sequence[int]) -> str:
    return ", ".join(f"[{seat}] {move}" for seat, move in zip(seats, moves, strict=True))


def _work(nodes: int, seconds: float) -> str:
    return f"{nodes:,} nodes in {seconds:.2f} s."


def _chance(move: RatedMove) -> str:
    if not move.exact:
        return estimate(PERCENT, move.win_probability, move.win_probability_ci)
    return "proved win" if move.win_probability else f"proved loss ({move.search_estimate:.0%} by search)"


def _rated_moves(moves: Sequence[RatedMove], points: str | None) -> Lines:
    columns = {
        "move": [move.move for move in moves],
        "win probability": [_chance(move) for move in moves],
        "expected score": [estimate(SCORE, move.expected_score, move.expected_score_ci) for move in moves],
    }
    if points:
        columns[points] = [
            estimate("{:.0f}", move.expected_points, move.expected_points_ci) for move in moves
        ]
    for event in dict.fromkeys(event for move in moves for event in move.chances):
        columns[event.replace("_", " ")] = [
            estimate("{:.0%}", move.chances.get(event), None) for move in moves
        ]
    columns["worlds"] = [f"{move.worlds:,}" for move in moves]
    return _table(list(columns), zip(*columns.values(), strict=True))


def _ruling(ruling: Ruling, moves: Sequence[RatedMove]) -> str:
    if not ruling.legal:
        return f"{ruling.move} is not legal: {ruling.message}"
    place = [move.move for move in moves].index(ruling.move) + 1
    return f"{ruling.move} is legal, and comes in place {place} of {len(moves)}."


def _holdings(holdings: Sequence[Holding]) -> Lines:
    if holdings:
        rows = [
            (f"seat {each.seat}", *(f"{100 * chance:.0f}" for chance in each.chances.values()))
            for each in holdings
        ]
        yield from _block([("holds, in %", *holdings[0].chances), *rows])


def analysis(result: Analysis, every_move: bool) -> Lines:
    yield from facts({"seat": result.seat, **result.position})
    yield ""
    if not result.nodes:
        yield from [f"Best by {result.ranked_by.replace('_', ' ')}: {move.move}" for move in result.moves[:1]]
        yield "For the chances to win and to deal in, give the table too, such as --discards or --wall."
        return
    asked = result.play.move if result.play else None
    listed = [
        move for place, move in enumerate(result.moves) if every_move or place < _LISTED or move.move == asked
    ]
    yield from _rated_moves(listed, result.points)
    if len(listed) < len(result.moves):
        yield f"and {len(result.moves) - len(listed)} more, which --all lists"
    yield ""
    yield from _holdings(result.holdings)
    if result.play:
        yield _ruling(result.play, result.moves)
    if len(result.line) > 1:
        yield f"Expected line, by seat: {_line(result.line, result.line_seats)}"
    ranking = result.ranked_by.replace("_", " ")
    yield f"Ranked by {ranking}, with 95% intervals. {_work(result.nodes, result.seconds)}"


def _decision_row(decision: Decision) -> Sequence[object]:
    form = PERCENT if decision.judged_by == "win_probability" else "{:.2f} of score"
    is_best = decision.move == decision.best_move
    return (
        decision.turn + 1,
        decision.seat,
        decision.move,
        f"{decision.win_probability:4.0%} {'#' * round(_BAR * decision.win_probability):.<{_BAR}}",
        "" if is_best else decision.best_move,
        "" if is_best else form.format(decision.cost),
        decision.verdict or "",
    )


def review(result: Review) -> Lines:
    header = "turn", "seat", "move", "win probability", "better", "cost", ""
    yield from _block([header, *map(_decision_row, result.decisions)] if result.decisions else [])
    for seat in sorted({decision.seat for decision in result.decisions}):
        own = [decision for decision in result.decisions if decision.seat == seat]
        lost = sum(decision.cost for decision in own if decision.judged_by == "win_probability")
        marks = Counter(decision.verdict for decision in own if decision.verdict)
        counts = {"decisions": len(own), **marks, "win probability given away": PERCENT.format(lost)}
        yield f"Seat {seat}: " + ", ".join(f"{name} {count}" for name, count in counts.items())
    if not result.decisions:
        yield "No turn had more than one legal move."
    if result.payoffs:
        yield f"Payoffs: {joined(result.payoffs)}"
    yield f"Each seat is judged on what it could see. It took {result.seconds:.1f} s."
    if result.plot:
        yield f"Plot: {result.plot}"


def _first_few(moves: Sequence[str]) -> str:
    more = f" and {len(moves) - _NAMED:,} more, which --json lists" if len(moves) > _NAMED else ""
    return joined(moves[:_NAMED]) + more


def solution(result: Solution) -> Lines:
    yield from facts(result.position)
    yield ""
    if result.wins is None and result.interrupted:
        yield "Unknown: stopped before a proof."
    elif result.wins is None:
        yield "Unknown: the budget ran out before a proof. Raise it with --nodes or --seconds."
    else:
        verdict = (
            "wins" if result.wins else "loses" if result.score is None or result.score < 0 else "does not win"
        )
        yield f"Seat {result.seat}, to act, {verdict} with best play (proved)."
    if result.winning_moves:
        yield f"Winning moves: {_first_few(result.winning_moves)}"
    if result.undecided_moves:
        yield f"Not decided: {_first_few(result.undecided_moves)}"
    if result.score is not None:
        points = "" if result.points is None else f", with the points at {result.points}"
        yield f"Best score: {result.score:+}{points}"
    if result.line:
        yield f"Line, by seat: {_line(result.line, result.line_seats)}"
    yield _work(result.nodes, result.seconds)


def _block(table: Table) -> Lines:
    if table:
        yield from _table(list(map(str, table[0])), table[1:])
        yield ""


def tournament(result: Tournament) -> Lines:
    yield from _block(tables.ranking(result) if result.ranking else [])
    yield from _block(tables.standings(result))
    yield from _block(tables.roles(result, with_scores=False) if result.standings[0].roles else [])
    if len(result.standings) > 2 and not result.ranking:
        yield from _block(tables.cross_table(result) if len(result.standings) <= _CROSSED else [])
        yield from tables.tiers(result)
        yield ""
    yield from _first_errors(result)
    yield from tables.verdict(result)
    yield from tables.totals(result)
    stored = f"; {result.stored_games:,} games were in the folder already" if result.stored_games else ""
    yield f"It took {result.seconds:.1f} s{stored}."
    if result.report:
        yield f"Report: {result.report}"


def _first_errors(result: Tournament) -> Lines:
    firsts = {error.strategy: error for error in reversed(result.errors)}
    for error in reversed(firsts.values()):
        yield f"{error.strategy} first forfeited game {error.game}, in seat {error.seat} ({error.reason}):"
        yield from (f"  {printable(line)}" for line in error.error.splitlines())
        yield ""


def tuning(result: Tuning) -> Lines:
    if result.best is None:
        yield "No trial has a result yet."
        return
    yield from _block(tables.best_trials(result))
    yield from _block(tables.tuned_values(result))
    yield from _first_errors(result.match) if result.match else ()
    yield from tables.tuning_verdict(result)
    if result.parameter_file:
        yield f"Parameters: {result.parameter_file} (use the file as a strategy)"
    if result.report:
        yield f"Report: {result.report}"


def training(result: Training) -> Lines:
    rows = [
        (
            f"{point.games:,}",
            estimate(PERCENT, point.win_rate, (point.win_rate_low, point.win_rate_high)),
            SCORE.format(point.mean_score),
        )
        for point in result.curve
    ]
    yield from _block([("games", "win rate against rule", "mean score"), *rows] if rows else [])
    yield f"Trained on {result.games:,} games. This run took {result.seconds:.0f} s."
    yield f"Weights: {result.weights} (use them as in net:weights=FILE or best:weights=FILE)"
    if result.plot:
        yield f"Learning curve: {result.plot}"


def stored_game(stored: Record | Match) -> Lines:
    if isinstance(stored, paiju.Record):
        yield from _game_record(stored)
        return
    for record in stored.records:
        yield from _game_record(record)
        yield ""
    yield from facts(stored.standing | {"winning_team": stored.winner})


def _game_record(record: Record) -> Lines:
    from paiju.games.record import table_after_bids

    content = record.to_dict()
    yield from facts({name: content[name] for name in ("game", "seed", "deal")} | content["start"])
    yield ""
    if table := table_after_bids(record):
        yield from ("At the first lead:", *facts(table), "")
    yield "Turns, by seat: " + _line(
        [turn.move for turn in record.turns], [turn.seat for turn in record.turns]
    )
    payoffs = record.payoffs
    yield f"Payoffs: {joined(payoffs)}" if payoffs else f"Seat {record.to_act} forfeited here."


def address(server: dict[str, str]) -> Lines:
    yield f"The table is at {server['url']} (Ctrl-C stops it, and ends its games)."


def speed(result: Speed) -> Lines:
    turns = f"{result.moves_per_playout:.0f} turns on average"
    yield f"{result.playouts_per_second:,.0f} random games a second, of {turns}"
    yield f"{result.rule_games_per_second:,.0f} games of rule against itself a second"


def games(listing: dict[str, Any]) -> Lines:
    """What an earlier game has too is only named."""
    options: list[dict[str, Any]] = []
    owners: dict[str, str] = {}
    for game in listing["games"]:
        yield f"{game['name']}: {game['title']}"
        yield "\nRule options (--rule NAME=VALUE):"
        yield from _options([option for option in game["options"] if option not in options])
        if repeated := [option["name"] for option in game["options"] if option in options]:
            yield f"  As above: {joined(repeated)}"
        options += game["options"]
        yield "\nStrategies (NAME, or NAME:key=value,...):"
        for strategy in game["strategies"]:
            yield from _strategy(strategy, f"{strategy['name']} in {game['name']}", owners)
        yield ""


def _options(options: list[dict[str, Any]]) -> Lines:
    for option in options:
        yield f"  {option['name']}={tables.option_text(option['default'])}  {option['help']}"
        if option["limits"]:
            yield "      from {} to {}".format(*option["limits"])
        else:
            how_many = "any" if isinstance(option["default"], tuple) else "one"
            yield f"      {how_many} of: {joined(option['choices'] or ('true', 'false'))}"


def _strategy(strategy: dict[str, Any], name: str, owners: dict[str, str]) -> Lines:
    """`owners` has the name of the first strategy with each list of parameters."""
    yield f"  {strategy['name']}: {strategy['help']}"
    rows = [(p["name"], p["default"], f"{p['low']}..{p['high']}", p["help"]) for p in strategy["parameters"]]
    if rows and (owner := owners.setdefault(repr(rows), name)) != name:
        yield f"      The parameters of {owner}."
    elif rows:
        yield from _table(("parameter", "default", "range", ""), rows, indent=" " * 6)
