"""What a post-mortem found, in sentences, for the command line and the page."""

from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.search.analysis.post_mortem import HANDS_UNKNOWN, LUCK, UNFINISHED, PostMortem, SolvedMove

_MISSING = {
    HANDS_UNKNOWN: _("There is no post-mortem: it needs every hand, and these notes show only one."),
    UNFINISHED: _("There is no post-mortem: it works back from the end, and this game is not over."),
    LUCK: _("There is no post-mortem: no card was played, or luck had a part up to the last move."),
}


def findings(game: Game, result: PostMortem, first_turn: int) -> list[str]:
    """The chief one comes first. `first_turn` is the number under which the reader sees turn 0."""
    if result.missing:
        return [_MISSING[result.missing]]
    lines = [_chief_finding(game, result, first_turn), *_reach(result, first_turn)]
    if game.seats > 2 and not _has_two_sides(game):
        lines.append(_("A seat's value is what it can force if all the others play together against it."))
    return lines


def value_before(game: Game, move: SolvedMove) -> str:
    return _in_words(game, move.wins_before, move.score_before, move.points_before)


def value_after(game: Game, move: SolvedMove) -> str:
    return _in_words(game, move.wins_after, move.score_after, move.points_after)


def gives_up(move: SolvedMove) -> bool:
    before = move.wins_before, move.score_before, move.points_before
    return before != (move.wins_after, move.score_after, move.points_after)


def _in_words(game: Game, wins: bool, score: int | None, points: int | None) -> str:
    verdict = _("a win") if wins else _("a loss") if _has_two_sides(game) else _("no sure win")
    if score is None:
        return verdict
    if points is None:
        return _("{verdict} ({score:+})", verdict=verdict, score=score)
    return _("{verdict} ({score:+}, at {points} points)", verdict=verdict, score=score, points=points)


def _has_two_sides(game: Game) -> bool:
    return len(game.spec.roles) == 2


def _chief_finding(game: Game, result: PostMortem, first_turn: int) -> str:
    assert result.solved_from is not None
    for move in (move for move in result.moves if move.turn == result.thrown_away):
        return _(
            "Seat {seat} threw the game away at turn {turn}, with {move}.",
            seat=move.seat,
            turn=move.turn + first_turn,
            move=game.notation.say(move.move),
        )
    if not result.moves and result.solved_from != result.play_from:
        return _("No decision was solved.")
    turn = result.solved_from + first_turn
    if not _has_two_sides(game):
        return _("From turn {turn} on, no seat lost the hand by giving up a sure win.", turn=turn)
    if result.solved_from == result.play_from:
        return _(
            "Nobody threw the game away: the losers were lost from the first play, against perfect play."
        )
    return _("The losers were already lost at turn {turn}, against perfect play.", turn=turn)


def _reach(result: PostMortem, first_turn: int) -> list[str]:
    assert result.solved_from is not None and result.scored_from is not None
    lines: list[str] = []
    turn = result.solved_from + first_turn
    if result.solved_from == result.play_from:
        if result.play_from:
            lines.append(
                _("All of the play is solved. The solver does not apply before turn {turn}.", turn=turn)
            )
    elif result.interrupted:
        lines.append(_("It was stopped, so nothing is proved before turn {turn}.", turn=turn))
    else:
        lines.append(_("The budget ran out, so nothing is proved before turn {turn}.", turn=turn))
    if result.moves and all(move.score_before is None for move in result.moves):
        lines.append(_("No score is proved."))
    elif any(move.score_before is None for move in result.moves):
        lines.append(_("Scores are not proved before turn {turn}.", turn=result.scored_from + first_turn))
    return lines
