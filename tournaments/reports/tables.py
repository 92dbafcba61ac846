"""Results as tables and sentences, for the terminal and the report alike. Nothing here imports numba."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from paiju.games.errors import printable
from paiju.games.text.messages import NAME, _, counted, in_words, listing, localised, ngettext, term

if TYPE_CHECKING:
    from paiju.search.intervals import Interval
    from paiju.tournaments.formats.base import Placing
    from paiju.tournaments.summary import Figures, Standing, Tournament
    from paiju.tournaments.tuning.plan import Trial, Tuning

Table = list[Sequence[object]]
"""The first row is the header."""

PERCENT, SCORE = "{:.1%}", "{:+.2f}"
_RATING = "{:+.0f}"
_GAIN_FORMS = {"win_rate": "{:+.2%}", "mean_score": "{:+.3f}"}
_LISTED = 10
_WIDEST_TRIAL = 6
_STRATEGY = term("strategy")


def estimate(form: str, value: float | None, interval: Interval | None) -> str:
    if value is None:
        return "-"
    if interval is None:
        return form.format(value)
    low, high = map(form.format, interval)
    return _("{estimate} ({low} to {high})", estimate=form.format(value), low=low, high=high)


def option_text(value: object, option: str = NAME) -> str:
    """A rule option's value, as it is typed."""
    if isinstance(value, list | tuple):
        return listing((term(item, option) for item in value), ",")
    return term(str(value).lower() if isinstance(value, bool) else str(value), option)


def _win_rate(row: Figures) -> str:
    return estimate(PERCENT, row.win_rate, row.win_rate_ci)


def _mean_score(row: Figures) -> str:
    return estimate(SCORE, row.mean_score, row.mean_score_ci)


def _rating_basis(result: Tournament) -> str:
    """Nothing where only wins count, as everyone expects of Elo."""
    if result.rated_by == "mean_score":
        return _(" on the score")
    return _(" on wins") if result.judged_by == "mean_score" else ""


def ranking(result: Tournament) -> Table:
    rows = [
        (
            row.place or "-",
            row.strategy,
            term(row.stage),
            f"{row.score:,.2f}".removesuffix("" if row.stage == "swiss" else ".00"),
            row.boards,
        )
        for row in result.ranking
    ]
    return [(term("place", "ranking"), _STRATEGY, term("stage"), term("score"), term("boards")), *rows]


def standings(result: Tournament) -> Table:
    rows = [
        (
            row.strategy,
            _win_rate(row),
            _mean_score(row),
            estimate(_RATING, row.rating, row.rating_ci),
            f"{row.games:,}",
            f"{row.forfeits:,}",
        )
        for row in result.standings
    ]
    rating = _("rating{basis}", basis=_rating_basis(result))
    counts = term("games", "count"), term("forfeits")
    table: Table = [(_STRATEGY, _("win rate"), _("mean score"), rating, *counts), *rows]
    return table if result.forfeited_games else [row[:-1] for row in table]


def roles(result: Tournament, with_scores: bool) -> Table:
    figures = {_("win rate"): _win_rate, **({_("mean score"): _mean_score} if with_scores else {})}
    columns = [(role, name) for role in result.standings[0].roles for name in figures]
    rows = [
        (row.strategy, *(figures[name](row.roles[role]) for role, name in columns))
        for row in result.standings
    ]
    headings = (_("{figure} as {role}", figure=name, role=term(role)) for role, name in columns)
    return [(_STRATEGY, *headings), *rows]


def _style_names(row: Standing) -> list[str]:
    return [name for name in row.style if not name.endswith("_ci")]


def styles(result: Tournament) -> Table:
    """Empty in a game that counts no incidents."""
    forms = {name: PERCENT if name.endswith("_rate") else SCORE for name in _style_names(result.standings[0])}
    rows = [
        (
            row.strategy,
            *(estimate(form, row.style[name], row.style[f"{name}_ci"]) for name, form in forms.items()),
        )
        for row in result.standings
    ]
    return [(_STRATEGY, *map(in_words, forms)), *rows] if forms else []


