"""Which of a position's moves are proved to win or to lose, for what score, and how quickly."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, pstdev

import numpy as np

from paiju.games.game import Position
from paiju.games.kernel import Move, Worlds
from paiju.games.notation import Turn
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.search.proofs.prover import Prover
from paiju.search.proofs.wins import WinFinder, attempt, shares
from paiju.solver import hooks
from paiju.solver.solver import Solver

MAX_WORLDS = 200
_SCORE_WORLDS = 16
_TABLE_MB = 16
_WINS_SHARE, _LINE_SHARE, _LOSSES_SHARE = 0.6, 0.15, 0.25
"""What these leave of the limit goes to the scores of losses and of open hands."""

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
        with enquiry.spending(_LOSSES_SHARE):
            proofs |= enquiry.losses([move for move in moves if move not in proofs])
    return enquiry.with_values(proofs)


def best_wins(proofs: Proofs) -> list[Move]:
    """The proved wins with the best score, and of those the quickest."""
    ranks = {move: _rank(proof) for move, proof in proofs.items() if proof.wins}
    top = max(ranks.values(), default=None)
    return [move for move, rank in ranks.items() if rank == top]


def _rank(proof: Proof) -> tuple[float, float]:
    return proof.least_score, -proof.turns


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
    """The questions about one position, within one limit."""

    def __init__(self, position: Position, limit: Limit) -> None:
        self._position = position = hooks.with_two_sides(position)
        self._game, self._view, self._limit = position.game, position.state, limit
        self._worlds: Worlds | None = None
        if hooks.cards_to_solve(self._game.rules, self._view):
            listed = [self._view] if position.face_up else self._game.worlds(self._view, MAX_WORLDS)
            self._worlds = np.array(listed) if listed else None
        if self._worlds is not None:
            self._prover = Prover(position, limit)
            self._finder = WinFinder(position, self._worlds, self._prover)

    @contextlib.contextmanager
    def spending(self, share: float) -> Iterator[None]:
        """Keep the questions asked inside to a share of the limit."""
        part = self._limit.share(share)
        if self._worlds is not None:
            self._prover.limit = part
        yield
        self._limit.spend(part.spent)

    def wins(self, moves: Sequence[Move]) -> Proofs:
        proofs = {} if self._position.face_up else _sure_wins(self._position, moves)
        if self._worlds is None:
            return proofs
        self._finder.run(moves)
        for move, known in self._finder.progress.items():
            if known.target is not None:
                score = self._finder.payoff(known.target)
                found = Proof(True, score, known.turns, (score, 0) if known.is_final else None)
                proofs[move] = max(proofs.get(move, found), found, key=_rank)
        return proofs

    def with_lines(self, proofs: Proofs) -> Proofs:
        """Add the lines of the best wins. A slow win with open hands is left to the solver's own line."""
        lacking = (move for move in best_wins(proofs) if proofs[move].line is None)
        return proofs | {
            move: replace(proofs[move], line=self._finder.line(move))
            for move in lacking
            if not self._position.face_up or proofs[move].turns < math.inf
        }

    def losses(self, moves: Sequence[Move]) -> Proofs:
        if (worlds := self._worlds) is None:
            return {}
        lost: dict[Move, bool] = {}

        def settle(move: Move) -> None:
            lost[move] = self._prover.loses_after(worlds, move)

        for share in shares(self._prover):
            for move in (move for move in moves if move not in lost):
                attempt(self._prover, share, settle, move)
        return {move: Proof(False) for move, is_lost in lost.items() if is_lost}

    def with_values(self, proofs: Proofs) -> Proofs:
        """Add what the solver says of open hands: of these if they are, and of some samples after a loss."""
        wanted = [move for move, proof in proofs.items() if self._position.face_up or not proof.wins]
        if not wanted:
            return proofs
        solver = Solver(self._position, self._limit.rest(), _TABLE_MB, guided=False)
        valued = {move: self._with_value(solver, move, proofs[move]) for move in wanted}
        self._limit.spend(solver.limit.spent)
        return proofs | valued

    def _with_value(self, solver: Solver, move: Move, proof: Proof) -> Proof:
        game, view, stream, face_up = self._game, self._view, new_stream(0), self._position.face_up
        worlds = [view] if face_up else [game.sample(view, stream) for _ in range(_SCORE_WORLDS)]
        values = [solver.value(game.after(world, move)) for world in worlds]
        solved = [value for value in values if value is not None]
        scores = [hooks.payoff_of_value(game.rules, view, value, self._position.seat) for value in solved]
        points = [hooks.points_of_value(game.rules, value) for value in solved]
        proof = replace(proof, score=_estimate(scores) or proof.score, points=_estimate(points))
        if proof.wins and scores and scores[0] > proof.least_score:
            proof = replace(proof, least_score=scores[0], turns=math.inf, line=None)
        if face_up and proof.line is None:
            line = [move, *solver.line(game.after(view, move), values[0])]
            return replace(proof, line=game.notation.write_line(view, line))
        return proof
