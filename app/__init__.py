"""Search, exact solvers and bot tournaments for Chinese card games and mahjong.

The names in `__all__` are the public interface. They load on first use, so importing is instant.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paiju.agents import RLCardAgent
    from paiju.experiments import bench, stored_game, tournament, train, tune
    from paiju.games.errors import IllegalMoveError, InputError
    from paiju.games.game import Turn
    from paiju.games.match import Match
    from paiju.games.record import Record
    from paiju.queries import analyse, choose_move, list_games, proof, referee, review, score, solve
    from paiju.search.analysis.ranking import Analysis, Holding, RatedMove, Ruling
    from paiju.search.analysis.review import Decision, Review
    from paiju.solver.solver import Solution
    from paiju.tournaments.play.speed import Speed
    from paiju.tournaments.summary import Standing, Tournament
    from paiju.tournaments.training.trainer import CurvePoint, Training
    from paiju.tournaments.tuning.plan import Trial, Tuning

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "CurvePoint",
    "Decision",
    "Holding",
    "IllegalMoveError",
    "InputError",
    "Match",
    "RLCardAgent",
    "RatedMove",
    "Record",
    "Review",
    "Ruling",
    "Solution",
    "Speed",
    "Standing",
    "Tournament",
    "Training",
    "Trial",
    "Tuning",
    "Turn",
    "analyse",
    "bench",
    "choose_move",
    "list_games",
    "proof",
    "referee",
    "review",
    "score",
    "solve",
    "stored_game",
    "tournament",
    "train",
    "tune",
]

_HOMES = {
    "agents": ("RLCardAgent",),
    "experiments": ("bench", "stored_game", "tournament", "train", "tune"),
    "games.errors": ("IllegalMoveError", "InputError"),
    "games.game": ("Turn",),
    "games.match": ("Match",),
    "games.record": ("Record",),
    "queries": ("analyse", "choose_move", "list_games", "proof", "referee", "review", "score", "solve"),
    "search.analysis.ranking": ("Analysis", "Holding", "RatedMove", "Ruling"),
    "search.analysis.review": ("Decision", "Review"),
    "solver.solver": ("Solution",),
    "tournaments.play.speed": ("Speed",),
    "tournaments.summary": ("Standing", "Tournament"),
    "tournaments.training.trainer": ("CurvePoint", "Training"),
    "tournaments.tuning.plan": ("Trial", "Tuning"),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"paiju.{home}"), name)
        raise AttributeError(f"module 'paiju' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