def cross_table(result: Tournament) -> Table:
    names = [row.strategy for row in result.standings]
    cells = {(pair.strategy, pair.against): _win_rate(pair) for pair in result.head_to_head}
    rows = [
        (number, name, *(cells.get((name, other), "") for other in names))
        for number, name in enumerate(names, 1)
    ]
    return [("", _STRATEGY, *range(1, len(names) + 1)), *rows]


def errors(result: Tournament) -> Table:
    rows = [
        (error.game, error.strategy, term(error.reason, "forfeit"), error.error) for error in result.errors
    ]
    return [(term("game", "number"), _STRATEGY, term("reason"), term("error")), *rows]


def tiers(result: Tournament) -> Iterator[str]:
    for number, names in enumerate(result.tiers, start=1):
        yield _("Tier {number}: {names}", number=number, names=listing(names))
    for cycle in result.cycles:
        yield _("Cycle: {chain}", chain=functools.reduce(_beats, [*cycle, cycle[0]]))


def _beats(winner: str, loser: str) -> str:
    return _("{winner} beats {loser}", winner=winner, loser=loser)


def verdict(result: Tournament) -> Iterator[str]:
    if not (test := result.sprt):
        return
    low, high = test.bounds
    yield (
        _(
            "Sequential test of {strategy} against {against}, {elo0:g} or {elo1:g} Elo{basis}: "
            "log-likelihood ratio {llr:.2f} (bounds {low:.2f} and {high:.2f}).",
            strategy=test.strategy,
            against=test.against,
            elo0=test.elo0,
            elo1=test.elo1,
            basis=_rating_basis(result),
            llr=test.llr,
            low=low,
            high=high,
        )
    )
    yield {
        "H1": _("Passed (H1): it is more than {elo0:g} Elo stronger.", elo0=test.elo0),
        "H0": _("Failed (H0): it is not {elo1:g} Elo stronger.", elo1=test.elo1),
        None: _("Undecided: more deals are needed."),
    }[test.accepted]


def totals(result: Tournament) -> Iterator[str]:
    if result.first_side_win_rate is not None:
        rate = estimate(PERCENT, result.first_side_win_rate, result.first_side_win_rate_ci)
        yield _("Won by {side}: {rate}", side=term(result.first_side), rate=rate)
    if result.points:
        yield _(
            "Mean {points}: {mean}",
            points=term(result.points),
            mean=estimate("{:.1f}", result.mean_points, result.mean_points_ci),
        )
    if result.matches:
        deals = counted(result.deals, "set of deals", "sets of deals")
        games = counted(result.games, "whole match", "whole matches")
    else:
        deals, games = counted(result.deals, "deal"), counted(result.games, "game")
    void = _("void or drawn") if result.matches and result.judged_by == "win_rate" else _("void")
    forfeits = _(" and {count:,} forfeited", count=result.forfeited_games) if result.forfeited_games else ""
    yield (
        _(
            "{deals} from seed {seed}: {games}, {void_games:,} of them {void}{forfeits}. Intervals are 95%.",
            deals=deals,
            seed=result.seed,
            games=games,
            void_games=result.void_games,
            void=void,
            forfeits=forfeits,
        )
    )


def _figure_columns(prefix: str, row: Figures) -> dict[str, object]:
    return _with_ends(f"{prefix}win_rate", row.win_rate, row.win_rate_ci) | _with_ends(
        f"{prefix}mean_score", row.mean_score, row.mean_score_ci
    )


