"""Results that hold whatever the hidden cards are."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from paiju.games import kernel
from paiju.games.game import Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.notation import Turn
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.solver import hooks
from paiju.solver.solver import Solver

MAX_WORLDS = 200
_SCORE_WORLDS = 16
_TABLE_MB = 16
_STEP_COST = 50
"""A move applied from Python is charged as this many nodes, which is about its time."""


Estimate = tuple[float, float]
"""A mean over worlds, and its standard error."""


@dataclass(frozen=True)
class Proof:
    wins: bool
    score: Estimate | None
    """The seat's payoff under perfect play, where the limit allowed for it."""
    points: Estimate | None
    line: list[Turn] | None


def prove(position: Position, moves: list[Move], limit: Limit) -> dict[Move, Proof]:
    """Those of the moves that can be proved to win or to lose within the limit, which go in order.

    A loss is proved when perfect rivals win in every world. A win needs more: the same moves
    must work in all worlds that the seat cannot tell apart. Rivals who play each for themselves
    need not combine as they do here, so against them only a win is a proof.
    """
    sides = {position.game.side(position.state, seat) for seat in range(position.game.seats)}
    position = hooks.with_two_sides(position)
    game, view = position.game, position.state
    worlds = [view] if position.face_up else game.worlds(view, MAX_WORLDS)
    proofs = {} if position.face_up else _sure_wins(position, moves)
    if worlds is None or not hooks.cards_to_solve(game.rules, view):
        return proofs
    prover = _Prover(position, Solver(position, limit, _TABLE_MB, guided=False))
    verdicts = {move: prover.verdict(worlds, move) for move in moves if move not in proofs}
    for move, wins in verdicts.items():
        if wins or (wins is not None and len(sides) <= 2):
            proofs[move] = prover.proof(move, wins)
    return proofs


def _sure_wins(position: Position, moves: list[Move]) -> dict[Move, Proof]:
    game, view = position.game, position.state
    proofs = {}
    for move in moves:
        if line := game.insights.sure_line(view, move):
            end = world = game.sample(view, new_stream(0))
            for turn in line:
                end = game.after(end, turn)
            score = _estimate([game.payoffs(end)[position.seat]])
            proofs[move] = Proof(True, score, None, game.notation.write_line(world, line))
    return proofs


def _estimate(results: list[int]) -> Estimate | None:
    return (fmean(results), pstdev(results) / math.sqrt(len(results))) if results else None


class _Prover:
    def __init__(self, position: Position, solver: Solver) -> None:
        self.position, self.game, self.seat, self.solver = position, position.game, position.seat, solver
        self.side = self.game.side(position.state, self.seat)
        self.alone = [self.game.side(position.state, seat) for seat in range(self.game.seats)].count(
            self.side
        ) == 1
        self._known: dict[frozenset[bytes], bool] = {}

    def verdict(self, worlds: list[State], move: Move) -> bool | None:
        wins = self.solver.achieves(worlds[0], move)
        if wins is None or any(self.solver.achieves(world, move) != wins for world in worlds[1:]):
            return None
        if wins and not self.position.face_up and not self._wins_after(worlds, move):
            return None
        return wins

    def proof(self, move: Move, wins: bool) -> Proof:
        game, view = self.game, self.position.state
        if self.position.face_up:
            worlds = [view]
        else:
            stream = new_stream(0)
            worlds = [game.sample(view, stream) for _ in range(_SCORE_WORLDS)]
        values = [self.solver.value(game.after(world, move)) for world in worlds]
        solved = [value for value in values if value is not None]
        scores = [hooks.payoff_of_value(game.rules, view, value, self.seat) for value in solved]
        points = [hooks.points_of_value(game.rules, value) for value in solved]
        line = None
        if self.position.face_up:
            line = game.notation.write_line(
                view, [move, *self.solver.line(game.after(view, move), values[0])]
            )
        return Proof(wins, _estimate(scores), _estimate(points), line)

    def _wins_after(self, worlds: list[State], move: Move) -> bool:
        self.solver.limit.spend(len(worlds) * _STEP_COST)
        alike = defaultdict(list)
        for world in worlds:
            after = self.game.after(world, move)
            alike[self.game.observe(after, self.seat).tobytes()].append(after)
        return all(self._wins_blind(group) for group in alike.values())

    def _wins_blind(self, worlds: list[State]) -> bool:
        """Whether the seat wins in all these worlds, which look the same to it. False proves nothing."""
        if self.game.to_act(worlds[0]) == NOBODY:
            return all(self._has_won(world) for world in worlds)
        if self.solver.limit.reached:
            return False
        key = frozenset(world.tobytes() for world in worlds)
        if key not in self._known:
            self._known[key] = self._search(worlds)
        return self._known[key]

    def _search(self, worlds: list[State]) -> bool:
        if any(self.solver.reaches(world, hooks.WIN) != (self.side == 0) for world in worlds):
            return False
        if self.alone and len(worlds) == 1:
            return True
        if self.game.to_act(worlds[0]) == self.seat:
            return any(self._wins_after(worlds, move) for move in self.solver.ordered_moves(worlds[0]))
        replies = defaultdict(list)
        for world in worlds:
            for move in self._possible_replies(world):
                replies[move].append(world)
        return all(self._wins_after(group, move) for move, group in replies.items())

    def _possible_replies(self, world: State) -> Sequence[Move]:
        """A teammate cannot see what is needed, so it is trusted only to take a win that is on the table."""
        moves = self.game.moves(world)
        if self.game.side(world, self.game.to_act(world)) == self.side:
            self.solver.limit.spend(len(moves) * _STEP_COST)
            if any(self._has_won(self.game.after(world, move)) for move in moves):
                return []
        return moves

    def _has_won(self, state: State) -> bool:
        return self.game.to_act(state) == NOBODY and kernel.has_won(self.game.rules, state, self.seat)
