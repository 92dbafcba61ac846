"""The public ways to play many games: tournaments, tuning, training and the speed test."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game, match_rules_of
from paiju.games.match import Match
from paiju.games.record import Record
from paiju.games.text.files import PathLike, read_path, user_path
from paiju.games.text.messages import _, term
from paiju.games.text.settings import Setting, Settings
from paiju.games.text.values import (
    MAX_DEAL,
    find_name,
    normalise_name,
    read_int,
    read_jobs,
    read_name,
    read_number,
    read_seed,
)
from paiju.heuristics.learned.weights import Weights, load_weights, shipped_path
from paiju.heuristics.policies import profile_of
from paiju.logs.deals import LoggedDeals, logged_deals
from paiju.tournaments.bots.in_process import jobs_for, playing
from paiju.tournaments.event import MAX_DEALS, Contest, Progress, folder_version
from paiju.tournaments.formats import LENGTH_SETTING, read_format
from paiju.tournaments.formats.base import Entry, usual_metric
from paiju.tournaments.formats.league import ROUND_ROBIN, usual_deals
from paiju.tournaments.inputs.deal_file import read_deals
from paiju.tournaments.inputs.entrants import Roster, make_roster, read_player, read_roster
from paiju.tournaments.inputs.event_file import is_event_file, read_event_file
from paiju.tournaments.play.conditions import DEFAULT_MOVE_SECONDS, Conditions
from paiju.tournaments.play.luck import read_reference
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.play.speed import Speed, measure_speed
from paiju.tournaments.stats.cells import METRICS
from paiju.tournaments.stats.sprt import read_hypotheses
from paiju.tournaments.storage import records
from paiju.tournaments.summary import Tournament
from paiju.tournaments.training import trainer
from paiju.tournaments.training.settings import read_training_settings
from paiju.tournaments.training.trainer import Training
from paiju.tournaments.tuning import tuner
from paiju.tournaments.tuning.plan import Plan, Tuning
from paiju.tournaments.tuning.searches import read_method
from paiju.tournaments.tuning.space import read_axes

MAX_SECONDS = 3600
_FRESH_RATIO = 5
"""The last match has to tell a small gain from none, which a trial need not."""

Player = PathLike | object
"""A strategy by its name or its file, or a policy in this process."""
Team = Player | Sequence[Player]
Asked = dict[str, Any]


def tournament(
    game: PathLike,
    strategies: Sequence[Team] | Mapping[str, Team] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    format: str | None = None,
    settings: Mapping[str, Any] | None = None,
    deals: int | None = None,
    deal_file: PathLike | None = None,
    matches: bool | None = None,
    sprt: bool | Sequence[float] | Mapping[str, float] | str | None = None,
    metric: str | None = None,
    correct_luck: str | None = None,
    seed: int | None = None,
    move_seconds: float | None = None,
    keep_bots: bool | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Tournament:
    """Play an event: by default every pair of strategies on the same deals, each deal from every side.

    `game` may be an event file, over which the other arguments win. With `out`, a folder, the games are
    stored as they come, and the same call goes on from them. `progress` is called with the deals played
    and the deals in all. When another thread sets `stop`, the standings so far are returned.

    `metric`, "win_rate" or "mean_score", is what the ratings and the sequential test count. By default it is
    what the game is played for. In mahjong, `correct_luck`, "rule" or "net", adds a mean score from which
    rollouts by that strategy have taken out the luck of the draws.
    """
    given = {name: value for name, value in locals().items() if name not in ("progress", "stop")}
    asked, folder = _with_event_file(given)
    stop = stop or Event()
    deal_path = read_path("deal_file", asked["deal_file"]) if "deal_file" in asked else None
    logged = logged_deals(deal_path) if deal_path else None
    table = _load_for_deals(asked, logged)
    out = read_path("out", asked["out"]) if "out" in asked else None
    entry = Entry(
        name=read_format(asked.get("format", ROUND_ROBIN)),
        settings=Settings(asked.get("settings", {})),
        deals=read_int("deals", asked["deals"], 1, MAX_DEALS) if "deals" in asked else None,
        sprt=read_hypotheses(asked.get("sprt")),
        metric=read_name("metric", asked["metric"], METRICS) if "metric" in asked else None,
        conditions=_read_conditions(table, read_roster(table, asked.get("strategies"), folder, stop), asked),
        version=folder_version(out),
    )
    contest = Contest(_with_cards(entry, deal_path, logged) if deal_path else entry)
    with _runner(asked, entry.conditions, stop) as runner, playing(entry.conditions.roster.players):
        return contest.play(runner, out, progress or _silent)[0]


def _with_event_file(given: Asked) -> tuple[Asked, Path]:
    """All that is asked for, and the folder from which the strategies' paths start."""
    asked = {name: value for name, value in given.items() if value is not None}
    if not is_event_file(given["game"]):
        return asked, Path()
    path = user_path(asked.pop("game"))
    stored = read_event_file(path, given)
    for name in stored.keys() & {"deal_file", "out"}:
        stored[name] = path.parent / read_path(name, stored[name])
    if "deals" in asked and isinstance(stored.get("settings"), Mapping):
        stored["settings"] = _merged(stored["settings"], {LENGTH_SETTING: None})
    settings = asked.get("settings")
    if isinstance(settings, Mapping) and any(find_name(name, [LENGTH_SETTING]) for name in settings):
        stored.pop("deals", None)
    for name in stored.keys() & asked.keys() & {"options", "settings"}:
        if isinstance(stored[name], Mapping) and isinstance(asked[name], Mapping):
            asked[name] = _merged(stored[name], asked[name])
    return stored | asked, Path() if "strategies" in asked else path.parent


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = {normalise_name(name): value for name, value in (*under.items(), *over.items())}
    return {name: value for name, value in both.items() if value is not None}


