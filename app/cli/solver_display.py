"""What the solver has proved of one position, of a file of them, or of a finished game, as people read it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from paiju.cli.layout import Lines, Say, block, facts, joined, line_of, work_done
from paiju.games.catalog import load_game
from paiju.games.text.messages import _, counted, listing, ngettext, sentences, term

if TYPE_CHECKING:
    from paiju import PostMortem, Solution, SolvedFile, SolvedPosition
    from paiju.games.game import Game
    from paiju.games.notation import Notation

_NAMED, _NAMED_IN_A_ROW = 60, 6


def post_mortem(game: Game, result: PostMortem) -> Lines:
    from paiju.search.analysis.post_mortem_text import findings, gives_up, value_after, value_before

    if result.missing:
        yield from findings(game, result, 1)
        return
    say = game.notation.say
    header = (
        _("turn"),
        _("seat"),
        _("hand"),
        _("with perfect play"),
        _("move"),
        _("after it"),
        _("better"),
    )
    rows = [
        (
            move.turn + 1,
            move.seat,
            say(move.hand),
            value_before(game, move),
            say(move.move),
            value_after(game, move) if gives_up(move) else "",
            say(move.better_move) if move.better_move else "",
        )
        for move in result.moves
    ]
    yield _("Post-mortem, with all cards face up, which no player could see:")
    yield from block([header, *rows] if rows else [])
    yield from findings(game, result, 1)
    is_cut = result.scored_from != result.play_from and not result.interrupted
    more = _("Raise --post-mortem-nodes to go further back.") if is_cut else ""
    yield sentences(work_done(result.nodes, result.seconds), more)


def _first_few(moves: Sequence[str], say: Say) -> str:
    named = joined(map(say, moves[:_NAMED]))
    if len(moves) <= _NAMED:
        return named
    return _("{moves} and {count:,} more, which --json lists", moves=named, count=len(moves) - _NAMED)


def _verdict(result: Solution) -> str:
    if result.wins is None and result.interrupted:
        return _("Unknown: stopped before a proof.")
    if result.wins is None:
        return _("Unknown: the budget ran out before a proof. Raise it with --nodes or --seconds.")
    if result.wins:
        return _("Seat {seat}, to act, wins with best play (proved).", seat=result.seat)
    if result.score is None or result.score < 0:
        return _("Seat {seat}, to act, loses with best play (proved).", seat=result.seat)
    return _("Seat {seat}, to act, does not win with best play (proved).", seat=result.seat)


def solution(notation: Notation, result: Solution) -> Lines:
    say = notation.say
    yield from (*facts(result.position, say), "", _verdict(result))
    if result.winning_moves:
        yield _("Winning moves: {moves}", moves=_first_few(result.winning_moves, say))
    if result.undecided_moves:
        yield _("Not decided: {moves}", moves=_first_few(result.undecided_moves, say))
    if result.score is not None and result.points is None:
        yield _("Best score: {score:+}", score=result.score)
    elif result.score is not None:
        yield _(
            "Best score: {score:+}, with the points at {points}", score=result.score, points=result.points
        )
    if result.line:
        yield _("Line, by seat: {line}", line=line_of(result.line, result.line_seats, say))
    yield work_done(result.nodes, result.seconds)


@functools.cache
def _say_of(game: str) -> Say:
    return load_game(game).notation.say


def _short_verdict(wins: bool | None, score: int | None = None) -> str:
    if wins is None:
        return _("unknown")
    return _("a win") if wins else _("a loss") if score is None or score < 0 else _("no sure win")


def _solved_row(solved: SolvedPosition, has_game: bool) -> dict[str, object]:
    from paiju.tournaments.solving.folder import hands_of

    say = _say_of(solved.game)
    moves = [*map(say, solved.winning_moves[:_NAMED_IN_A_ROW])]
    is_unexpected = {solved.wins, solved.expected} == {True, False}
    return {
        "#": solved.number,
        term("name"): solved.name,
        term("game"): term(solved.game) if has_game else "",
        term("hands"): listing(map(say, hands_of(solved)), " / "),
        _("to act"): solved.seat,
        _("facing"): solved.faced and say(solved.faced),
        _("verdict"): _short_verdict(solved.wins, solved.score),
        term("score"): "" if solved.score is None else f"{solved.score:+}",
        term("points"): "" if solved.points is None else solved.points,
        _("winning moves"): joined(moves + ["..."] * (len(moves) < len(solved.winning_moves))),
        _("the file says"): _short_verdict(solved.expected) if is_unexpected else "",
    }


def solved_file(result: SolvedFile) -> Lines:
    has_game = len({each.game for each in result.positions}) > 1
    rows = [_solved_row(each, has_game) for each in result.positions]
    names = [name for name in next(iter(rows), ()) if any(row[name] != "" for row in rows)]
    yield from block([names, *([row[name] for name in names] for row in rows)] if rows else [])
    yield _(
        "For the seat to act, in {positions}: {wins:,} won, {losses:,} lost, {unknown:,} unknown.",
        positions=counted(len(rows), "position"),
        wins=result.wins,
        losses=result.losses,
        unknown=result.unknown,
    )
    yield from _against_the_file(result)
    if unfinished := sum(not each.exact for each in result.positions):
        yield _(
            "The budget ran out in {positions}. Raise it with --nodes or --seconds.",
            positions=counted(unfinished, "position"),
        )
    if result.interrupted:
        yield _("Not solved yet: {positions}.", positions=counted(result.total - len(rows), "position"))
    if result.stored_positions:
        yield _("From an earlier run: {positions}.", positions=counted(result.stored_positions, "position"))
    if result.csv:
        yield _("Wrote {path}.", path=result.csv)
    yield _("It took {seconds:.1f} s.", seconds=result.seconds)


def _against_the_file(result: SolvedFile) -> Lines:
    if result.unexpected:
        yield ngettext(
            "{count:,} verdict is not the one that the file gives: number {numbers}.",
            "{count:,} verdicts are not those that the file gives: numbers {numbers}.",
            len(result.unexpected),
            numbers=_first_few([*map(str, result.unexpected)], str),
        )
    elif any(None not in (each.wins, each.expected) for each in result.positions):
        yield _("No verdict differs from the one that the file gives.")
