"""Each decision of a game against the search's choice, judged on what that seat could see."""

import math
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from threading import Event

from paiju.games.game import Game, Position
from paiju.games.kernel import Move
from paiju.games.past import Trail, as_past
from paiju.games.runtime.limit import Limit
from paiju.heuristics.learned.evaluator import MERIT, SCORE, WIN
from paiju.search.analysis.forecast import forecast
from paiju.search.analysis.ranking import method_for
from paiju.search.intervals import NORMAL_QUANTILE, Interval, around
from paiju.search.mcts import Search

_VERDICTS = ((0.15, "blunder"), (0.06, "mistake"), (0.02, "inaccuracy"))
"""By the chance to win that is lost; or, where the score counts, by the merit, which has the same scale."""
_CONTENDERS = 2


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
    return Review(game.spec.name, decisions, payoffs, effort.threads, seconds, effort.stop.is_set())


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
    method = method_for(view, effort.threads, effort.objective)
    search = Search(view, method, effort.seed, effort.limit(view), kept=[move])
    search.warm_up()
    search.run(_CONTENDERS)
    told, gaps = forecast(search), search.stats.gaps()
    means = told.means.tolist()
    made, best = search.moves.index(move), search.moves.index(search.best_move())
    # The merit has a little of the score in it, so its best move may be no better by the measure itself.
    if means[best][search.measure] <= means[made][search.measure]:
        best = made
    graded_by = MERIT if search.measure == SCORE else WIN
    lost, cost = (means[best][column] - means[made][column] for column in (graded_by, search.measure))
    error = 0.0 if best == made else told.sampled * math.hypot(*gaps.errors[[best, made], search.measure])
    is_clear = cost > NORMAL_QUANTILE * error
    return Decision(
        turn=turn,
        seat=view.seat,
        move=view.game.notation.write_move(view.state, move),
        best_move=view.game.notation.write_move(view.state, search.moves[best]),
        win_probability=means[made][WIN],
        best_win_probability=means[best][WIN],
        expected_score=means[made][SCORE],
        best_expected_score=means[best][SCORE],
        judged_by="expected_score" if search.measure == SCORE else "win_probability",
        cost=cost,
        cost_ci=around(cost, error),
        verdict=next((name for least, name in _VERDICTS if is_clear and lost >= least), None),
    )
