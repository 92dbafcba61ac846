"""And-or search over sets of worlds that one seat cannot tell apart.

The seat must make the same move in all of them. The others may make any move, and the solver cuts off every
set with a world that is lost even with open hands.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.game import Position
from paiju.games.kernel import NOBODY, Move, State, Worlds
from paiju.games.notation import Turn
from paiju.games.runtime.limit import Limit
from paiju.search.proofs.world_sets import advance, answer_for, are_settled, solve_all
from paiju.solver import hooks
from paiju.solver.hooks import OPEN
from paiju.solver.stack import OUT_OF_ROOM, new_solver_buffers

_TABLE_BYTES_PER_NODE, _SMALLEST_TABLE, _LARGEST_TABLE = 4, 1 << 18, 1 << 24
_MOVE_ROOM = 1 << 16
_GLANCE, _FIRST_SLICE, _LONGEST_SLICE = 500, 200_000, 2_000_000
_MOST_REMEMBERED = 20_000
_CALL_COST, _WORLD_COST = 120, 3
"""Work in Python is charged in nodes, at about its time."""


class OutOfWorkError(Exception):
    pass


class Goal(NamedTuple):
    target: int
    """The solver's value is to be at least this for a seat of side 0, and less for one of side 1."""
    turns: float = math.inf
    """The most turns that the seat may take over it."""