def _read_conditions(game: Game, roster: Roster, asked: Asked) -> Conditions:
    settings = Settings(asked)
    conditions = Conditions(
        game=game,
        roster=roster,
        seed=read_seed(asked.get("seed", 0)),
        matches=settings.read(Setting("matches", False)),
        move_seconds=settings.read(
            Setting("move_seconds", float(DEFAULT_MOVE_SECONDS), limits=(0.01, MAX_SECONDS))
        ),
        keep_bots=settings.read(Setting("keep_bots", False)),
    )
    if conditions.matches:
        match_rules_of(game)
    if "correct_luck" in asked:
        return replace(
            conditions, luck_reference=read_reference(game, asked["correct_luck"], conditions.matches)
        )
    return conditions


def _load_for_deals(asked: Asked, logged: LoggedDeals | None) -> Game:
    """Another program's deals bring its rules, under any that are asked for."""
    game, options = load_game(asked["game"], asked.get("options")), asked.get("options", {})
    if logged and logged.preset and logged.game == game.spec.name:
        return load_game(logged.game, _merged({"preset": logged.preset}, options))
    return game


def _with_cards(entry: Entry, path: Path, logged: LoggedDeals | None) -> Entry:
    conditions = entry.conditions
    if conditions.matches:
        raise InputError(
            _("whole matches take as many deals as they need from the seed. Leave out the deal file.")
        )
    if logged:
        deals = logged.read(conditions.game, entry.deals)
    else:
        deals = read_deals(conditions.game, path, entry.deals, entry.has_first_defaults)
    return replace(entry, conditions=replace(conditions, cards=dict(enumerate(deals))))


def _runner(asked: Asked, conditions: Conditions, stop: Event) -> Runner:
    cluster = str(asked["cluster"]).strip() if "cluster" in asked else None
    return Runner(jobs_for(conditions.roster.players, asked.get("jobs"), cluster), cluster, stop)


