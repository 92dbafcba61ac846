"""Exact answers about open hands, within a limit. What is not proved is None."""

from dataclasses import dataclass
from typing import Any

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.limit import Limit
from paiju.games.text.messages import _
from paiju.solver import hooks, minimax
from paiju.solver.hooks import WIN
from paiju.solver.searcher import MOVE_ROOM, Searcher

MEGABYTE = 1 << 20
DEFAULT_NODES = 100_000_000
DEFAULT_TABLE_MB = 64


class Solver:
    """Questions about one game's positions. They share a table and spend from `limit`."""

    def __init__(
        self,
        position: Position,
        limit: Limit,
        table_mb: int = DEFAULT_TABLE_MB,
        guided: bool = True,
        jobs: int = 1,
    ) -> None:
        self.game: Game = position.game
        self.limit = limit
        self._searcher = Searcher(self.game, position.state, table_mb * MEGABYTE, guided, jobs)
        self._listed = kernel.new_move_list(MOVE_ROOM)
        self._warm_up(position.state)

    def _warm_up(self, state: State) -> None:
        """Compile now, so that the clock measures solving."""
        for move in self.ordered_moves(state)[:1]:
            self.game.after(state, move)
        self._for_side_zero(state)
        hooks.value_range(self.game.rules, state)
        self.limit.renew()

    def reaches(self, state: State, target: int) -> bool | None:
        """Whether side 0 can force a value of at least `target`."""
        return self._searcher.reaches(state, target, self.limit)

    def achieves(self, state: State, move: Move, target: int = WIN) -> bool | None:
        """Whether the move keeps the value on the mover's side of `target`; by default, whether it wins."""
        if self.limit.reached:
            return None
        self.limit.spend(1)
        reached = self.reaches(self.game.after(state, move), target)
        return None if reached is None else reached == self._for_side_zero(state)

    def value(self, state: State) -> int | None:
        """The value for side 0 when both sides play for the score."""
        low, high = hooks.value_range(self.game.rules, state)
        while low < high:
            target = hooks.likely_target(self.game.rules, state, low, high)
            target = target if low < target <= high else minimax.next_target(low, high)
            reached = self.reaches(state, target)
            if reached is None:
                return None
            low, high = (target, high) if reached else (low, target - 1)
        return low

    def moves(self, state: State, merged: bool = False) -> list[Move]:
        """Those of `hooks.list_moves`, or none at all if there are too many to list."""
        count = hooks.list_moves(self.game.rules, state, merged, self._listed)
        return kernel.as_moves(self._listed[:count]) if count <= len(self._listed) else []

    def ordered_moves(self, state: State, merged: bool = False) -> list[Move]:
        return sorted(
            self.moves(state, merged), key=lambda move: -hooks.move_priority(self.game.rules, state, move)
        )

    def likeliest_first(self, state: State, target: int = WIN, merged: bool = False) -> list[Move]:
        """The `ordered_moves`, but with one that is known to achieve the target in front."""
        moves, wanted = self.ordered_moves(state, merged), self._for_side_zero(state)
        # Proof numbers choose among the moves far better than any fixed order.
        if self._searcher.is_guided(state):
            self.reaches(state, target)
        for index, move in enumerate(moves):
            if self._searcher.recalls(self.game.after(state, move), target) == wanted:
                return [move, *moves[:index], *moves[index + 1 :]]
        return moves

    def is_known_lost(self, state: State) -> bool:
        """Whether the seat to act is known to lose, without a search."""
        return self._searcher.recalls(state, WIN) == (not self._for_side_zero(state))

    def best_move(self, state: State, value: int | None = None) -> Move | None:
        """A move that keeps the state's `value`. Without one: a win, or else the likeliest resistance."""
        target = WIN if value is None else value if self._for_side_zero(state) else value + 1
        moves = self.likeliest_first(state, target, merged=True)
        for move in moves:
            achieved = self.achieves(state, move, target)
            if achieved is None:
                return None
            if achieved:
                return move
        return moves[0] if moves else None

    def defence(self, state: State) -> tuple[Move, bool]:
        """With a fresh budget: a move for a puzzle's defender, and whether it is proved best."""
        self.limit.renew()
        proved = self.best_move(state)
        return proved or (self.ordered_moves(state) or self.game.moves(state))[0], proved is not None

    def verdicts(self, state: State) -> dict[Move, bool | None]:
        """With a fresh budget: whether each move wins."""
        self.limit.renew()
        return {move: self.achieves(state, move) for move in self.ordered_moves(state)}

    def line(self, state: State, value: int | None = None) -> list[Move]:
        """Best moves to the end of the game, or as far as the limit allows."""
        moves = []
        while self.game.to_act(state) != NOBODY and (move := self.best_move(state, value)) is not None:
            moves.append(move)
            state = self.game.after(state, move)
        return moves

    def _for_side_zero(self, state: State) -> bool:
        return self.game.side(state, self.game.to_act(state)) == 0


