"""Who takes the other seats, and gives the hints: bots, or in a puzzle the solver."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Protocol

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import Move
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.games.text.messages import _, counted
from paiju.games.text.settings import Setting, Settings
from paiju.games.text.values import read_list, read_name
from paiju.search.analysis import ranking
from paiju.search.strategies import designs, read_strategy
from paiju.solver.solver import Solver
from paiju.table.limits import MOST_THINK_MS

_THINK_MS = 50
_HINT_SECONDS, _HINTS = 0.6, 3
_SOLVER_SECONDS, _SOLVER_MB = 5, 16


class Players(Protocol):
    names: list[str]
    """By seat."""

    def choose(self, position: Position) -> tuple[Move, str]:
        """A move, and what there is to say about it."""

    def hint(self, position: Position) -> dict[str, Any]: ...


def shown_moves(position: Position, moves: Sequence[ranking.RatedMove]) -> list[dict[str, Any]]:
    game, view = position.game, position.state
    return [
        asdict(rated) | {"play": game.scenery.show(view, game.notation.read_move(view, rated.move))}
        for rated in moves
    ]


class Bots:
    def __init__(self, game: Game, seat: int, seed: int, settings: Settings) -> None:
        named = read_list("bots", settings.given.get("bots", [])) or ["best"] * (game.seats - 1)
        if len(named) != game.seats - 1:
            raise InputError(
                _(
                    "this game takes {bots}, not {count}. Give that many.",
                    bots=counted(game.seats - 1, "bot"),
                    count=len(named),
                )
            )
        # Only a plain name gets through to the reader, which would also open files.
        self.names = [read_name("bot", name, designs(game)) for name in named]
        self.names.insert(seat, "")
        self._strategies = {name: read_strategy(game, name) for name in self.names if name}
        self._seconds = settings.read(Setting("think_ms", _THINK_MS, limits=(1, MOST_THINK_MS))) / 1000
        self._seed = seed

    def to_dict(self) -> dict[str, Any]:
        bots = [name for name in self.names if name]
        return {"bots": bots, "think_ms": round(1000 * self._seconds), "bot_seed": self._seed}

    def warm_up(self, position: Position) -> None:
        for strategy in self._strategies.values():
            strategy.warm_up(position)

    def choose(self, position: Position) -> tuple[Move, str]:
        stream = new_stream(self._seed, len(position.past.moves), position.seat)
        strategy = self._strategies[self.names[position.seat]]
        # A long pause would give away that there was a secret choice to make.
        is_secret = kernel.is_secret_turn(position.game.rules, position.state)
        seconds = min(self._seconds, _THINK_MS / 1000) if is_secret else self._seconds
        return strategy.choose(position, stream, seconds=seconds), ""

    def hint(self, position: Position) -> dict[str, Any]:
        view = position.hidden()
        result = ranking.analyse(view, ranking.method_for(view), Limit(seconds=_HINT_SECONDS), 0)
        best, drawn = result.moves[:_HINTS], view.game.scenery.drawn
        moves = [
            shown | {"reasons": [drawn(reason.text) for reason in rated.reasons]}
            for shown, rated in zip(shown_moves(view, best), best, strict=True)
        ]
        return {"moves": moves, "ranked_by": result.ranked_by}


class Defence:
    def __init__(self, position: Position) -> None:
        self.names = ["" if seat == position.seat else "solver" for seat in range(position.game.seats)]
        self._solver = Solver(position, Limit(seconds=_SOLVER_SECONDS), _SOLVER_MB)

    def choose(self, position: Position) -> tuple[Move, str]:
        move, is_proved = self._solver.defence(position.state)
        return move, "" if is_proved else _("The solver ran out of time, so its move is not proved best.")

    def hint(self, position: Position) -> dict[str, Any]:
        game, state = position.game, position.state
        verdicts = self._solver.verdicts(state)
        moves = [
            {
                "move": game.notation.write_move(state, move),
                "play": game.scenery.show(state, move),
                "exact": True,
                "win_probability": 1,
            }
            for move in [move for move, wins in verdicts.items() if wins][:_HINTS]
        ]
        is_unknown = None in verdicts.values() or not verdicts
        note = _("Unknown: the solver ran out of time.") if is_unknown else _("No move wins from here.")
        return {"moves": moves, "ranked_by": "win_probability", "note": "" if moves else note}
