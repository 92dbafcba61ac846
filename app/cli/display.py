"""The answers to questions about games and positions, as people read them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from paiju.cli.layout import Lines, aligned, block, facts, joined, line_of
from paiju.games.text.messages import _, counted
from paiju.tournaments.reports import tables
from paiju.tournaments.reports.tables import PERCENT, SCORE, estimate

if TYPE_CHECKING:
    from paiju import (
        Analysis,
        Decision,
        Holding,
        RatedMove,
        Review,
        Ruling,
        Solution,
        Speed,
    )
    from paiju.games.notation import Notation
    from paiju.precompile import Compilation

_LISTED, _NAMED = 10, 60
_BAR = 20
_COST_FORMS = {"win_probability": PERCENT, "expected_score": "{:.2f}"}


def score(notation: Notation, result: dict[str, Any]) -> Lines:
    rows, lines = notation.write_score(result)
    yield from block(rows)
    yield from lines


def _work(nodes: int, seconds: float) -> str:
    return _("{nodes} in {seconds:.2f} s.", nodes=counted(nodes, "node"), seconds=seconds)


def _chance(move: RatedMove) -> str:
    if not move.exact:
        return estimate(PERCENT, move.win_probability, move.win_probability_ci)
    return (
        _("proved win")
        if move.win_probability
        else _("proved loss ({search_estimate:.0%} by search)", search_estimate=move.search_estimate)
    )


def _rated_moves(moves: Sequence[RatedMove], points: str | None) -> Lines:
    columns = {
        "move": [move.move for move in moves],
        _("win probability"): [_chance(move) for move in moves],
        _("expected score"): [estimate(SCORE, move.expected_score, move.expected_score_ci) for move in moves],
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
    return aligned(list(columns), zip(*columns.values(), strict=True))


def _ruling(ruling: Ruling, moves: Sequence[RatedMove]) -> str:
    if not ruling.legal:
        return _("{move} is not legal: {message}", move=ruling.move, message=ruling.message)
    place = [move.move for move in moves].index(ruling.move) + 1
    return _(
        "{move} is legal, and comes in place {place} of {count}.",
        move=ruling.move,
        place=place,
        count=len(moves),
    )


def _holdings(holdings: Sequence[Holding]) -> Lines:
    if holdings:
        rows = [
            (_("seat {seat}", seat=each.seat), *(f"{100 * chance:.0f}" for chance in each.chances.values()))
            for each in holdings
        ]
        yield from block([(_("holds, in %"), *holdings[0].chances), *rows])


def _evaluated(moves: Sequence[RatedMove]) -> Lines:
    rows = [
        (move.move, PERCENT.format(move.win_probability), SCORE.format(move.expected_score))
        for move in moves
        if move.expected_score is not None
    ]
    yield from block([("move", _("win probability"), _("expected score")), *rows] if rows else [])


def analysis(notation: Notation, result: Analysis, every_move: bool) -> Lines:
    yield from facts({"seat": result.seat, **result.position})
    yield ""
    targets, verdict = notation.write_outlook(result.outlook)
    yield from (*block(targets), *verdict)
    if not result.nodes:
        yield from _evaluated(result.moves if every_move else result.moves[:_LISTED])
        yield from [
            _("Best by {value}: {move}", value=result.ranked_by.replace("_", " "), move=move.move)
            for move in result.moves[:1]
        ]
        yield _("For a search, give the table too: `paiju analyse --help` lists its fields.")
        return
    asked = result.play.move if result.play else None
    listed = [
        move for place, move in enumerate(result.moves) if every_move or place < _LISTED or move.move == asked
    ]
    yield from _rated_moves(listed, result.points)
    if len(listed) < len(result.moves):
        yield _("and {count} more, which --all lists", count=len(result.moves) - len(listed))
    yield ""
    yield from _holdings(result.holdings)
    if result.play:
        yield _ruling(result.play, result.moves)
    if len(result.line) > 1:
        yield _("Expected line, by seat: {line_seats}", line_seats=line_of(result.line, result.line_seats))
    ranking = result.ranked_by.replace("_", " ")
    yield _(
        "Ranked by {ranking}, with 95% intervals. {seconds}",
        ranking=ranking,
        seconds=_work(result.nodes, result.seconds),
    )


def _decision_row(decision: Decision) -> Sequence[object]:
    form = PERCENT if decision.judged_by == "win_probability" else _("{:.2f} of score")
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


def _given_away(decisions: Sequence[Decision]) -> dict[str, str]:
    return {
        _("{value} given away", value=measure.replace("_", " ")): form.format(sum(costs))
        for measure, form in _COST_FORMS.items()
        if (costs := [decision.cost for decision in decisions if decision.judged_by == measure])
    }


def review(result: Review) -> Lines:
    header = "turn", "seat", "move", _("win probability"), "better", "cost", ""
    yield from block([header, *map(_decision_row, result.decisions)] if result.decisions else [])
    for seat in sorted({decision.seat for decision in result.decisions}):
        own = [decision for decision in result.decisions if decision.seat == seat]
        marks = Counter(decision.verdict for decision in own if decision.verdict)
        counts = {"decisions": len(own), **marks, **_given_away(own)}
        yield _("Seat {seat}: ", seat=seat) + ", ".join(f"{name} {count}" for name, count in counts.items())
    if not result.decisions:
        yield _("No turn had more than one legal move.")
    if result.payoffs:
        yield _("Payoffs: {payoffs}", payoffs=joined(result.payoffs))
    yield _("Each seat is judged on what it could see. It took {seconds:.1f} s.", seconds=result.seconds)
    if result.plot:
        yield _("Plot: {plot}", plot=result.plot)


def _first_few(moves: Sequence[str]) -> str:
    more = (
        _(" and {count:,} more, which --json lists", count=len(moves) - _NAMED) if len(moves) > _NAMED else ""
    )
    return joined(moves[:_NAMED]) + more


def solution(result: Solution) -> Lines:
    yield from facts(result.position)
    yield ""
    if result.wins is None and result.interrupted:
        yield _("Unknown: stopped before a proof.")
    elif result.wins is None:
        yield _("Unknown: the budget ran out before a proof. Raise it with --nodes or --seconds.")
    else:
        verdict = (
            "wins"
            if result.wins
            else "loses"
            if result.score is None or result.score < 0
            else _("does not win")
        )
        yield _("Seat {seat}, to act, {verdict} with best play (proved).", seat=result.seat, verdict=verdict)
    if result.winning_moves:
        yield _("Winning moves: {winning_moves}", winning_moves=_first_few(result.winning_moves))
    if result.undecided_moves:
        yield _("Not decided: {undecided_moves}", undecided_moves=_first_few(result.undecided_moves))
    if result.score is not None:
        points = "" if result.points is None else _(", with the points at {points}", points=result.points)
        yield _("Best score: {score:+}{points}", score=result.score, points=points)
    if result.line:
        yield _("Line, by seat: {line_seats}", line_seats=line_of(result.line, result.line_seats))
    yield _work(result.nodes, result.seconds)


def address(server: dict[str, str]) -> Lines:
    yield _("The table is at {url} (Ctrl-C stops it, and ends its games).", url=server["url"])


def compilation(result: Compilation) -> Lines:
    if result.compiled:
        functions = counted(result.compiled, "function")
        yield _(
            "Compiled {functions} in {seconds:.0f} s, into {cache}.",
            functions=functions,
            seconds=result.seconds,
            cache=result.cache,
        )
    if not result.interrupted:
        yield _("Ready to run without compiling: {games}.", games=joined(result.games))


def speed(result: Speed) -> Lines:
    turns = _("{turns} on average", turns=counted(round(result.moves_per_playout), "turn"))
    yield _(
        "{randoms} a second, of {turns}",
        randoms=counted(round(result.playouts_per_second), "random game"),
        turns=turns,
    )
    yield _(
        "{games} of rule against itself a second", games=counted(round(result.rule_games_per_second), "game")
    )


def games(listing: dict[str, Any]) -> Lines:
    """What an earlier game has too is only named."""
    options: list[dict[str, Any]] = []
    owners: dict[str, str] = {}
    for game in listing["games"]:
        yield f"{game['name']}: {game['title']}"
        yield _("\nRule options (--rule NAME=VALUE):")
        yield from _options([option for option in game["options"] if option not in options])
        if repeated := [option["name"] for option in game["options"] if option in options]:
            yield _("  As above: {repeated}", repeated=joined(repeated))
        options += game["options"]
        yield _("\nStrategies (NAME, or NAME:key=value,...):")
        for strategy in game["strategies"]:
            yield from _strategy(
                strategy, _("{name} in {name2}", name=strategy["name"], name2=game["name"]), owners
            )
        yield ""


def _options(options: list[dict[str, Any]]) -> Lines:
    for option in options:
        yield f"  {option['name']}={tables.option_text(option['default'])}  {option['help']}"
        if option["limits"]:
            yield "      from {} to {}".format(*option["limits"])
        else:
            how_many = "any" if isinstance(option["default"], tuple) else "one"
            yield _(
                "      {how_many} of: {choices}",
                how_many=how_many,
                choices=joined(option["choices"] or ("true", "false")),
            )


def _strategy(strategy: dict[str, Any], name: str, owners: dict[str, str]) -> Lines:
    """`owners` has the name of the first strategy with each list of parameters."""
    yield f"  {strategy['name']}: {strategy['help']}"
    rows = [(p["name"], p["default"], f"{p['low']}..{p['high']}", p["help"]) for p in strategy["parameters"]]
    if rows and (owner := owners.setdefault(repr(rows), name)) != name:
        yield _("      The parameters of {owner}.", owner=owner)
    elif rows:
        yield from aligned(("parameter", "default", "range", ""), rows, indent=" " * 6)
