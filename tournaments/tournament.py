"""A round robin over seeded deals, and its standings."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from threading import Event

from paiju.games.files import PathLike
from paiju.games.game import Game
from paiju.search.intervals import Interval
from paiju.search.strategies import Strategy
from paiju.tournaments import runner
from paiju.tournaments.folder import TournamentFolder
from paiju.tournaments.schedule import lineups
from paiju.tournaments.tally import GAMES, SCORE, TABLE, WINS, Estimate, Tally

MAX_DEALS = 10**12

Progress = Callable[[int, int], None]
"""Told the number of deals played so far, and the number in all."""


@dataclass(frozen=True)
class Standing:
    """One strategy's results. A figure is None where there are too few games to give it."""

    strategy: str
    games: int
    win_rate: float | None
    win_rate_ci: Interval | None
    mean_score: float | None
    """The total payoff of the strategy's side."""
    mean_score_ci: Interval | None


@dataclass(frozen=True)
class Tournament:
    standings: list[Standing]
    """Highest win rate first."""
    first_side: str
    first_side_win_rate: float | None
    first_side_win_rate_ci: Interval | None
    """How often that side won, whoever played it."""
    points: str | None
    mean_points: float | None
    mean_points_ci: Interval | None
    """The name and the mean of the game's own count, if it has one."""
    deals: int
    """How many were played, which is fewer than were asked for if `interrupted`."""
    games: int
    void_games: int
    seed: int
    interrupted: bool
    seconds: float


def play_tournament(
    game: Game,
    players: Sequence[Strategy],
    deals: int,
    seed: int,
    jobs: int,
    out: PathLike | None,
    progress: Progress,
    stop: Event,
) -> Tournament:
    players = _with_distinct_labels(players)
    match = runner.Match(game, players, lineups(game, itertools.combinations(range(len(players)), 2)), seed)
    folder = None if out is None else TournamentFolder(out, match, deals)
    tally = Tally(len(players))
    runner.warm_up(match)
    started = time.perf_counter()
    try:
        progress(0, deals)
        for chunk in runner.run(match, range(deals), jobs, stop):
            if folder:
                folder.add(chunk)
            tally.merge(chunk.tally)
            progress(tally.deals, deals)
    finally:
        wins = tally.mean(TABLE, WINS)
        points = tally.mean(TABLE, SCORE) if game.spec.points else Estimate(None, None)
        result = Tournament(
            standings=_standings(players, tally),
            first_side=game.spec.first_side,
            first_side_win_rate=wins.mean,
            first_side_win_rate_ci=wins.interval,
            points=game.spec.points,
            mean_points=points.mean,
            mean_points_ci=points.interval,
            deals=tally.deals,
            games=tally.games,
            void_games=tally.void_games,
            seed=seed,
            interrupted=tally.deals < deals,
            seconds=time.perf_counter() - started,
        )
        if folder:
            folder.write_summary({name: value for name, value in asdict(result).items() if name != "seconds"})
    return result


def _with_distinct_labels(players: Sequence[Strategy]) -> list[Strategy]:
    seen: Counter[str] = Counter()
    labelled = []
    for player in players:
        seen[player.label] += 1
        copy = seen[player.label]
        labelled.append(player if copy == 1 else replace(player, label=f"{player.label} #{copy}"))
    return labelled


def _standings(players: Sequence[Strategy], tally: Tally) -> list[Standing]:
    standings = []
    for number, player in enumerate(players):
        wins, score = tally.mean(number, WINS), tally.mean(number, SCORE)
        games = tally.total(number, GAMES)
        standings.append(Standing(player.label, games, wins.mean, wins.interval, score.mean, score.interval))
    return sorted(standings, key=lambda row: (row.win_rate or 0, row.mean_score or 0), reverse=True)