def tune(
    game: str,
    strategy: Player,
    params: Mapping[str, str | Sequence[float] | None] | Sequence[str] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    against: Player | None = None,
    metric: str | None = None,
    method: str | None = None,
    trials: int | None = None,
    steps: int | None = None,
    deals: int | None = None,
    confirm_deals: int | None = None,
    matches: bool = False,
    seed: int = 0,
    move_seconds: float | None = None,
    keep_bots: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Tuning:
    """Search for better values of the parameters, and test the best on fresh deals.

    `params` gives each name a list of values, "LOW..HIGH", or None for its declared range; without it all
    are tuned. The opponent is the starting strategy unless `against` names another. `out` is a folder or
    a JSON file, and the same call goes on from it.
    """
    asked = {name: value for name, value in locals().items() if value is not None}
    stop, table = stop or Event(), load_game(game, options)
    start = read_player(table, strategy, Path(), stop)
    opponent = None if against is None else read_player(table, against, Path(), stop)
    conditions = _read_conditions(table, make_roster([("both", [start, opponent or start])]), asked)
    axes = read_axes(start, params)
    count = read_int("deals", asked.get("deals", usual_deals(conditions)), 1, MAX_DEALS)
    plan = Plan(
        conditions=conditions,
        start=start,
        against=opponent,
        axes=axes,
        method=read_method(axes, method, trials, steps),
        metric=read_name("metric", metric or usual_metric(table), METRICS),
        deals=count,
        confirm_deals=read_int(
            "confirm_deals", asked.get("confirm_deals", min(_FRESH_RATIO * count, MAX_DEALS)), 1, MAX_DEALS
        ),
    )
    with _runner(asked, conditions, stop) as runner, playing(conditions.roster.players):
        return tuner.tune(plan, runner, out, progress or _silent)


def train(
    game: str,
    *,
    out: PathLike,
    games: int = 1_000_000,
    settings: Mapping[str, Any] | None = None,
    start: PathLike | None = None,
    deals: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Training:
    """Train a game's evaluator by self-play, into the folder `out`. The same call goes on.

    `start` is a file of weights to go on from, or "shipped". Each point of the learning curve is a match
    against `rule` on that many `deals`. The weights do not depend on `jobs` or `cluster`.
    """
    table = load_game(game)
    if not profile_of(table).feature_set.tables:
        raise InputError(
            _("{name} has no features to learn from. Choose another game.", name=term(table.spec.name))
        )
    first = None if start is None else _read_start(table, start)
    course = trainer.Course(
        game=table,
        games=read_int("games", games, 1, MAX_DEAL),
        parameters=read_training_settings(table, settings or {}, first.width if first else None),
        seed=read_seed(seed),
        start=first,
        deals=read_int("deals", deals, 1, MAX_DEALS),
        starts_from_shipped=_means_shipped(start),
        jobs=read_jobs(jobs),
        cluster=None if cluster is None else str(cluster).strip(),
    )
    return trainer.train(course, read_path("out", out), progress or _silent, stop or Event())


def _means_shipped(start: object) -> bool:
    return str(start).strip().lower() == "shipped"


def _read_start(game: Game, start: object) -> Weights:
    shipped = shipped_path(game) if _means_shipped(start) else None
    return load_weights(game, shipped or read_path("start", start))


def stored_game(folder: PathLike, game: int) -> Record | Match:
    """One game of a tournament's folder, by its number in `games.csv`. A forfeit cuts it short."""
    return records.stored_game(user_path(folder), read_int("game", game, 0, MAX_DEAL))


def bench(
    game: str, *, options: Mapping[str, Any] | None = None, seconds: float = 2, stop: Event | None = None
) -> Speed:
    """Time whole games on one core, for about `seconds` in all."""
    duration = read_number("seconds", seconds, 0.01, MAX_SECONDS)
    return measure_speed(load_game(game, options), duration, stop or Event())


def _silent(done: int, total: int) -> None:
    pass
