"""Which of a position's moves are proved to win or to lose, for what score, and how quickly."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean, pstdev

import numpy as np

from paiju.games.game import Position
from paiju.games.kernel import Move, State, Worlds
from paiju.games.notation import Turn
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.search.proofs.prover import Goal, OutOfWorkError, Prover
from paiju.solver import hooks
from paiju.solver.solver import Solver

MAX_WORLDS = 200
_SCORE_WORLDS = 16
_TABLE_MB = 16
_MOST_TURNS = 12
"""Wins that take more of the seat's turns are not told apart by their length."""
_FIRST_SHARE, _SHARE_GROWTH, _LAST_SHARE = 1500, 3, 1 << 60
_WINS_SHARE, _LINE_SHARE = 0.6, 0.15

Estimate = tuple[float, float]
"""A mean over worlds, and its standard error."""


@dataclass(frozen=True)
class Proof:
    wins: bool
    least_score: int = 0
    """Of a win: the payoff that is proved, whatever the others hold and do."""
    turns: float = math.inf
    """The most of its own turns that the seat needs for that, where this was found."""
    score: Estimate | None = None
    """The payoff against perfect play, where the limit allowed for it."""
    points: Estimate | None = None
    line: list[Turn] | None = None


Proofs = dict[Move, Proof]


def prove_wins(position: Position, moves: Sequence[Move], limit: Limit) -> Proofs:
    """Those of the moves that can be proved to win within the limit. The likeliest should come first.

    The same moves must work in all worlds that the seat cannot tell apart.
    """
    return _Enquiry(position, limit).wins(moves)


def prove(position: Position, moves: Sequence[Move], limit: Limit) -> Proofs:
    """Like `prove_wins`, with a line for the best win, and with the losses.

    A loss is proved when perfect rivals win in every world. Rivals who play each for themselves
    need not combine as they do here, so against them only a win is a proof.
    """
    sides = {position.game.side(position.state, seat) for seat in range(position.game.seats)}
    enquiry = _Enquiry(position, limit)
    with enquiry.spending(_WINS_SHARE):
        proofs = enquiry.wins(moves)
    with enquiry.spending(_LINE_SHARE):
        proofs = enquiry.with_lines(proofs)
    if len(sides) <= 2:
        proofs |= enquiry.losses([move for move in moves if move not in proofs])
    return enquiry.with_values(proofs)


def best_wins(proofs: Proofs) -> list[Move]:
    """The proved wins with the best score, and of those the quickest."""
    ranks = {move: (proof.least_score, -proof.turns) for move, proof in proofs.items() if proof.wins}
    return [move for move, rank in ranks.items() if rank == max(ranks.values())]


def _sure_wins(position: Position, moves: Sequence[Move]) -> Proofs:
    game, view = position.game, position.state
    proofs = {}
    for move, line in game.insights.sure_lines(view, moves).items():
        end = world = game.sample(view, new_stream(0))
        for turn in line:
            end = game.after(end, turn)
        score, turns = game.payoffs(end)[position.seat], game.notation.write_line(world, line)
        own = sum(turn.seat == position.seat for turn in turns)
        proofs[move] = Proof(True, score, own, (score, 0), line=turns)
    return proofs


def _estimate(results: list[int]) -> Estimate | None:
    return (fmean(results), pstdev(results) / math.sqrt(len(results))) if results else None


