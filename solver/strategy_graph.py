"""A proof as a graph: one move at each turn of the side that wins, and every move of the side that loses."""

from typing import Any

import networkx as nx

from paiju.games.errors import InputError
from paiju.games.game import Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.limit import Limit
from paiju.games.text.files import format_marks
from paiju.games.text.messages import _
from paiju.solver.hooks import WIN
from paiju.solver.solver import Solver

FORMAT, VERSION = "paiju-proof", 1
MAX_POSITIONS = 50_000


def strategy_graph(position: Position, limit: Limit, table_mb: int) -> nx.DiGraph:
    """Node 0 is the position. Nodes have `seat` (-1 at the end), `winning` and `hands`, and edges `move`."""
    game, solver = position.game, Solver(position, limit, table_mb)
    winner = 0 if _known(solver.reaches(position.state, WIN)) else 1
    graph = nx.DiGraph(**format_marks(FORMAT, VERSION), game=game.spec.name, winning_side=winner)
    states, numbers = [position.state], {position.state.tobytes(): 0}
    for number, state in enumerate(states):
        seat = game.to_act(state)
        winning = seat != NOBODY and game.side(state, seat) == winner
        graph.add_node(
            number, seat=seat, winning=winning, hands=" / ".join(game.notation.write_state(state)["hands"])
        )
        for move in [_winning_move(solver, state, numbers)] if winning else _every_move(solver, state):
            after = game.after(state, move)
            if numbers.setdefault(after.tobytes(), len(states)) == len(states):
                states.append(after)
            _add_move(graph, number, numbers[after.tobytes()], game.notation.write_move(state, move))
        if len(states) > MAX_POSITIONS:
            raise _too_large()
    return graph


def _add_move(graph: nx.DiGraph, source: int, target: int, text: str) -> None:
    """Moves that come to the same, as throws that fail alike do, share an edge."""
    known = graph.get_edge_data(source, target)
    graph.add_edge(source, target, move=f"{known['move']}, {text}" if known else text)


def _known(answer: Any) -> Any:
    if answer is None:
        raise InputError(_("the search ended before the whole proof was found. Raise --nodes or --seconds."))
    return answer


def _too_large() -> InputError:
    return InputError(
        _(
            "the proof has over {count:,} positions. Export that of a later position.",
            count=MAX_POSITIONS,
        )
    )


def _every_move(solver: Solver, state: State) -> list[Move]:
    moves = solver.game.moves(state) if solver.game.to_act(state) != NOBODY else []
    if len(moves) > MAX_POSITIONS:
        raise _too_large()
    return list(moves)


def _winning_move(solver: Solver, state: State, numbers: dict[bytes, int]) -> Move:
    """One that leads to a position in the graph already, if there is one, which keeps the graph small."""
    known = (move for move in solver.moves(state) if solver.game.after(state, move).tobytes() in numbers)
    move: Move = next(known, None) or _known(solver.best_move(state))
    return move
