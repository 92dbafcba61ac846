"""The public ways to learners' other tools: PettingZoo, Gymnasium and Parquet datasets."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.text.files import PathLike, read_path
from paiju.games.text.messages import _
from paiju.games.text.seats import read_seat
from paiju.games.text.values import MAX_DEAL, read_int, read_seed
from paiju.tournaments.bots.in_process import jobs_for, playing
from paiju.tournaments.datasets.labels import read_labels
from paiju.tournaments.datasets.sources import Played, Source, read_recorded
from paiju.tournaments.datasets.writing import Dataset, Plan, write_dataset
from paiju.tournaments.event import Progress
from paiju.tournaments.inputs.entrants import make_roster, read_player
from paiju.tournaments.play.conditions import Conditions

if TYPE_CHECKING:
    from paiju.environments.aec import PettingZooEnv
    from paiju.environments.one_seat import GymnasiumEnv

_USUAL_POSITIONS = 100_000


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise InputError(_("this needs {package}. Add it with: pip install {package}", package=package))


def pettingzoo_env(
    game: str, options: Mapping[str, Any] | None = None, *, seed: int = 0, render_mode: str | None = None
) -> "PettingZooEnv":
    """A PettingZoo AEC environment, with an agent for each seat."""
    _require("pettingzoo")
    from paiju.environments.aec import PettingZooEnv
    from paiju.environments.single import SingleGame

    return PettingZooEnv(
        load_game(game, options).spec.name, SingleGame(game, options, seed, None, render_mode)
    )


def gymnasium_env(
    game: str,
    options: Mapping[str, Any] | None = None,
    *,
    seat: int = 0,
    against: PathLike = "rule",
    seed: int = 0,
    render_mode: str | None = None,
) -> "GymnasiumEnv":
    """A Gymnasium environment of one seat. The strategy `against` takes all the others."""
    _require("gymnasium")
    from paiju.environments.one_seat import GymnasiumEnv
    from paiju.environments.single import SingleGame

    table = load_game(game, options)
    own = read_seat("seat", seat, table.seats)
    others = {other: against for other in range(table.seats) if other != own}
    return GymnasiumEnv(SingleGame(game, options, seed, others, render_mode), own, table.scoring.forfeit)


def dataset(
    game: str,
    strategies: Sequence[object] | None = None,
    *,
    out: PathLike,
    options: Mapping[str, Any] | None = None,
    records: PathLike | Sequence[PathLike] | None = None,
    positions: int | None = None,
    deals: int | None = None,
    labels: str | Sequence[str] = (),
    nodes: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Dataset:
    """Write positions as Parquet files into the folder `out`. The same call goes on.

    They come from games of the `strategies`, or from `records`: files, or folders of them. The run ends at
    that many `positions` or `deals`. `nodes` is the search's or the solver's budget for each position.
    """
    _require("pyarrow")
    table, stop, seed = load_game(game, options), stop or Event(), read_seed(seed)
    if records is not None and (strategies or options):
        raise InputError(_("records bring their own moves and rules. Leave out the strategies and options."))
    source: Source = (
        _played(table, strategies, seed, stop) if records is None else read_recorded(table, records)
    )
    if positions is None and deals is None and records is None:
        positions = _USUAL_POSITIONS
    plan = Plan(
        source=source,
        labels=read_labels(table, labels, nodes, seed),
        positions=None if positions is None else read_int("positions", positions, 1, MAX_DEAL),
        deals=min(source.most_deals, MAX_DEAL if deals is None else read_int("deals", deals, 1, MAX_DEAL)),
    )
    address = None if cluster is None else str(cluster).strip()
    threads = jobs_for(source.players, jobs, address)
    with playing(source.players):
        return write_dataset(
            plan, read_path("out", out), threads, address, progress or (lambda *_counts: None), stop
        )


def _played(game: Game, strategies: object, seed: int, stop: Event) -> Played:
    listed = (strategies if isinstance(strategies, list | tuple) else [strategies]) if strategies else ["net"]
    players = [read_player(game, each, Path(), stop) for each in listed]
    return Played(Conditions(game, make_roster((player.label, [player]) for player in players), seed))
