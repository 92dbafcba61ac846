"""Which moves are proved to win, for what score and how quickly, as far as a limit allows."""

import bisect
import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from paiju.games.game import Position
from paiju.games.kernel import Move, Worlds
from paiju.games.notation import Turn
from paiju.search.proofs.prover import Goal, OutOfWorkError, Prover
from paiju.solver import hooks

_FIRST_SHARE, _SHARE_GROWTH, _ROUNDS = 1500, 3, 20
_MOST_TURNS = 12
"""Wins that take more of the seat's turns are not told apart by their length."""


@dataclass
class Progress:
    """What is known of one move."""

    target: int | None = None
    """The best that it is proved to reach."""
    is_final: bool = False
    """Whether it is proved to reach no better."""
    too_few: int = 0
    turns: float = math.inf
    """For that target: turns that are known to be too few, and to be enough."""


def shares(prover: Prover) -> Iterator[int]:
    """Ever more nodes for each question of a round, so that a hard one cannot starve the rest."""
    for number in range(_ROUNDS):
        if not prover.limit.reached:
            yield _FIRST_SHARE * _SHARE_GROWTH**number


def attempt(prover: Prover, share: int, work: Callable[[Move], None], move: Move) -> None:
    prover.deadline = prover.limit.spent + share
    with contextlib.suppress(OutOfWorkError):
        work(move)
    prover.deadline = math.inf


class WinFinder:
    """Raises each move's target step by step, and shortens the best by iterative deepening."""

    def __init__(self, position: Position, worlds: Worlds, prover: Prover) -> None:
        self._position, self._worlds, self._prover = position, worlds, prover
        ranges = [hooks.value_range(position.game.rules, world) for world in worlds]
        self._low, self._high = max(low for low, _ in ranges), min(high for _, high in ranges)
        self.progress: dict[Move, Progress] = {}

    def run(self, moves: Sequence[Move]) -> None:
        self.progress = {move: Progress() for move in moves}
        for share in shares(self._prover):
            for move in self._rising():
                attempt(self._prover, share, self._raise, move)
            for move in self._slow():
                attempt(self._prover, share, self._shorten, move)
            if not self._rising() and not self._slow():
                break

    def payoff(self, target: int) -> int:
        """The least that the seat gets if it reaches a target."""
        game, view = self._position.game, self._position.state
        return hooks.payoff_of_value(game.rules, view, target - self._prover.side, self._position.seat)

    def line(self, move: Move) -> list[Turn]:
        known = self.progress[move]
        assert known.target is not None
        better = self._better(known.target) if known.is_final else None
        return self._prover.line(self._worlds, move, Goal(known.target, known.turns), better)

    def _better(self, target: int) -> int | None:
        """The nearest target that pays more, if there is one."""
        targets = range(target, self._low, -1) if self._prover.side else range(target, self._high + 1)
        # The payoff never falls along these, and in mahjong there are billions of them.
        place = bisect.bisect_right(targets, self.payoff(target), key=self.payoff)
        return targets[place] if place < len(targets) else None

    def _rising(self) -> list[Move]:
        return [move for move, known in self.progress.items() if not known.is_final]

    def _slow(self) -> list[Move]:
        """Those with the best score that may yet be as quick as the quickest."""
        wins = {
            move: self.payoff(known.target)
            for move, known in self.progress.items()
            if known.target is not None
        }
        top = max(wins.values(), default=0)
        leaders = {move: self.progress[move] for move, score in wins.items() if score == top}
        quickest = min([_MOST_TURNS, *(known.turns for known in leaders.values())])
        return [move for move, known in leaders.items() if known.too_few < min(quickest, known.turns - 1)]

    def _raise(self, move: Move) -> None:
        """In strides that double, since a mahjong hand's value is many steps from the bare win."""
        known, stride = self.progress[move], 0
        while (nearest := hooks.WIN if known.target is None else self._better(known.target)) is not None:
            target = nearest - stride if self._prover.side else nearest + stride
            is_open = self._low < target <= self._high
            if (is_open or not stride) and self._prover.wins_after(self._worlds, move, Goal(target)):
                stride = 0 if known.target is None else 2 * stride + 1
                known = self.progress[move] = Progress(target)
            elif stride:
                stride = 0
            else:
                break
        known.is_final = True

    def _shorten(self, move: Move) -> None:
        known = self.progress[move]
        assert known.target is not None
        while move in self._slow():
            if self._prover.wins_after(self._worlds, move, Goal(known.target, known.too_few + 1)):
                known.turns = known.too_few + 1
            else:
                known.too_few += 1
