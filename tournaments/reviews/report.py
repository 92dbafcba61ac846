"""A review of many games as tables, and as a part of the folder's report."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from paiju.games.catalog import load_game
from paiju.games.text.files import write_whole
from paiju.games.text.messages import _, counted, in_words, listing, sentences, term
from paiju.tournaments.event import REPORT_FILE
from paiju.tournaments.reports.tables import Table
from paiju.tournaments.reviews.judging import KEPT_IN
from paiju.tournaments.reviews.sources import is_event
from paiju.tournaments.reviews.summary import Costs, EventReview, Mistake
from paiju.tournaments.storage.checksums import Checksums

_START, _END = b"<!-- review -->", b"</body>"


def _costs_table(
    rows: Sequence[Costs], heading: str = "", cell: Callable[[Costs], object] | None = None
) -> Table:
    header = (
        _("player"),
        *[heading] * bool(cell),
        _("decisions"),
        _("mistakes"),
        _("loss"),
        _("loss a decision"),
        _("accuracy"),
    )
    lines = [
        (
            row.player,
            *([cell(row)] if cell else []),
            f"{row.decisions:,}",
            f"{row.mistakes:,}",
            f"{row.loss:.2f}",
            f"{row.mean_loss:.1%}",
            f"{row.accuracy:.1f}",
        )
        for row in rows
    ]
    return [header, *lines] if lines else []


def cost_tables(review: EventReview) -> Iterator[tuple[str, Table]]:
    yield _("Accuracy"), _costs_table(review.by_player)
    yield (
        _("Cost by kind of decision"),
        _costs_table(review.by_kind, _("decision"), lambda row: in_words(str(row.kind), "decision")),
    )
    yield _("Cost by role"), _costs_table(review.by_role, _("role"), lambda row: in_words(str(row.role)))


def scope(review: EventReview) -> str:
    more = _("There are more, which --games takes in.") if review.games_left_out else ""
    unit = _("A loss of 1 is as much as a sure win turned into a sure loss.")
    return sentences(_("Reviewed: {games}.", games=counted(review.games, "game")), more, unit)


def mistake_lines(review: EventReview, mistake: Mistake) -> list[str]:
    decision, say = mistake.decision, load_game(review.game).notation.say if review.game else str
    where = _(
        "Game {game}, {player}, with {hand}",
        game=mistake.game,
        player=mistake.player,
        hand=say(decision.hand),
    )
    faced = [_("facing {play}", play=say(decision.faced))] if decision.faced else []
    what = _(
        "{where}: {move} loses {loss:.0%} against {best}.",
        where=listing([where, *faced]),
        move=say(decision.move),
        loss=decision.loss,
        best=say(decision.best_move),
    )
    return [what, *(reason.text for reason in decision.reasons), mistake.command]


def write_report(folder: Path, review: EventReview) -> Path:
    """In an event's report, this takes the place of any earlier review. Records get their own page."""
    from paiju.tournaments.reports.pages import Section, render_page, render_sections

    worst = [[listing(mistake_lines(review, each), "\n")] for each in review.worst]
    sections = [
        Section(_("Review"), [scope(review)]),
        *(Section(title, table=table) for title, table in cost_tables(review) if table),
        Section(_("The worst decisions"), table=[[""], *worst]),
        Section(
            _("Accuracy by game"), table=_costs_table(review.by_game, term("game"), lambda row: row.game)
        ),
    ]
    path = folder / REPORT_FILE
    if not (is_event(folder) and path.exists()):
        write_whole(path := folder / KEPT_IN / REPORT_FILE, render_page(_("Review"), sections[1:]))
        return path
    checksums = Checksums(folder)
    checksums.check(path)
    before, _end, after = path.read_bytes().rpartition(_END)
    checksums.write(path, before.partition(_START)[0] + _START + render_sections(sections) + _END + after)
    return path
