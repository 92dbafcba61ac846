"""The public ways to play many games: tournaments, tuning and the speed test."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import Any

import joblib

from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.files import PathLike
from paiju.games.values import read_int, read_name, read_number, read_seed
from paiju.search.strategies import OUTSIDE, Strategy, read_strategy
from paiju.tournaments import tuning
from paiju.tournaments.grid import MAX_POINTS, read_grid
from paiju.tournaments.speed import Speed, measure_speed
from paiju.tournaments.tournament import MAX_DEALS, Progress, Tournament, play_tournament
from paiju.tournaments.tuning import METRICS, Tuning
from paiju.tournaments.tuning_files import claim_parameter_file, save_tuning

MAX_STRATEGIES = 100
MAX_JOBS = 256
MAX_BENCH_SECONDS = 3600
_QUICK_DEALS, _SEARCH_DEALS = 10_000, 100
_ALL_CORES = "-1"


def tournament(
    game: str,
    strategies: Sequence[PathLike],
    *,
    options: Mapping[str, Any] | None = None,
    deals: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Tournament:
    """Play every pair of strategies on the same seeded deals, each deal from every side.

    `out` is a new folder for the rows. `progress` is called with the deals played and the deals in
    all. When another thread sets `stop`, the standings so far are returned.
    """
    table = load_game(game, options)
    if isinstance(strategies, str) or not 2 <= len(strategies) <= MAX_STRATEGIES:
        raise InputError(
            f"a tournament takes from 2 to {MAX_STRATEGIES} strategies, such as rule and random."
        )
    players = [read_strategy(table, spec) for spec in strategies]
    count = _read_deals("deals", deals, players)
    return play_tournament(
        table, players, count, read_seed(seed), _read_jobs(jobs), out, progress or _silent, stop or Event()
    )


def tune(
    game: str,
    strategy: PathLike,
    params: Mapping[str, str | Sequence[float]],
    *,
    options: Mapping[str, Any] | None = None,
    against: PathLike | None = None,
    metric: str = "win_rate",
    steps: int = 5,
    deals: int | None = None,
    confirm_deals: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Tuning:
    """Try every combination of the values in `params`, and test the best on fresh deals.

    A parameter's values are a list, or "LOW..HIGH" for `steps` even steps. The opponent is the
    starting strategy unless `against` names another. `out` is a new folder or JSON file.
    """
    table = load_game(game, options)
    start = read_strategy(table, strategy)
    opponent = start if against is None else read_strategy(table, against)
    count = _read_deals("deals", deals, [start, opponent])
    plan = tuning.Plan(
        game=table,
        start=start,
        opponent=opponent,
        points=read_grid(start, params, read_int("steps", steps, 2, MAX_POINTS)),
        metric=read_name("metric", metric, METRICS),
        deals=count,
        confirm_deals=count if confirm_deals is None else _read_deals("confirm_deals", confirm_deals, []),
        seed=read_seed(seed),
    )
    workers = _read_jobs(jobs)
    parameter_file = None if out is None else claim_parameter_file(out)
    result = tuning.tune(plan, workers, progress or _silent, stop or Event())
    return result if parameter_file is None else save_tuning(plan, result, parameter_file)


def bench(
    game: str, *, options: Mapping[str, Any] | None = None, seconds: float = 2, stop: Event | None = None
) -> Speed:
    """Time whole games on one core, for about `seconds` in all."""
    duration = read_number("seconds", seconds, 0.01, MAX_BENCH_SECONDS)
    return measure_speed(load_game(game, options), duration, stop or Event())


def _read_deals(name: str, deals: object, players: Sequence[Strategy]) -> int:
    if deals is None:
        return _SEARCH_DEALS if any(player.design.policy == OUTSIDE for player in players) else _QUICK_DEALS
    return read_int(name, deals, 1, MAX_DEALS)


def _read_jobs(jobs: object) -> int:
    if jobs is None or str(jobs) == _ALL_CORES:
        return int(joblib.cpu_count())
    return read_int("jobs", jobs, 1, MAX_JOBS)


def _silent(done: int, total: int) -> None:
    pass
