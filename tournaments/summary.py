"""An event's result, as the API returns it and `--json` prints it."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from paiju.search.intervals import Interval
from paiju.tournaments.director import Director
from paiju.tournaments.formats.base import Format, Placing, usual_metric
from paiju.tournaments.play.luck import PARTS
from paiju.tournaments.play.results import Forfeit
from paiju.tournaments.stats.cells import (
    BY_SCORE,
    BY_WINS,
    FIRST_ROLE,
    OVERALL,
    SCORE,
    TABLE,
    WINS,
    first_incident,
    first_rival,
    points_as_games,
)
from paiju.tournaments.stats.graph import tiers_and_cycles
from paiju.tournaments.stats.ratings import ratings
from paiju.tournaments.stats.sprt import Sprt
from paiju.tournaments.stats.swings import Swing
from paiju.tournaments.stats.tally import UNKNOWN, Tally

EVEN = 0.5


@dataclass(frozen=True)
class Figures:
    """A figure is None where there are too few games to give it."""

    win_rate: float | None
    win_rate_ci: Interval | None
    mean_score: float | None
    """The total payoff of the strategy's side."""
    mean_score_ci: Interval | None


@dataclass(frozen=True)
class RoleFigures(Figures):
    games: int


@dataclass(frozen=True)
class _Named:
    strategy: str


@dataclass(frozen=True)
class Standing(Figures, _Named):
    games: int
    forfeits: int
    """How many games it forfeited. They count in the figures, but in no role's."""
    rating: float | None
    rating_ci: Interval | None
    roles: dict[str, RoleFigures]
    style: dict[str, Any] = field(default_factory=dict)
    """In mahjong, `self_draw_rate`, `deal_in_rate`, `claim_rate`, `mean_win` and any `corrected_score`.

    Each has a `…_ci`.
    """


@dataclass(frozen=True)
class HeadToHead(Figures, _Named):
    """Over all games between the two, so that equals get 0.5 and 0 under any rules."""

    against: str
    deals: int


@dataclass(frozen=True)
class Tournament:
    game: str
    format: str
    standings: list[Standing]
    """Best first: by `ranking` if there is one, and else by `judged_by`. A gauntlet's wins go by rating."""
    judged_by: str
    """win_rate; or mean_score, in a game that is played for the score or when that metric is asked for."""
    ranking: list[Placing]
    head_to_head: list[HeadToHead]
    """Each pair that met, both ways round."""
    tiers: list[list[str]]
    cycles: list[list[str]]
    sprt: Sprt | None
    swings: list[Swing]
    errors: list[Forfeit]
    """The first few forfeits of each bot."""
    first_side: str
    first_side_win_rate: float | None
    first_side_win_rate_ci: Interval | None
    """How often that side won, whoever played it."""
    points: str | None
    mean_points: float | None
    mean_points_ci: Interval | None
    """The name and the mean of the game's own count, if it has one."""
    matches: bool
    """Whether each of the deals, and of the games, is a whole match."""
    deals: int
    games: int
    void_games: int
    forfeited_games: int
    seed: int
    interrupted: bool
    stored_games: int = 0
    """How many of the games an earlier run had played."""
    seconds: float = 0
    report: str | None = None
    rated_by: str = BY_WINS
    """win_rate if the ratings count the games won, and mean_score if they count the points won."""

    @property
    def beats(self) -> list[tuple[str, str]]:
        return _beats(self.head_to_head, self.judged_by)


def _beats(pairs: list[HeadToHead], judged_by: str) -> list[tuple[str, str]]:
    even = 0 if judged_by == BY_SCORE else EVEN
    intervals = (pair.mean_score_ci if judged_by == BY_SCORE else pair.win_rate_ci for pair in pairs)
    return [
        (pair.strategy, pair.against)
        for pair, ends in zip(pairs, intervals, strict=True)
        if ends and ends[0] > even
    ]


def _figures(
    tally: Tally, entrant: int, aspect: int
) -> tuple[float | None, Interval | None, float | None, Interval | None]:
    wins, score = tally.mean(entrant, aspect, WINS), tally.mean(entrant, aspect, SCORE)
    return wins.mean, wins.interval, score.mean, score.interval


