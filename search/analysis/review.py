"""Each decision of a game against the search's choice, judged on what that seat could see."""

import math
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from statistics import fmean
from threading import Event
from typing import NamedTuple

from paiju.games.game import Game, Position
from paiju.games.kernel import Move, sets_stake
from paiju.games.past import Trail, as_past
from paiju.games.reasons import Evidence, Reason
from paiju.games.runtime.limit import Limit
from paiju.heuristics.learned.evaluator import SCORE, SCORE_AS_OBJECTIVE, WIN
from paiju.heuristics.learned.features import NO_MOVE, score_unit
from paiju.heuristics.policies import raises_stake
from paiju.search.analysis.post_mortem import PostMortem
from paiju.search.analysis.ranking import method_for
from paiju.search.analysis.reasons import explain
from paiju.search.decision import moves_to_prove, ranked, score_of, worth_showing
from paiju.search.intervals import NORMAL_QUANTILE, Interval, around
from paiju.search.mcts import Search
from paiju.search.proofs.verdicts import Proofs, prove

_MISTAKE = 0.06
_VERDICTS = ((0.15, "blunder"), (_MISTAKE, "mistake"), (0.02, "inaccuracy"))
"""By the chance to win that is lost; or, where the score counts, by the merit, which has the same scale."""
_CONTENDERS = 2
_PROOF_SHARE = 0.2


@dataclass(frozen=True)
class Decision:
    turn: int
    """How many moves came before it, bids included."""
    seat: int
    move: str
    best_move: str
    win_probability: float
    best_win_probability: float
    expected_score: float
    best_expected_score: float
    judged_by: str
    """win_probability, or expected_score."""
    cost: float
    """What the move gave away by that measure."""
    cost_ci: Interval
    verdict: str | None
    """blunder, mistake or inaccuracy; None unless the cost is that large, and clear of zero."""
    loss: float = 0.0
    """The cost on one scale for all decisions, which is that of a chance to win."""
    kind: str = ""
    """Such as bid, lead or danger."""
    hand: str = ""
    faced: str = ""
    """The play, the lead or the tile that the seat had to answer, if any."""
    reasons: list[Reason] = field(default_factory=list)
    """Where a move with a verdict falls short of the best."""


@dataclass(frozen=True)
class Review:
    game: str
    decisions: list[Decision]
    """Turns with only one legal move are left out."""
    payoffs: list[int] | None
    """Those of a finished record."""
    jobs: int
    seconds: float
    interrupted: bool
    plot: str | None = None
    accuracy: float | None = None
    """From 0 to 100, over all these decisions."""
    accuracy_by_seat: list[float | None] = field(default_factory=list)
    post_mortem: PostMortem | None = None
    """What the solver proves in hindsight. It has no part in the figures above."""


@dataclass(frozen=True)
class Effort:
    """For each decision."""

    limit: Callable[[Position], Limit]
    threads: int
    objective: int | None
    seed: int
    stop: Event


def judge_game(
    game: Game, trail: Trail, turns: Collection[int], payoffs: list[int] | None, effort: Effort
) -> Review:
    """Judge the moves at these places of the trail."""
    started = time.perf_counter()
    decisions = list(judge_turns(game, trail, turns, effort))
    seconds = time.perf_counter() - started
    return Review(
        game.spec.name,
        decisions,
        payoffs,
        effort.threads,
        seconds,
        effort.stop.is_set(),
        accuracy=accuracy_of(decisions),
        accuracy_by_seat=[
            accuracy_of([each for each in decisions if each.seat == seat]) for seat in range(game.seats)
        ],
    )


def accuracy_of(decisions: Collection[Decision]) -> float | None:
    """The mean of their marks. The engine's choice gets 100, and each mistake's worth of loss halves it."""
    return fmean(100 * 0.5 ** (each.loss / _MISTAKE) for each in decisions) if decisions else None


