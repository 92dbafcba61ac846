"""What the evaluator, the search and the solver say of each legal move. NaN is for no word."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.encoding import NOT_BEGUN, UNFINISHED
from paiju.games.errors import InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import TwoD, entry_point
from paiju.games.runtime.limit import MAX_NODES, Limit
from paiju.games.text.messages import _
from paiju.games.text.values import read_int, read_list, read_name
from paiju.heuristics.learned.evaluator import SCORE, WIN, RatingBuffers, rate
from paiju.heuristics.learned.quantised import QuantisedNetwork
from paiju.search.analysis import ranking
from paiju.search.strategies import read_strategy
from paiju.solver import hooks
from paiju.solver.solver import Solver
from paiju.tournaments.environment.positions import Numbers, Positions
from paiju.tournaments.environment.tables import Net

NET, SEARCH, SOLVER, HIDDEN = LABELS = "net", "search", "solver", "hidden"
_USUAL_NODES, _TABLE_MB = 200_000, 4

Ratings = TwoD[NDArray[np.float32]]
"""For each move, the columns WIN and SCORE."""


@dataclass(frozen=True)
class Labels:
    names: tuple[str, ...]
    nodes: int
    seed: int

    @property
    def are_quick(self) -> bool:
        return not {SEARCH, SOLVER} & set(self.names)

    def describe(self, game: Game) -> dict[str, Any]:
        """All that decides them."""
        strategies = {NET: "net", SEARCH: "best"}
        used = {
            name: read_strategy(game, strategies[name]).describe()
            for name in self.names
            if name in strategies
        }
        budget = {} if self.are_quick else {"nodes": self.nodes, "seed": self.seed}
        return {"labels": ",".join(self.names), **budget, **used}


def read_labels(game: Game, given: object, nodes: object, seed: int) -> Labels:
    words = (word for item in read_list("labels", given) for word in read_list("labels", item))
    named = {read_name("label", word, LABELS) for word in words}
    budget = _USUAL_NODES if nodes is None else read_int("nodes", nodes, 1, MAX_NODES)
    labels = Labels(tuple(name for name in LABELS if name in named), budget, seed)
    if nodes is not None and labels.are_quick:
        raise InputError(_("nodes are for the labels search and solver. Ask for one, or leave nodes out."))
    return labels


def _blank(moves: MoveList) -> Ratings:
    return np.full((len(moves), 2), np.nan, np.float32)


def whole_decisions(positions: Positions, moves: MoveList, offsets: Numbers) -> Numbers:
    """The positions whose moves are not made in parts. Only these get labels."""
    has_parts = np.logical_or.reduceat(moves[:, 1] & UNFINISHED != 0, offsets[:-1])
    return np.flatnonzero(~has_parts & (positions.begun[: len(has_parts)] == NOT_BEGUN).all(axis=1))


def net_ratings(game: Game, positions: Positions, moves: MoveList, offsets: Numbers) -> Ratings:
    net, ratings = Net(game, read_strategy(game, "net")), _blank(moves)
    wanted = whole_decisions(positions, moves, offsets)
    _rate_all(
        game.rules,
        net.network,
        net.objective,
        positions,
        wanted,
        moves,
        offsets,
        game.new_state(),
        net.buffers,
        ratings,
    )
    return ratings


@entry_point
def _rate_all(
    rules: AnyRules,
    network: QuantisedNetwork,
    objective: int,
    positions: Positions,
    wanted: Numbers,
    moves: MoveList,
    offsets: Numbers,
    view: State,
    buffers: RatingBuffers,
    ratings: Ratings,
) -> None:
    for index in wanted:
        state, first = positions.states[index], offsets[index]
        kernel.observe(rules, state, kernel.to_act(rules, state), view)
        while first < offsets[index + 1]:
            end = min(first + len(buffers.ratings), offsets[index + 1])
            rate(rules, network, view, positions.memories[index], moves[first:end], False, objective, buffers)
            for row in range(first, end):
                ratings[row, WIN], ratings[row, SCORE] = (
                    buffers.ratings[row - first, WIN],
                    buffers.ratings[row - first, SCORE],
                )
            first = end


Judge = Callable[[Position, list[Move], Labels, Event], Iterator[tuple[float, float]]]


def judged(
    judge: Judge,
    asked: Iterator[tuple[int, Position]],
    moves: MoveList,
    offsets: Numbers,
    labels: Labels,
    stop: Event,
) -> Ratings:
    ratings = _blank(moves)
    for index, position in asked:
        rows = slice(offsets[index], offsets[index + 1])
        ratings[rows] = list(judge(position, kernel.as_moves(moves[rows]), labels, stop))
    return ratings


def by_search(
    position: Position, moves: list[Move], labels: Labels, stop: Event
) -> Iterator[tuple[float, float]]:
    """What `analyse` says from the seat's own view, on one thread."""
    view = position.hidden()
    running = ranking.RunningAnalysis(
        view, ranking.method_for(view), Limit(labels.nodes, stop=stop), labels.seed
    )
    rated = {
        each.move: (each.win_probability, each.expected_score)
        for each in running.finish(explains=False)[0].moves
    }
    for move in moves:
        win, score = rated.get(view.game.notation.write_move(view.state, move), (None, None))
        yield (math.nan, math.nan) if win is None or score is None else (win, score)


def by_solver(
    position: Position, moves: list[Move], labels: Labels, stop: Event
) -> Iterator[tuple[float, float]]:
    """With all cards face up: 1 for a proved win, and 0 for a proved loss. The likeliest wins go first."""
    game, verdicts = position.game, {}
    if hooks.cards_to_solve(game.rules, position.state):
        puzzle = hooks.with_two_sides(position)
        solver = Solver(puzzle, Limit(labels.nodes, stop=stop), _TABLE_MB)
        for move in sorted(moves, key=lambda move: -hooks.move_priority(game.rules, puzzle.state, move)):
            if (wins := solver.achieves(puzzle.state, move)) is not None:
                verdicts[move] = float(wins)
    return ((verdicts.get(move, math.nan), math.nan) for move in moves)