def _standings(director: Director, rated_by: str) -> list[Standing]:
    """In the order of entry."""
    tally, rivals, standings = director.tally, first_rival(director.conditions), []
    pairs = tally.groups[:, :TABLE, rivals:]
    if rated_by == BY_SCORE:
        pairs = points_as_games(pairs, director.conditions.game.scoring.stake)
    rated = ratings(pairs, tally.deals_with_games[:TABLE, rivals:])
    for entrant, (name, rating) in enumerate(zip(director.conditions.roster.names, rated, strict=True)):
        roles = {
            role: RoleFigures(*_figures(tally, entrant, aspect), tally.games(entrant, aspect))
            for aspect, role in enumerate(director.conditions.roles, FIRST_ROLE)
        }
        counts = tally.games(entrant, OVERALL), int(director.forfeits[entrant])
        standings.append(
            Standing(
                name,
                *_figures(tally, entrant, OVERALL),
                *counts,
                rating.mean,
                rating.interval,
                roles,
                _style(director, entrant),
            )
        )
    return standings


def _style(director: Director, entrant: int) -> dict[str, Any]:
    conditions, tally, first = director.conditions, director.tally, first_incident(director.conditions)
    figures = {
        f"{name}_rate": tally.mean(entrant, aspect, WINS)
        for aspect, name in enumerate(conditions.incidents, first)
    }
    if conditions.extras:
        figures["mean_win"] = tally.mean(entrant, first + len(conditions.extras), SCORE)
    if conditions.luck_reference:
        figures["corrected_score"] = tally.mean(entrant, first + len(conditions.incidents), SCORE).over(PARTS)
    return {
        key: value
        for name, found in figures.items()
        for key, value in ((name, found.mean), (f"{name}_ci", found.interval))
    }


def _best_first(
    standings: list[Standing], ranking: list[Placing], by_rating: bool, judged_by: str
) -> list[Standing]:
    if names := [placing.strategy for placing in ranking]:
        return sorted(standings, key=lambda row: names.index(row.strategy))
    if judged_by == BY_SCORE:
        return sorted(standings, key=lambda row: row.mean_score or 0, reverse=True)
    if by_rating:
        return sorted(standings, key=lambda row: row.rating or 0, reverse=True)
    return sorted(standings, key=lambda row: (row.win_rate or 0, row.mean_score or 0), reverse=True)


def _head_to_head(director: Director, order: list[str]) -> list[HeadToHead]:
    tally, names, pairs = director.tally, director.conditions.roster.names, []
    for name, other in itertools.permutations(order, 2):
        cell = names.index(name), first_rival(director.conditions) + names.index(other)
        if deals := int(tally.deals_with_games[cell]):
            pairs.append(HeadToHead(name, *_figures(tally, *cell), other, deals))
    return pairs


def summarise(format: Format, director: Director, interrupted: bool) -> Tournament:
    conditions, spec = director.conditions, director.conditions.game.spec
    ranking, rated_by = format.ranking(), format.entry.rated_by
    judged_by = BY_SCORE if rated_by == BY_SCORE else usual_metric(conditions.game)
    standings = _best_first(_standings(director, rated_by), ranking, format.is_ordered_by_rating, judged_by)
    order = [row.strategy for row in standings]
    pairs = _head_to_head(director, order)
    tiers, cycles = tiers_and_cycles(order, _beats(pairs, judged_by))
    wins = director.tally.mean(TABLE, OVERALL, WINS) if conditions.roles else UNKNOWN
    points = director.tally.mean(TABLE, OVERALL, SCORE) if conditions.points else UNKNOWN
    return Tournament(
        game=spec.name,
        format=format.entry.name,
        standings=standings,
        judged_by=judged_by,
        ranking=ranking,
        head_to_head=pairs,
        tiers=tiers,
        cycles=cycles,
        sprt=format.test.state if format.test else None,
        swings=director.swings.biggest,
        errors=director.errors,
        first_side=spec.first_side,
        first_side_win_rate=wins.mean,
        first_side_win_rate_ci=wins.interval,
        points=conditions.points,
        mean_points=points.mean,
        mean_points_ci=points.interval,
        matches=conditions.matches,
        deals=director.tally.deals,
        games=director.games,
        void_games=director.void_games,
        forfeited_games=int(director.forfeits.sum()),
        seed=conditions.seed,
        interrupted=interrupted,
        rated_by=rated_by,
    )