@dataclass(frozen=True)
class Solution:
    """What perfect play gives the seat to act and its side."""

    seat: int
    wins: bool | None
    """None if the limit came first."""
    exact: bool
    """Whether the verdict is proved, and so is the list of winning moves that was asked for."""
    winning_moves: list[str]
    undecided_moves: list[str]
    """The moves that were neither proved nor refuted."""
    score: int | None
    """The seat's payoff when both sides play for the score; None if not asked for, or not proved."""
    points: int | None
    """The game's own count in that case, if it has one: in Shengji, the attackers' points."""
    line: list[str]
    """Best play, with the seats of `line_seats`."""
    line_seats: list[int]
    position: dict[str, Any]
    """The position as it was read."""
    nodes: int
    seconds: float
    interrupted: bool


def solve(
    position: Position, limit: Limit, verdict_only: bool, table_mb: int = DEFAULT_TABLE_MB, jobs: int = 1
) -> Solution:
    game, state = position.game, position.state
    solver = Solver(position, limit, table_mb, jobs=jobs)
    results: dict[Move, bool | None] = dict.fromkeys(solver.moves(state))
    if not results:
        raise InputError(
            _("the seat to act has over {count:,} moves; solve a later position.", count=MOVE_ROOM)
        )
    moves = _judge(solver, state, results, verdict_only)
    undecided = [move for move, result in results.items() if result is None]
    wins = True if moves else None if undecided else False
    value = None if verdict_only or undecided else solver.value(state)
    if wins is not None and (value is not None or not moves):
        moves = _finished_or(position, solver.line(state, value), moves)
    line = game.notation.write_line(state, moves)
    return Solution(
        seat=position.seat,
        wins=wins,
        exact=not undecided or (verdict_only and wins is True),
        winning_moves=[game.notation.write_move(state, move) for move, result in results.items() if result],
        undecided_moves=[game.notation.write_move(state, move) for move in undecided],
        score=None if value is None else hooks.payoff_of_value(game.rules, state, value, position.seat),
        points=None if value is None or not game.spec.points else hooks.points_of_value(game.rules, value),
        line=[turn.move for turn in line],
        line_seats=[turn.seat for turn in line],
        position=game.notation.write_state(state),
        nodes=limit.spent,
        seconds=limit.elapsed,
        interrupted=limit.stop.is_set(),
    )


def _judge(solver: Solver, state: State, results: dict[Move, bool | None], verdict_only: bool) -> list[Move]:
    """Fill in whether each move wins, as far as the limit allows. Returns a winning line, if there is one."""
    candidates = solver.likeliest_first(state, merged=True)
    line: list[Move] = []
    for move in dict.fromkeys([*candidates, *solver.ordered_moves(state)]):
        # The other moves are proved no better than the candidates.
        if not line and (solver.is_known_lost(state) or all(results[each] is False for each in candidates)):
            results.update(dict.fromkeys(results, False))
            break
        results[move] = solver.achieves(state, move)
        if results[move] and not line:
            # At once, while the proof is still in the table.
            line = [move, *solver.line(solver.game.after(state, move))]
            if verdict_only:
                break
    return line


def _finished_or(position: Position, moves: list[Move], fallback: list[Move]) -> list[Move]:
    state = position.state
    for move in moves:
        state = position.game.after(state, move)
    return moves if position.game.to_act(state) == NOBODY or not fallback else fallback
