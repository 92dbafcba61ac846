"""The report of an event or a tuning run: one HTML page that needs no other file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from paiju.games.text.files import encode
from paiju.games.text.messages import _, current_language, in_words, listing, localised, term
from paiju.tournaments.director import Director
from paiju.tournaments.reports import plots, tables
from paiju.tournaments.reports.tables import Table
from paiju.tournaments.stats.cells import BY_SCORE
from paiju.tournaments.stats.sprt import SequentialTest
from paiju.tournaments.stats.swings import Swing
from paiju.tournaments.summary import Tournament
from paiju.tournaments.tuning.plan import Tuning


@dataclass(frozen=True)
class Section:
    title: str
    text: Sequence[str] = ()
    table: Table = field(default_factory=list)
    image: bytes = b""


def event_page(result: Tournament, director: Director, test: SequentialTest | None) -> bytes:
    sections = (
        [Section(_("Sequential test"), [*tables.verdict(result)], image=plots.as_png(plots.likelihood, test))]
        if test
        else []
    )
    sections += _event_sections(result, director)
    return render_page(
        _("{game}: {format}", game=term(result.game), format=in_words(result.format)), sections
    )


def tuning_page(tuning: Tuning, director: Director, parameter_plot: bytes) -> bytes:
    assert tuning.match is not None
    sections = [
        Section(_("Result"), [*tables.tuning_verdict(tuning)], tables.tuned_values(tuning)),
        Section(
            _("Convergence of the search"),
            table=tables.best_trials(tuning),
            image=plots.as_png(plots.progress, tuning),
        ),
        Section(
            _("Parameters"),
            [_("The panels follow the first table. Each dot is a trial, and later ones are darker.")],
            image=parameter_plot,
        ),
        Section(_("The match on fresh deals"), [_("All that follows is from this match.")]),
        *_event_sections(tuning.match, director),
    ]
    return render_page(_("{game}: tuning", game=term(tuning.match.game)), sections)


def _event_sections(result: Tournament, director: Director) -> Iterator[Section]:
    if result.ranking:
        yield Section(_("Ranking"), table=tables.ranking(result))
    header, *rows = tables.standings(result)
    numbered: Table = [("", *header), *((number, *row) for number, row in enumerate(rows, start=1))]
    yield Section(_("Standings"), [*tables.totals(result)], numbered)
    if director.conditions.roles:
        yield Section(_("By role"), table=tables.roles(result, with_scores=True))
    if styles := tables.styles(result):
        yield Section(
            _("Style of play"), [_("Each rate is a share of the hands that were played out.")], styles
        )
    yield Section(
        _("Cross table"), [_("The row's share of its games against the column.")], tables.cross_table(result)
    )
    even = _("a mean score of 0") if result.judged_by == BY_SCORE else _("50%")
    meaning = _(
        "An arrow points at the loser where the pair's whole interval lies to one side of {even}.", even=even
    )
    yield Section(
        _("Who beats whom"), [meaning, *tables.tiers(result)], image=plots.as_png(plots.graph, result)
    )
    numbers = _("The first ten of the standings, by their numbers there, with 95% intervals.")
    yield Section(_("Convergence"), [numbers], image=plots.as_png(plots.convergence, result, director))
    if result.swings:
        how = _("To see a game move by move: paiju record FOLDER GAME")
        swings = [_swing_row(swing, director) for swing in result.swings]
        yield Section(
            _("Biggest swings"),
            [how],
            [
                (term("deal", "number"), term("swing"), term("seat"), _("its scores"), _("hands as dealt")),
                *swings,
            ],
        )
    if result.errors:
        yield Section(
            _("Forfeits"), [_("The first few of each bot. All are in forfeits.jsonl.")], tables.errors(result)
        )
    options = director.conditions.game.options.items()
    yield Section(_("Rules"), [listing(_rule(name, value) for name, value in options)])


def _rule(name: str, value: object) -> str:
    return listing([term(name, "option"), tables.option_text(value, name)], "=")


def _swing_row(swing: Swing, director: Director) -> Sequence[object]:
    games = zip(swing.scores, swing.strategies, swing.games, strict=True)
    scores = [
        _("{score:+} for {name} in game {game}", score=score, name=name, game=game)
        for score, name, game in games
    ]
    conditions, notation = director.conditions, director.conditions.game.notation
    hands = [] if conditions.matches else notation.dealt_hands(conditions.start(swing.deal))
    by_seat = [listing([seat, notation.say(hand)], ": ") for seat, hand in enumerate(hands)]
    return swing.deal, swing.size, swing.seat, listing(scores, "\n"), listing(by_seat, "\n")


def render_page(title: str, sections: Sequence[Section]) -> bytes:
    return _render("page.html", title=title, sections=sections, language=current_language())


def render_sections(sections: Sequence[Section]) -> bytes:
    return _render("sections.html", sections=sections)


def _render(template: str, **content: object) -> bytes:
    # Every value is put into the language first, and escaped after that.
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, finalize=localised
    )
    return encode(templates.get_template(template).render(content, as_address=plots.as_address))
