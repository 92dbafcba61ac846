"""How fast whole games are played on one core, dealing and scoring included."""

from dataclasses import dataclass
from threading import Event

import numpy as np

from paiju.games.game import Game
from paiju.games.runtime.limit import Limit
from paiju.search.strategies import read_strategy
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.inputs.entrants import make_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures
from paiju.tournaments.play.games import play_games, warm_up
from paiju.tournaments.play.loop import TURNS

_DEALS_PER_STEP = 2000


@dataclass(frozen=True)
class Speed:
    playouts_per_second: float
    """Games with uniformly random moves."""
    moves_per_playout: float
    playouts: int
    rule_games_per_second: float


def measure_speed(game: Game, seconds: float, stop: Event) -> Speed:
    playouts, turns, random_seconds = _self_play(game, "random", seconds / 2, stop)
    rule_games, _, rule_seconds = _self_play(game, "rule", seconds / 2, stop)
    return Speed(playouts / random_seconds, turns / playouts, playouts, rule_games / rule_seconds)


def _self_play(game: Game, strategy: str, seconds: float, stop: Event) -> tuple[int, int, float]:
    """The games played, each on a new deal, their turns, and the seconds taken."""
    conditions = Conditions(game, make_roster([(strategy, [read_strategy(game, strategy)])]), seed=0)
    lineups, no_bots = np.zeros((_DEALS_PER_STEP, game.seats), np.int64), BotPool(stop)
    warm_up(conditions)
    limit = Limit(seconds=seconds, stop=stop)
    games = turns = 0
    while not games or not limit.reached:
        step = range(games, games + _DEALS_PER_STEP)
        results = play_games(
            conditions, Fixtures(step, np.arange(step.start, step.stop), lineups), no_bots, stop
        )
        games += _DEALS_PER_STEP
        turns += int(results.totals[:, TURNS].sum())
    return games, turns, limit.elapsed