def _with_ends(name: str, value: float | None, interval: Interval | None) -> dict[str, object]:
    low, high = interval or (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _from_records(records: Sequence[Mapping[str, object]]) -> Table:
    return [list(records[0]), *(list(record.values()) for record in records)]


def standings_export(standings: Sequence[Standing], ranking: Sequence[Placing]) -> Table:
    placings, records = {row.strategy: vars(row) for row in ranking}, []
    for place, row in enumerate(standings, start=1):
        record = {
            "place": place,
            "strategy": row.strategy,
            **placings.get(row.strategy, {}),
            "games": row.games,
            "forfeits": row.forfeits,
        }
        record |= _figure_columns("", row) | _with_ends("rating", row.rating, row.rating_ci)
        for role, figures in row.roles.items():
            record |= _figure_columns(f"{role}_", figures)
        for name in _style_names(row):
            record |= _with_ends(name, row.style[name], row.style[f"{name}_ci"])
        records.append(record)
    return _from_records(records)


def trials_export(result: Tuning) -> Table:
    names = ["trial", "round", *result.start, *_with_ends(result.metric, None, None), "forfeits"]
    return [names, *([number, *trial_cells(trial)] for number, trial in enumerate(result.trials))]


def trial_cells(trial: Trial) -> list[object]:
    figures = _with_ends("", trial.value, trial.value_ci).values()
    return [trial.round, *trial.parameters.values(), *figures, trial.forfeits]


def best_trials(result: Tuning) -> Table:
    """Empty where a list would mislead or not fit: under CMA-ES no single trial is chosen."""
    if result.method == "cmaes" or len(result.start) > _WIDEST_TRIAL:
        return []
    form = "{:.2%}" if result.metric == "win_rate" else SCORE
    ranked = sorted(
        (trial for trial in result.trials if trial.value is not None), key=lambda t: -(t.value or 0)
    )
    rows = [
        (*trial.parameters.values(), estimate(form, trial.value, trial.value_ci))
        for trial in ranked[:_LISTED]
    ]
    return [(*result.start, in_words(result.metric)), *rows]


def tuned_values(result: Tuning) -> Table:
    return [
        (term("parameter"), term("start", "tuning"), term("tuned", "tuning")),
        *((name, result.start[name], value) for name, value in (result.best or {}).items()),
    ]


def tuning_verdict(result: Tuning) -> Iterator[str]:
    yield _(
        "{trials} by {method}, each on {deals} against {against}.",
        trials=counted(len(result.trials), "trial"),
        method=term(result.method),
        deals=counted(result.deals, "deal"),
        against=result.against,
    )
    yield from _trial_forfeits(result)
    (other,) = _GAIN_FORMS.keys() - {result.metric}
    gain = estimate(_GAIN_FORMS[result.metric], result.gain, result.gain_ci)
    other_gain = estimate(_GAIN_FORMS[other], result.other_gain, result.other_gain_ci)
    deals = counted(result.confirm_deals, "fresh deal")
    yield _("Gain in {metric} on {deals}: {gain}", metric=in_words(result.metric), deals=deals, gain=gain)
    yield _("Gain in {metric}: {gain}", metric=in_words(other), gain=other_gain)
    if result.interrupted:
        yield _("The run was stopped, so no gain is confirmed yet.")
    elif not result.confirmed:
        yield _("No gain is confirmed: keep the starting values.")
    elif result.other_gain_ci and result.other_gain_ci[1] < 0:
        yield _(
            "The gain is confirmed, but the {metric} is worse. For that, tune with --metric {name}.",
            metric=in_words(other),
            name=other,
        )
    else:
        yield _("The gain is confirmed.")


def _trial_forfeits(result: Tuning) -> Iterator[str]:
    if failed := [trial for trial in result.trials if trial.error]:
        values = ",".join(f"{name}={value}" for name, value in failed[0].parameters.items())
        yield ngettext(
            "{count:,} of their games was forfeited. A forfeit counts as a loss.",
            "{count:,} of their games were forfeited. A forfeit counts as a loss.",
            sum(trial.forfeits for trial in failed),
        )
        error = printable(localised(failed[0].error).splitlines()[0])
        yield _("The first was at {values}: {error}", values=values, error=error)