class Prover:
    """For the seat to act in a position with two sides. Any question may raise `OutOfWorkError`."""

    def __init__(self, position: Position, limit: Limit) -> None:
        self.game, self.seat, self.limit = position.game, position.seat, limit
        self.side, self._face_up = self.game.side(position.state, self.seat), position.face_up
        self.deadline = math.inf
        """The nodes of the limit after which the question in hand is given up."""
        sides = [self.game.side(position.state, seat) for seat in range(self.game.seats)]
        self._sees_enough = position.face_up or sides.count(self.side) == 1
        table = int(min(max(limit.nodes * _TABLE_BYTES_PER_NODE, _SMALLEST_TABLE), _LARGEST_TABLE))
        self._work = new_solver_buffers(self.game, table, self.game.max_turns, _MOVE_ROOM)
        self._listed = kernel.new_move_list(_MOVE_ROOM)
        self._turns: dict[tuple[bytes, int], tuple[float, float]] = {}
        """By worlds and target: the most turns known to be too few, and the fewest known to be enough."""

    def wins_after(self, worlds: Worlds, move: Move, goal: Goal) -> bool:
        """Whether one way to play on after the seat's move reaches the goal in all the worlds."""
        return self._holds_after(worlds, move, Goal(goal.target, goal.turns - 1))

    def loses_after(self, worlds: Worlds, move: Move) -> bool:
        """Whether perfect rivals then win in every world."""
        return all(self._solves_to(group, hooks.WIN, 1 - self.side) for group in self._after(worlds, move))

    def line(self, worlds: Worlds, move: Move, goal: Goal, better: int | None) -> list[Turn]:
        """A line in which the others keep the seat from the `better` target, as far as the work lasts."""
        line: list[Turn] = []
        try:
            while True:
                line += self.game.notation.write_line(worlds[0], [move])
                turns = goal.turns - (self.game.to_act(worlds[0]) == self.seat)
                groups = self._after(worlds, move)
                worlds = max(groups, key=lambda group: (not self._can_reach(group, better), len(group)))
                # The result may be settled before the game ends, and the turns then no longer count.
                is_settled = are_settled(self.game.rules, worlds, goal.target)
                goal = Goal(goal.target, math.inf if is_settled else turns)
                is_over = self.game.to_act(worlds[0]) == NOBODY
                if is_over or (step := self._next_in_line(worlds, goal, better)) is None:
                    return line
                move, worlds = step
        except OutOfWorkError:
            return line

    def _next_in_line(self, worlds: Worlds, goal: Goal, better: int | None) -> tuple[Move, Worlds] | None:
        if self._is_chooser(worlds[0]):
            choices = self._choices(worlds[0])
            return next(((move, worlds) for move in choices if self._works(worlds, move, goal)), None)
        replies = sorted(self._replies(worlds).items(), key=lambda reply: -len(reply[1]))
        stubborn = (
            (move, group)
            for move, group in replies
            if not all(self._can_reach(after, better) for after in self._after(group, move))
        )
        return next(stubborn, replies[0])

    def _can_reach(self, worlds: Worlds, target: int | None) -> bool:
        return target is not None and self._holds(worlds, Goal(target))

    def _holds_after(self, worlds: Worlds, move: Move, goal: Goal) -> bool:
        return all(self._holds(group, goal) for group in self._after(worlds, move))

    def _works(self, worlds: Worlds, move: Move, goal: Goal) -> bool:
        if self.game.to_act(worlds[0]) == self.seat:
            return self.wins_after(worlds, move, goal)
        return self._holds_after(worlds, move, goal)

    def _holds(self, worlds: Worlds, goal: Goal) -> bool:
        key = worlds.tobytes(), goal.target
        too_few, enough = self._turns.get(key, (-1, math.nan))
        if goal.turns <= too_few or goal.turns >= enough:
            return goal.turns > too_few
        holds = self._search(worlds, goal)
        if len(self._turns) >= _MOST_REMEMBERED:
            self._turns.clear()
        self._turns[key] = (too_few, goal.turns) if holds else (goal.turns, enough)
        return holds

    def _search(self, worlds: Worlds, goal: Goal) -> bool:
        is_settled = are_settled(self.game.rules, worlds, goal.target)
        if not is_settled and goal.turns == 0 and self.game.to_act(worlds[0]) == self.seat:
            return False
        if is_settled or (self._sees_enough and len(worlds) == 1 and goal.turns == math.inf):
            return self._solves_to(worlds, goal.target, self.side)
        if self._is_chooser(worlds[0]):
            is_possible = self._solves_to(worlds, goal.target, self.side)
            return is_possible and any(self._works(worlds, move, goal) for move in self._choices(worlds[0]))
        # The replies may settle it far sooner than the solver can, so that gets only a glance.
        if self._solve(worlds, goal.target, self.side, _GLANCE) == answer_for(1 - self.side):
            return False
        return all(self._holds_after(group, move, goal) for move, group in self._replies(worlds).items())

    def _is_chooser(self, world: State) -> bool:
        """Whether the seat to act plays as the proof needs. A teammate does only if it sees the cards."""
        seat = self.game.to_act(world)
        return seat == self.seat or (self._face_up and self.game.side(world, seat) == self.side)

    def _choices(self, world: State) -> list[Move]:
        rules = self.game.rules
        count = hooks.list_moves(rules, world, False, self._listed)
        moves = kernel.as_moves(self._listed[: min(count, _MOVE_ROOM)])
        self._spend(_CALL_COST + len(moves) * _CALL_COST // 4)
        return sorted(moves, key=lambda move: -hooks.move_priority(rules, world, move))

    def _replies(self, worlds: Worlds) -> dict[Move, Worlds]:
        """Each move that another seat may make, with the worlds in which it can."""
        is_mate = self.game.side(worlds[0], self.game.to_act(worlds[0])) == self.side
        places = defaultdict(list)
        for place, world in enumerate(worlds):
            moves = self.game.moves(world)
            self._spend(_CALL_COST // 2 + len(moves) * (_CALL_COST if is_mate else _WORLD_COST))
            for move in (is_mate and self._winning_at_once(world, moves)) or moves:
                places[move].append(place)
        return {move: worlds[chosen] for move, chosen in places.items()}

    def _winning_at_once(self, world: State, moves: Sequence[Move]) -> list[Move]:
        """A teammate cannot see what is needed, so it is trusted only to take a win that is on the table."""
        ends = ((move, self.game.after(world, move)) for move in moves)
        return [
            move
            for move, end in ends
            if self.game.to_act(end) == NOBODY and kernel.has_won(self.game.rules, end, self.seat)
        ]

    def _after(self, worlds: Worlds, move: Move) -> list[Worlds]:
        self._spend(_CALL_COST + len(worlds) * _WORLD_COST)
        after, groups = worlds.copy(), np.empty(len(worlds), np.int64)
        count = advance(self.game.rules, after, move, self.seat, np.empty_like(worlds), groups)
        return [after] if count == 1 else [after[groups == group] for group in range(count)]

    def _solves_to(self, worlds: Worlds, target: int, side: int) -> bool:
        """Whether that side has its way in all the worlds, with open hands."""
        budget = _FIRST_SLICE
        while (answer := self._solve(worlds, target, side, budget)) == OPEN:
            # The table keeps most of the work, and a larger slice makes up for the rest.
            budget = min(budget + budget // 4, _LONGEST_SLICE)
        if answer == OUT_OF_ROOM:
            raise OutOfWorkError
        return answer == answer_for(side)

    def _solve(self, worlds: Worlds, target: int, side: int, budget: int) -> int:
        self._spend(_CALL_COST)
        allowed = int(min(budget, self.limit.affordable, self.deadline - self.limit.spent))
        answer, nodes = solve_all(self.game.rules, self._work, worlds, target, answer_for(side), allowed)
        self.limit.spend(nodes)
        return answer

    def _spend(self, nodes: int) -> None:
        self.limit.spend(nodes)
        if self.limit.spent >= self.deadline or self.limit.reached:
            raise OutOfWorkError