class _Enquiry:
    """The questions about one position, each asked of all moves before the next, within one limit."""

    def __init__(self, position: Position, limit: Limit) -> None:
        self._position = position = hooks.with_two_sides(position)
        self._game, self._view, self._limit = position.game, position.state, limit
        self._worlds: Worlds | None = None
        self._targets: dict[Move, int] = {}
        if hooks.cards_to_solve(self._game.rules, self._view):
            listed = [self._view] if position.face_up else self._game.worlds(self._view, MAX_WORLDS)
            self._worlds = np.array(listed) if listed else None

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._position, self._limit)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._position, Limit(), _TABLE_MB, guided=False)

    @contextlib.contextmanager
    def spending(self, share: float) -> Iterator[None]:
        """Keep the questions asked inside to a share of the limit."""
        whole = self._limit
        self._limit = whole.share(share)
        yield
        whole.spend(self._limit.spent)
        self._limit = whole

    def _value_after(self, world: State, move: Move) -> int | None:
        self._solver.limit = self._limit
        return self._solver.value(self._game.after(world, move))

    def wins(self, moves: Sequence[Move]) -> Proofs:
        sure = {} if self._position.face_up else _sure_wins(self._position, moves)
        if self._worlds is None:
            return sure
        answers = self._answers({move: hooks.WIN for move in moves if move not in sure})
        self._targets = {move: hooks.WIN for move in moves if move in sure or answers.get(move)}
        final = self._raise_targets()
        proofs = {}
        for move, target in self._targets.items():
            score = self._payoff(target)
            proofs[move] = Proof(True, score, score=(score, 0) if move in final else None)
            if move in sure and sure[move].least_score >= score:
                proofs[move] = sure[move]
        return self._with_turns(proofs)

    def losses(self, moves: Sequence[Move]) -> Proofs:
        if (worlds := self._worlds) is None:
            return {}
        lost = self._ask(moves, lambda move: self._prover.loses_after(worlds, move))
        return {move: Proof(False) for move, is_lost in lost.items() if is_lost}

    def _ask(self, moves: Sequence[Move], question: Callable[[Move], bool]) -> dict[Move, bool]:
        """In rounds, with ever more work for each move, so that a hard one cannot starve the rest."""
        answers: dict[Move, bool] = {}
        self._prover.limit, share = self._limit, _FIRST_SHARE
        while len(answers) < len(moves) and not self._limit.reached and share < _LAST_SHARE:
            for move in (move for move in moves if move not in answers):
                self._prover.deadline = self._limit.spent + share
                with contextlib.suppress(OutOfWorkError):
                    answers[move] = question(move)
            share *= _SHARE_GROWTH
        self._prover.deadline = math.inf
        return answers

    def _answers(self, targets: Mapping[Move, int], turns: float = math.inf) -> dict[Move, bool]:
        """Whether each move reaches its target, as far as that is found out."""
        worlds = self._worlds
        assert worlds is not None
        return self._ask(
            list(targets), lambda move: self._prover.wins_after(worlds, move, Goal(targets[move], turns))
        )

    def _payoff(self, target: int) -> int:
        """The least that the seat gets if it reaches a target."""
        value = target - self._prover.side
        return hooks.payoff_of_value(self._game.rules, self._view, value, self._position.seat)

    def _better(self, target: int) -> int | None:
        """The nearest target that pays more, if there is one."""
        assert self._worlds is not None
        ranges = [hooks.value_range(self._game.rules, world) for world in self._worlds]
        low, high = max(low for low, _ in ranges), min(high for _, high in ranges)
        targets = range(target, low, -1) if self._prover.side else range(target, high + 1)
        return next((each for each in targets if self._payoff(each) > self._payoff(target)), None)

    def _raise_targets(self) -> set[Move]:
        """Raise each winning move's target as far as it is proved. Returns those that can go no higher."""
        if self._position.face_up:
            return self._solve_targets()
        rising, final, target = list(self._targets), set(), hooks.WIN
        while rising and (better := self._better(target)) is not None:
            answers = self._answers(dict.fromkeys(rising, better))
            final |= {move for move, holds in answers.items() if not holds}
            rising, target = [move for move in rising if answers.get(move)], better
            self._targets |= dict.fromkeys(rising, target)
        return final | set(rising)

    def _solve_targets(self) -> set[Move]:
        values = {move: self._value_after(self._view, move) for move in self._targets}
        solved = {move: value + self._prover.side for move, value in values.items() if value is not None}
        self._targets |= solved
        return set(solved)

    def _with_turns(self, proofs: Proofs) -> Proofs:
        """Find the quickest of the best-scoring wins, by iterative deepening."""
        top = max((proof.least_score for proof in proofs.values()), default=0)
        leaders = {move: self._targets[move] for move, proof in proofs.items() if proof.least_score == top}
        for turns in range(1, _MOST_TURNS + 1):
            # A sure run may pay more than the search has proved, and is then as quick as is known.
            slower = {
                move: target
                for move, target in leaders.items()
                if proofs[move].turns > turns and self._payoff(target) == top
            }
            quick = [move for move, holds in self._answers(slower, turns).items() if holds]
            if quick or any(proofs[move].turns <= turns for move in leaders):
                return proofs | {move: replace(proofs[move], turns=turns, line=None) for move in quick}
        return proofs

    def with_lines(self, proofs: Proofs) -> Proofs:
        """Add the lines of the best wins. A slow win with open hands is left to the solver's own line."""
        if (worlds := self._worlds) is None:
            return proofs
        lines, face_up, self._prover.limit = {}, self._position.face_up, self._limit
        for move in best_wins(proofs):
            proof, target = proofs[move], self._targets[move]
            if proof.line is None and not (face_up and proof.turns == math.inf):
                better = self._better(target) if proof.score else None
                lines[move] = replace(
                    proof, line=self._prover.line(worlds, move, Goal(target, proof.turns), better)
                )
        return proofs | lines

    def with_values(self, proofs: Proofs) -> Proofs:
        """Add what the solver says of open hands: of these if they are, and of some samples after a loss."""
        return {
            move: self._with_values(move, proof) if self._position.face_up or not proof.wins else proof
            for move, proof in proofs.items()
        }

    def _with_values(self, move: Move, proof: Proof) -> Proof:
        game, view, stream = self._game, self._view, new_stream(0)
        worlds = (
            [view] if self._position.face_up else [game.sample(view, stream) for _ in range(_SCORE_WORLDS)]
        )
        values = [self._value_after(world, move) for world in worlds]
        solved = [value for value in values if value is not None]
        scores = [hooks.payoff_of_value(game.rules, view, value, self._position.seat) for value in solved]
        points = [hooks.points_of_value(game.rules, value) for value in solved]
        line = proof.line
        if self._position.face_up and line is None:
            line = game.notation.write_line(
                view, [move, *self._solver.line(game.after(view, move), values[0])]
            )
        return replace(proof, score=_estimate(scores), points=_estimate(points), line=line)
