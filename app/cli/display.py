"""The answers to questions about games and positions, as people read them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from paiju.cli.layout import Lines, Say, aligned, block, facts, joined, line_of, work_done
from paiju.cli.solver_display import post_mortem
from paiju.games.text.messages import _, counted, in_words, listing, localised, sentences, term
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
        Speed,
    )
    from paiju.games.game import Game
    from paiju.games.notation import Notation
    from paiju.precompile import Compilation

_LISTED = 10
_BAR, _EXPLAINED = 10, 4
_COST_FORMS = {"win_probability": PERCENT, "expected_score": "{:.2f}"}


def score(notation: Notation, result: dict[str, Any]) -> Lines:
    rows, lines = notation.write_score(result)
    yield from block(rows)
    yield from lines


def _chance(move: RatedMove) -> str:
    if not move.exact:
        return estimate(PERCENT, move.win_probability, move.win_probability_ci)
    if move.win_probability:
        return _("proved win")
    return _("proved loss ({chance:.0%} by search)", chance=move.search_estimate)


def _rated_moves(moves: Sequence[RatedMove], points: str | None, say: Say) -> Lines:
    columns: dict[str, list[str]] = {
        _("move"): [say(move.move) for move in moves],
        _("win probability"): [_chance(move) for move in moves],
        _("expected score"): [estimate(SCORE, move.expected_score, move.expected_score_ci) for move in moves],
    }
    if points:
        columns[points] = [
            estimate("{:.0f}", move.expected_points, move.expected_points_ci) for move in moves
        ]
    for event in dict.fromkeys(event for move in moves for event in move.chances):
        columns[in_words(event)] = [estimate("{:.0%}", move.chances.get(event), None) for move in moves]
    columns[_("worlds")] = [f"{move.worlds:,}" for move in moves]
    return aligned(list(columns), zip(*columns.values(), strict=True))


def _ruling(ruling: Ruling, moves: Sequence[RatedMove], say: Say) -> str:
    if not ruling.legal:
        return _("{move} is not legal: {message}", move=ruling.move, message=ruling.message)
    place = [move.move for move in moves].index(ruling.move) + 1
    return _(
        "{move} is legal, and comes in place {place} of {count}.",
        move=say(ruling.move),
        place=place,
        count=len(moves),
    )


def _holdings(holdings: Sequence[Holding], say: Say) -> Lines:
    if holdings:
        rows = [
            (_("seat {seat}", seat=each.seat), *(f"{100 * chance:.0f}" for chance in each.chances.values()))
            for each in holdings
        ]
        yield from block([(_("holds, in %"), *map(say, holdings[0].chances)), *rows])


def _evaluated(moves: Sequence[RatedMove], say: Say) -> Lines:
    rows = [
        (say(move.move), PERCENT.format(move.win_probability), SCORE.format(move.expected_score))
        for move in moves
        if move.expected_score is not None
    ]
    yield from block([(_("move"), _("win probability"), _("expected score")), *rows] if rows else [])


def _reasons(moves: Sequence[RatedMove]) -> Lines:
    """The second move's would only turn those of the first around."""
    lines = [
        reason.text
        for place, move in enumerate(moves)
        if place != 1
        for reason in move.reasons[: 1 if place else None]
    ]
    if lines:
        yield from (_("Why:"), *(f"  {localised(line)}" for line in lines), "")


def analysis(notation: Notation, result: Analysis, every_move: bool) -> Lines:
    say, measure = notation.say, in_words(result.ranked_by)
    yield from facts({"seat": result.seat, **result.position}, say)
    yield ""
    targets, verdict = notation.write_outlook(result.outlook)
    yield from (*block(targets), *verdict)
    if not result.nodes:
        yield from _evaluated(result.moves if every_move else result.moves[:_LISTED], say)
        yield from _reasons(result.moves[:_EXPLAINED])
        for move in result.moves[:1]:
            yield _("Best by {measure}: {move}", measure=measure, move=say(move.move))
        yield _("For a search, give the table too: `paiju analyse --help` lists its fields.")
        return
    asked = result.play.move if result.play else None
    listed = [
        move for place, move in enumerate(result.moves) if every_move or place < _LISTED or move.move == asked
    ]
    yield from _rated_moves(listed, result.points, say)
    if len(listed) < len(result.moves):
        yield _("and {count} more, which --all lists", count=len(result.moves) - len(listed))
    yield ""
    yield from _reasons(
        [move for place, move in enumerate(listed) if place < _EXPLAINED or move.move == asked]
    )
    yield from _holdings(result.holdings, say)
    if result.play:
        yield _ruling(result.play, result.moves, say)
    if len(result.line) > 1:
        yield _("Expected line, by seat: {line}", line=line_of(result.line, result.line_seats, say))
    work = work_done(result.nodes, result.seconds)
    yield sentences(_("Ranked by {measure}, with 95% intervals.", measure=measure), work)


