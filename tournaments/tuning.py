"""Grid tuning: every point plays the same deals, and the best is then tested on fresh ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event

from paiju.games.game import Game
from paiju.search.intervals import Interval
from paiju.search.strategies import Strategy
from paiju.tournaments import runner
from paiju.tournaments.grid import Point
from paiju.tournaments.schedule import lineups
from paiju.tournaments.tally import SCORE, WINS, Estimate, Tally
from paiju.tournaments.tournament import MAX_DEALS, Progress

METRICS = {"win_rate": WINS, "mean_score": SCORE}

# Deal numbers that no tournament reaches, so that a tournament is a fair test under any seed.
_FIRST_GRID_DEAL = MAX_DEALS
_FIRST_FRESH_DEAL = 2 * MAX_DEALS


@dataclass(frozen=True)
class Trial:
    parameters: Point
    value: float | None
    value_ci: Interval | None


@dataclass(frozen=True)
class Tuning:
    best: Point | None
    """The best point of the grid. None if the run was stopped before any point had a result."""
    gain: float | None
    gain_ci: Interval | None
    """The best point's metric less that of the starting values, on fresh deals."""
    confirmed: bool
    """Whether all of `gain_ci` is above zero."""
    start: Point
    metric: str
    against: str
    grid: list[Trial]
    deals: int
    confirm_deals: int
    """How many fresh deals were played."""
    seed: int
    interrupted: bool
    parameter_file: str | None = None
    plot: str | None = None


@dataclass(frozen=True)
class Plan:
    game: Game
    start: Strategy
    opponent: Strategy
    points: Sequence[Point]
    metric: str
    deals: int
    confirm_deals: int
    seed: int


def tune(plan: Plan, jobs: int, progress: Progress, stop: Event) -> Tuning:
    column = METRICS[plan.metric]
    total, done = len(plan.points) * plan.deals + plan.confirm_deals, 0

    def match_of(*players: Strategy) -> runner.Match:
        pairings = [(number, len(players)) for number in range(len(players))]
        return runner.Match(plan.game, [*players, plan.opponent], lineups(plan.game, pairings), plan.seed)

    def play(match: runner.Match, first_deal: int, deals: int) -> Tally:
        nonlocal done
        tally = Tally(len(match.players))
        for chunk in runner.run(match, range(first_deal, first_deal + deals), jobs, stop):
            tally.merge(chunk.tally)
            done += len(chunk.deals)
            progress(done, total)
        return tally

    runner.warm_up(match_of(plan.start))
    progress(0, total)
    grid = []
    for point in plan.points:
        tally = play(match_of(plan.start.with_parameters(point)), _FIRST_GRID_DEAL, plan.deals)
        if tally.deals < plan.deals:
            break
        result = tally.mean(0, column)
        grid.append(Trial(point, result.mean, result.interval))

    start = {name: plan.start.parameters[name] for name in plan.points[0]}
    best = _best_point(grid, start)
    gain, fresh_deals = Estimate(None, None), 0
    if best is not None:
        tally = play(
            match_of(plan.start.with_parameters(best), plan.start), _FIRST_FRESH_DEAL, plan.confirm_deals
        )
        gain, fresh_deals = tally.difference(0, 1, column), tally.deals
    return Tuning(
        best=best,
        gain=gain.mean,
        gain_ci=gain.interval,
        confirmed=gain.interval is not None and gain.interval[0] > 0,
        start=start,
        metric=plan.metric,
        against=plan.opponent.label,
        grid=grid,
        deals=plan.deals,
        confirm_deals=fresh_deals,
        seed=plan.seed,
        interrupted=done < total and stop.is_set(),
    )


def _best_point(grid: Sequence[Trial], start: Point) -> Point | None:
    """Among equals, the point that changes the fewest values."""
    ranked = [
        (trial.value, len(trial.parameters.items() & start.items()), -number)
        for number, trial in enumerate(grid)
        if trial.value is not None
    ]
    return grid[-max(ranked)[-1]].parameters if ranked else None