def judge_turns(game: Game, trail: Trail, turns: Collection[int], effort: Effort) -> Iterator[Decision]:
    for turn in turns:
        state, move = trail[turn]
        view = Position(game, state, True, as_past(trail[:turn])).hidden()
        if len(game.moves(view.state)) > 1:
            decision = _judge(view, turn, move, effort)
            if effort.stop.is_set():
                return
            yield decision


def _judge(view: Position, turn: int, move: Move, effort: Effort) -> Decision:
    method, limit = method_for(view, effort.threads, effort.objective), effort.limit(view)
    search = Search(view, method, effort.seed, limit.share(1 - _PROOF_SHARE), kept=[move])
    search.warm_up()
    search.run(_CONTENDERS)
    proofs = worth_showing(search, prove(view, moves_to_prove(search), limit.share(_PROOF_SHARE)))
    advised = ranked(search, proofs)[0]
    made, best = _outlook(search, proofs, move), _outlook(search, proofs, advised)
    # The advice weighs more than the measure itself, and so may be no better by that alone.
    is_richer = best.score > made.score and (
        advised in proofs or raises_stake(view.game.rules, view.state, move)
    )
    if best.by(search.measure) <= made.by(search.measure) and not is_richer:
        advised, best = move, made
    cost = max(best.by(search.measure) - made.by(search.measure), 0.0)
    lost = cost * SCORE_AS_OBJECTIVE / _stake_of(view, move, advised) if search.measure == SCORE else cost
    error = 0.0 if advised == move else _error_of_cost(search, proofs, move, advised)
    is_clear = cost > NORMAL_QUANTILE * error
    verdict = next((name for least, name in _VERDICTS if is_clear and lost >= least), None)
    insights, sample = view.game.insights, search.sample(Limit(seconds=0))
    evidence, (hand, faced) = Evidence(sample.worlds, sample.weights), insights.hand_and_play(view.state)
    return Decision(
        turn=turn,
        seat=view.seat,
        move=view.game.notation.write_move(view.state, move),
        best_move=view.game.notation.write_move(view.state, advised),
        win_probability=made.win,
        best_win_probability=best.win,
        expected_score=made.score,
        best_expected_score=best.score,
        judged_by="expected_score" if search.measure == SCORE else "win_probability",
        cost=cost,
        cost_ci=around(cost, error),
        verdict=verdict,
        loss=float(lost),
        kind=insights.kind_of_decision(view.state, [move, advised], evidence),
        hand=hand,
        faced=faced,
        reasons=explain(view, [advised, move], evidence, proofs, insights.outlook(view.state))[1]
        if verdict
        else [],
    )


def _stake_of(view: Position, *moves: Move) -> int:
    """A bid is measured against the higher of the stakes that the two moves play for."""
    rules = view.game.rules
    return max(
        score_unit(rules, view.state, move) for move in (NO_MOVE, *moves * sets_stake(rules, view.state))
    )


class _Outlook(NamedTuple):
    win: float
    score: float

    def by(self, measure: int) -> float:
        return self.score if measure == SCORE else self.win


def _outlook(search: Search, proofs: Proofs, move: Move) -> _Outlook:
    if move not in search.moves:
        return _Outlook(1.0, float(proofs[move].least_score))
    means = search.stats.levels()[search.moves.index(move)].tolist()
    score, _ = score_of(search, (means[SCORE], 0), proofs.get(move))
    return _Outlook(float(proofs[move].wins) if move in proofs else means[WIN], float(score))


def _error_of_cost(search: Search, proofs: Proofs, move: Move, advised: Move) -> float:
    open_moves = [search.moves.index(each) for each in (move, advised) if each not in proofs]
    if len(open_moves) < 2 and (search.measure == WIN or advised not in search.moves):
        return math.hypot(*search.stats.estimates().errors[open_moves, search.measure])
    made = search.moves.index(move)
    return math.hypot(*search.stats.gaps().errors[[search.moves.index(advised), made], search.measure])
