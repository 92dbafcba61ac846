"""Tournaments, tunings, trainings and their games, as people read them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import paiju
from paiju.cli.layout import Lines, Say, block, facts, joined, line_of
from paiju.games.errors import printable
from paiju.games.text.messages import _, counted, localised, ngettext, term
from paiju.tournaments.reports import tables
from paiju.tournaments.reports.tables import PERCENT, SCORE, estimate

if TYPE_CHECKING:
    from paiju import (
        Dataset,
        EventReview,
        Match,
        Record,
        Tournament,
        Training,
        Tuning,
    )

_CROSSED = 5


def tournament(result: Tournament) -> Lines:
    yield from block(tables.ranking(result) if result.ranking else [])
    yield from block(tables.standings(result))
    yield from block(tables.roles(result, with_scores=False) if result.standings[0].roles else [])
    yield from block(tables.styles(result))
    if len(result.standings) > 2 and not result.ranking:
        yield from block(tables.cross_table(result) if len(result.standings) <= _CROSSED else [])
        yield from tables.tiers(result)
        yield ""
    yield from _first_errors(result)
    yield from tables.verdict(result)
    yield from tables.totals(result)
    yield _time_taken(result)
    if result.report:
        yield _("Report: {path}", path=result.report)


def _time_taken(result: Tournament) -> str:
    if not result.stored_games:
        return _("It took {seconds:.1f} s.", seconds=result.seconds)
    return ngettext(
        "It took {seconds:.1f} s; {count:,} game was in the folder already.",
        "It took {seconds:.1f} s; {count:,} games were in the folder already.",
        result.stored_games,
        seconds=result.seconds,
    )


def _first_errors(result: Tournament) -> Lines:
    firsts = {error.strategy: error for error in reversed(result.errors)}
    for error in reversed(firsts.values()):
        yield _(
            "{strategy} first forfeited game {game}, in seat {seat} ({reason}):",
            strategy=error.strategy,
            game=error.game,
            seat=error.seat,
            reason=term(error.reason, "forfeit"),
        )
        yield from (f"  {printable(line)}" for line in localised(error.error).splitlines())
        yield ""


def tuning(result: Tuning) -> Lines:
    if result.best is None:
        yield _("No trial has a result yet.")
        return
    yield from block(tables.best_trials(result))
    yield from block(tables.tuned_values(result))
    yield from _first_errors(result.match) if result.match else ()
    yield from tables.tuning_verdict(result)
    if result.parameter_file:
        yield _("Parameters: {path} (use the file as a strategy)", path=result.parameter_file)
    if result.report:
        yield _("Report: {path}", path=result.report)


def training(result: Training) -> Lines:
    rows = [
        (
            f"{point.games:,}",
            estimate(PERCENT, point.win_rate, (point.win_rate_low, point.win_rate_high)),
            SCORE.format(point.mean_score),
        )
        for point in result.curve
    ]
    header = term("games", "count"), _("win rate against rule"), _("mean score")
    yield from block([header, *rows] if rows else [])
    yield _(
        "Trained on {games}. This run took {seconds:.0f} s.",
        games=counted(result.games, "game"),
        seconds=result.seconds,
    )
    yield _("Weights: {path} (use them as in net:weights=FILE or best:weights=FILE)", path=result.weights)
    if result.plot:
        yield _("Learning curve: {path}", path=result.plot)


def review(result: EventReview) -> Lines:
    from paiju.tournaments.reviews import report

    for _title, table in report.cost_tables(result):
        yield from block(table)
    for mistake in result.worst:
        first, *rest = report.mistake_lines(result, mistake)
        yield from (first, *(f"  {localised(line)}" for line in rest), "")
    yield report.scope(result)
    if result.report:
        yield _("Report: {path}", path=result.report)


def dataset(result: Dataset) -> Lines:
    yield _(
        "{path} has {positions:,} positions. This run took {seconds:.0f} s.",
        path=result.folder,
        positions=result.positions,
        seconds=result.seconds,
    )


def stored_game(stored: Record | Match) -> Lines:
    if isinstance(stored, paiju.Record):
        yield from _game_record(stored)
        return
    for record in (records := stored.records):
        yield from _game_record(record)
        yield ""
    yield from facts(stored.standing | {"won_by_side_of_seat": stored.winner}, _say(records[0]))


def _say(record: Record) -> Say:
    from paiju.games.record import trail_of

    return trail_of(record)[0].notation.say


def _game_record(record: Record) -> Lines:
    from paiju.games.record import table_after_bids

    content, say = record.to_dict(), _say(record)
    source = {"game": term(content["game"]), "seed": content["seed"], term("deal", "number"): content["deal"]}
    yield from facts(source | content["start"], say)
    yield ""
    if table := table_after_bids(record):
        yield from (_("At the first lead:"), *facts(table, say), "")
    turns = line_of([turn.move for turn in record.turns], [turn.seat for turn in record.turns], say)
    yield _("Turns, by seat: {turns}", turns=turns)
    payoffs = record.payoffs
    yield (
        _("Payoffs: {payoffs}", payoffs=joined(payoffs))
        if payoffs
        else _("Seat {seat} forfeited here.", seat=record.to_act)
    )
