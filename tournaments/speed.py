"""How fast whole games are played on one core, dealing and scoring included."""

from dataclasses import dataclass
from threading import Event

from paiju.games.game import Game
from paiju.games.limit import Limit
from paiju.search.strategies import read_strategy
from paiju.tournaments import runner
from paiju.tournaments.schedule import Lineup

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
    match = runner.Match(game, [read_strategy(game, strategy)], [Lineup((0,) * game.seats, ())], seed=0)
    runner.warm_up(match)
    limit = Limit(seconds=seconds, stop=stop)
    games = turns = 0
    while not games or not limit.reached:
        chunk = runner.play_deals(match, range(games, games + _DEALS_PER_STEP), stop)
        assert chunk is not None
        games += _DEALS_PER_STEP
        turns += int(chunk.turns.sum())
    return games, turns, limit.elapsed