def _decision_row(decision: Decision, say: Say) -> Sequence[object]:
    is_best, is_by_chance = decision.move == decision.best_move, decision.judged_by == "win_probability"
    cost = PERCENT.format(decision.cost) if is_by_chance else _("{cost:.2f} of score", cost=decision.cost)
    return (
        decision.turn + 1,
        decision.seat,
        say(decision.hand),
        say(decision.faced),
        say(decision.move),
        f"{decision.win_probability:4.0%} {'#' * round(_BAR * decision.win_probability):.<{_BAR}}",
        "" if is_best else say(decision.best_move),
        "" if is_best else cost,
        term(decision.verdict) if decision.verdict else "",
    )


def _given_away(decisions: Sequence[Decision]) -> dict[str, str]:
    return {
        _("{measure} given away", measure=in_words(measure)): form.format(sum(costs))
        for measure, form in _COST_FORMS.items()
        if (costs := [decision.cost for decision in decisions if decision.judged_by == measure])
    }


def review(game: Game, result: Review) -> Lines:
    header = (
        _("turn"),
        _("seat"),
        _("hand"),
        _("facing"),
        _("move"),
        _("win probability"),
        _("better"),
        _("cost"),
        "",
    )
    rows = [_decision_row(decision, game.notation.say) for decision in result.decisions]
    yield from block([header, *rows] if rows else [])
    if explained := [(each.turn + 1, reason.text) for each in result.decisions for reason in each.reasons]:
        yield from block([(_("turn"), _("why")), *explained])
    for seat in sorted({decision.seat for decision in result.decisions}):
        own = [decision for decision in result.decisions if decision.seat == seat]
        marks = Counter(term(decision.verdict) for decision in own if decision.verdict)
        counts = [
            (_("accuracy"), f"{result.accuracy_by_seat[seat]:.1f}"),
            (_("decisions"), len(own)),
            *marks.items(),
            *_given_away(own).items(),
        ]
        yield _("Seat {seat}: {summary}", seat=seat, summary=listing(listing(each, " ") for each in counts))
    if not result.decisions:
        yield _("No turn had more than one legal move.")
    if result.payoffs:
        yield _("Payoffs: {payoffs}", payoffs=joined(result.payoffs))
    yield _("Each seat is judged on what it could see. It took {seconds:.1f} s.", seconds=result.seconds)
    if result.plot:
        yield _("Plot: {path}", path=result.plot)
    if result.post_mortem:
        yield from ("", *post_mortem(game, result.post_mortem))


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
        yield _("Ready to run without compiling: {games}.", games=joined(map(term, result.games)))


def speed(result: Speed) -> Lines:
    turns = counted(round(result.moves_per_playout), "turn")
    playouts = counted(round(result.playouts_per_second), "random game")
    yield _("{games} a second, of {turns} on average", games=playouts, turns=turns)
    yield _(
        "{games} of rule against itself a second", games=counted(round(result.rule_games_per_second), "game")
    )


def games(catalogue: dict[str, Any]) -> Lines:
    """What an earlier game has too is only named."""
    options: list[dict[str, Any]] = []
    owners: dict[str, str] = {}
    for game in catalogue["games"]:
        yield from (_("{name}: {title}", name=term(game["name"]), title=game["title"]), "")
        yield _("Rule options (--rule NAME=VALUE):")
        yield from _options([option for option in game["options"] if option not in options])
        if repeated := [term(option["name"], "option") for option in game["options"] if option in options]:
            yield _("  As above: {names}", names=joined(repeated))
        options += game["options"]
        yield from ("", _("Strategies (NAME, or NAME:key=value,...):"))
        for strategy in game["strategies"]:
            name = _("{strategy} in {game}", strategy=strategy["name"], game=term(game["name"]))
            yield from _strategy(strategy, name, owners)
        yield ""


def _options(options: list[dict[str, Any]]) -> Lines:
    for option in options:
        name, default = option["name"], tables.option_text(option["default"], option["name"])
        yield f"  {localised(term(name, 'option'))}={localised(default)}  {localised(option['help'])}"
        choices = joined(term(choice, name) for choice in option["choices"] or ("true", "false"))
        if option["limits"]:
            yield _("      from {low} to {high}", low=option["limits"][0], high=option["limits"][1])
        elif isinstance(option["default"], tuple):
            yield _("      any of: {choices}", choices=choices)
        else:
            yield _("      one of: {choices}", choices=choices)


def _strategy(strategy: dict[str, Any], name: str, owners: dict[str, str]) -> Lines:
    """`owners` has the name of the first strategy with each list of parameters."""
    yield f"  {strategy['name']}: {localised(strategy['help'])}"
    rows = [(p["name"], p["default"], f"{p['low']}..{p['high']}", p["help"]) for p in strategy["parameters"]]
    if rows and (owner := owners.setdefault(repr(rows), name)) != name:
        yield _("      The parameters of {owner}.", owner=owner)
    elif rows:
        yield from aligned((_("parameter"), _("default"), _("range"), ""), rows, indent=" " * 6)
