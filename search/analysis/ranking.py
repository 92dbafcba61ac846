"""A position's moves, ranked: the search's estimates, replaced by proofs where there are any."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from paiju.games.errors import IllegalMoveError
from paiju.games.game import Game, Position
from paiju.games.insights import Study, Tests
from paiju.games.kernel import Move
from paiju.games.reasons import Evidence, Reason
from paiju.games.runtime.limit import Limit
from paiju.games.text.values import Fields
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import POINTS, SCORE, WIN
from paiju.heuristics.learned.features import FOR_SCORE
from paiju.search import settings
from paiju.search.analysis.lines import expected_line
from paiju.search.analysis.reasons import explain
from paiju.search.buffers import Sample
from paiju.search.decision import moves_to_prove, ranked, score_of, worth_showing
from paiju.search.intervals import Interval, around
from paiju.search.mcts import Method, Search
from paiju.search.proofs.verdicts import Proof, Proofs, prove
from paiju.search.root_stats import Estimates
from paiju.search.strategies import read_strategy

_SEARCHES_IN_PLAY = 5
"""By default an analysis without an evaluator does the work of this many moves in play."""
_GUIDED_NODES = 2_500_000
_SEARCH_SHARE, _SAMPLE_SHARE, _PROOF_SHARE = 0.7, 0.1, 0.2
_EXPLAINED = 6
_FEW_MOVES = 30
"""Up to this many legal moves are all rated, and not just the candidates."""
# Wider than in play, since the reader wants to compare the leading moves and not just pick one.
_CONTENTION, _FEWEST_CONTENDERS = 3.0, 3
_LEAST_TEMPERATURE = 0.015


@dataclass(frozen=True)
class RatedMove:
    """Where there is just a hand and no table to search, the estimates are the evaluator's alone, or None."""

    move: str
    win_probability: float | None
    win_probability_ci: Interval | None
    expected_score: float | None
    """The payoff of the seat itself."""
    expected_score_ci: Interval | None
    expected_points: float | None
    """The game's own count, if it has one: in Shengji, the attackers' final points."""
    expected_points_ci: Interval | None
    exact: bool
    """Whether the win or the loss is proved."""
    chances: dict[str, float]
    """The probabilities of the game's own events, such as `throw_stands`."""
    search_estimate: float | None
    """The estimated win probability, before any proof replaced it."""
    worlds: int
    """How many sampled worlds the move was tried in."""
    reasons: list[Reason] = field(default_factory=list)
    """For the first move, where it beats the second. For some others, where they fall short of the first."""


@dataclass(frozen=True)
class Ruling:
    """The referee's word on a move that was asked about."""

    move: str
    legal: bool
    reason: str | None
    """The code of the rule that it breaks."""
    message: str | None


@dataclass(frozen=True)
class Holding:
    seat: int
    chances: dict[str, float]


@dataclass(frozen=True)
class Analysis:
    seat: int
    moves: list[RatedMove]
    """Best first."""
    ranked_by: str
    points: str | None
    """What `expected_points` counts."""
    play: Ruling | None
    line: list[str]
    """The expected turns from the best move on, with the seats of `line_seats`."""
    line_seats: list[int]
    position: dict[str, Any]
    """The game's own facts about the position."""
    holdings: list[Holding]
    """What the other seats are likely to hold, by the moves that they have made."""
    nodes: int
    jobs: int
    """The threads that shared the work. With `nodes` and `seed`, they fix the result."""
    seconds: float
    interrupted: bool
    outlook: dict[str, Any] = field(default_factory=dict)
    """What the hand is heading for, in a game that can tell: in mahjong, its legal wins."""


def method_for(position: Position, threads: int = 1, objective: int | None = None) -> Method:
    """That of `best` for a seat's view, and of `oracle` for open hands, for which no evaluator is trained."""
    strategy = read_strategy(position.game, "oracle" if position.face_up else "best")
    method = strategy.method(position.game)
    values = settings.completed(position.game, method.values)
    # Rivals are taken to be good players, though not to think as the evaluator does.
    values[[settings.CONTENTION, settings.PLAINNESS]] = _CONTENTION, 0
    # Moves are ranked by a figure that the reader sees.
    values[settings.WIN_WEIGHT] = 0
    values[settings.TEMPERATURE] = max(values[settings.TEMPERATURE], _LEAST_TEMPERATURE)
    if objective is not None:
        values[settings.OBJECTIVE] = objective
    return Method(values, method.evaluator, threads)


def default_nodes(position: Position) -> int:
    method = method_for(position)
    in_play = int(method.values[settings.NODES])
    return max(_GUIDED_NODES, in_play) if method.evaluator else _SEARCHES_IN_PLAY * in_play


def analyse(position: Position, method: Method, limit: Limit, seed: int, play: object = None) -> Analysis:
    return RunningAnalysis(position, method, limit, seed, play).finish()[0]


class RunningAnalysis:
    """An analysis under way. Each report comes with the worlds that it rests on."""

    def __init__(
        self, position: Position, method: Method, limit: Limit, seed: int, play: object = None
    ) -> None:
        self._position, self._limit = position, limit
        self._ruling, asked = _judge(position, play)
        legal = position.game.moves(position.state)
        extra = legal if len(legal) <= _FEW_MOVES else ()
        self._search = Search(position, method, seed, limit.share(_SEARCH_SHARE), extra, asked)
        self._search.warm_up()

    def interim(self, seconds: float) -> Iterator[tuple[Analysis, Sample]]:
        """Search, with a report about that often. These have no proofs and no line."""
        search, due = self._search, 0.0
        for _ in search.rounds(_FEWEST_CONTENDERS):
            if search.limit.elapsed >= due:
                sample = search.sample(Limit(seconds=0))
                yield self._report(sample, {}, search.limit.elapsed), sample
                due = search.limit.elapsed + seconds

    def finish(self, explains: bool = True) -> tuple[Analysis, Sample]:
        search, position = self._search, self._position
        search.run(_FEWEST_CONTENDERS)
        sampling = self._limit.share(_SAMPLE_SHARE)
        sample, seconds = search.sample(sampling), search.limit.elapsed

        proving = self._limit.share(_PROOF_SHARE)
        proofs = worth_showing(search, prove(position, moves_to_prove(search), proving))
        report = self._report(sample, proofs, seconds + proving.elapsed)

        best = ranked(search, proofs)[0]
        line = (proofs[best].line if best in proofs else None) or []
        if len(line) < 2:
            line = expected_line(search, sample, best)
        # These take a moment beyond the limit, so an analysis that was stopped goes without.
        if explains and not report.interrupted:
            outlook = position.game.insights.outlook(position.hidden().state)
            moves = _with_reasons(
                position, report.moves, self._ruling, Evidence(sample.worlds, sample.weights), proofs, outlook
            )
            report = replace(report, moves=moves, outlook=outlook)
        return replace(
            report,
            line=[turn.move for turn in line],
            line_seats=[turn.seat for turn in line],
            nodes=report.nodes + sampling.spent + proving.spent,
        ), sample

    def _report(self, sample: Sample, proofs: Proofs, seconds: float) -> Analysis:
        search, position, game = self._search, self._position, self._position.game
        estimates, by_score = search.stats.estimates(), search.measure == SCORE
        rated = [
            _rate(
                search,
                estimates,
                move,
                proofs.get(move),
                _chances(sample, game.insights.events(position.state, move, sample.worlds)),
            )
            for move in ranked(search, proofs)
        ]
        return Analysis(
            seat=position.seat,
            moves=rated,
            ranked_by="expected_score" if by_score else "win_probability",
            points=game.spec.points,
            play=self._ruling,
            line=[],
            line_seats=[],
            position=position.facts(),
            holdings=_holdings(position, sample),
            nodes=search.limit.spent,
            jobs=search.method.threads,
            seconds=seconds,
            interrupted=self._limit.stop.is_set(),
        )


def _with_reasons(
    position: Position,
    rated: list[RatedMove],
    asked: Ruling | None,
    evidence: Evidence,
    proofs: Proofs,
    outlook: Fields,
) -> list[RatedMove]:
    """For the first few, and for the move that was asked about."""
    wanted = [
        each.move
        for place, each in enumerate(rated)
        if place < _EXPLAINED or (asked and each.move == asked.move)
    ]
    moves = [position.game.notation.read_move(position.state, text) for text in wanted]
    reasons = dict(zip(wanted, explain(position, moves, evidence, proofs, outlook), strict=True))
    return [replace(each, reasons=reasons.get(each.move, [])) for each in rated]


def from_study(game: Game, study: Study, objective: int | None, clock: Limit) -> Analysis:
    unrated: dict[str, Any] = dict.fromkeys(each.name for each in fields(RatedMove) if each.name != "move")
    unrated |= {"exact": False, "chances": {}, "worlds": 0, "reasons": []}
    moves, ranked_by = [RatedMove(move, **unrated) for move in study.moves], study.ranked_by
    if study.view is not None and (
        ratings := _ratings(Position(game, study.view, False), objective, study.hopeless)
    ):
        moves = [
            replace(RatedMove(move, **unrated), win_probability=rating[WIN], expected_score=rating[SCORE])
            for move, rating in ratings.items()
        ]
        no_worlds = Evidence(np.empty((0, game.state_size), np.int64), np.empty(0))
        moves = _with_reasons(Position(game, study.view, False), moves, None, no_worlds, {}, study.outlook)
        is_for_score = game.spec.is_for_score if objective is None else objective == FOR_SCORE
        ranked_by = "expected_score" if is_for_score else "win_probability"
    return Analysis(
        study.seat,
        moves,
        ranked_by,
        None,
        None,
        [],
        [],
        study.facts,
        [],
        0,
        1,
        clock.elapsed,
        False,
        study.outlook,
    )


def _ratings(position: Position, objective: int | None, hopeless: Collection[Move]) -> dict[str, list[float]]:
    """The evaluator's, of every legal move and best first; or none, in a game without one."""
    game, method = position.game, method_for(position, objective=objective)
    if method.evaluator is None:
        return {}
    aim, legal = int(method.values[settings.OBJECTIVE]), list(game.moves(position.state))
    advice = advise(position, method.evaluator, aim, legal)
    advice.ratings[:, SCORE] = advice.ratings[:, SCORE].clip(
        *game.payoff_range(position.state, position.seat)
    )
    rated = sorted(
        zip(advice.moves, advice.ratings.tolist(), strict=True), key=lambda each: each[0] in hopeless
    )
    return {game.notation.write_move(position.state, move): rating for move, rating in rated}


def _chances(sample: Sample, tests: Tests) -> dict[str, float]:
    return {name: float(np.average(test, weights=sample.weights)) for name, test in tests.items()}


def _holdings(position: Position, sample: Sample) -> list[Holding]:
    game = position.game
    others = () if position.face_up else (seat for seat in range(game.seats) if seat != position.seat)
    holdings = (
        Holding(seat, _chances(sample, game.insights.holdings(position.state, seat, sample.worlds)))
        for seat in others
    )
    return [holding for holding in holdings if holding.chances]


def _judge(position: Position, play: object) -> tuple[Ruling | None, list[Move]]:
    if play is None:
        return None, []
    try:
        move = position.game.notation.read_move(position.state, play)
    except IllegalMoveError as error:
        text = " ".join(map(str, play)) if isinstance(play, list | tuple) else str(play)
        return Ruling(text, False, error.code, error.message), []
    return Ruling(position.game.notation.write_move(position.state, move), True, None, None), [move]


def _rate(
    search: Search, estimates: Estimates, move: Move, proof: Proof | None, chances: dict[str, float]
) -> RatedMove:
    position, index = search.position, search.moves.index(move) if move in search.moves else None
    text = position.game.notation.write_move(position.state, move)
    if index is None:
        assert proof is not None
        pay, count = float(proof.least_score), proof.points
        return RatedMove(
            text,
            1.0,
            (1.0, 1.0),
            pay,
            (pay, pay),
            count and count[0],
            count and around(*count),
            True,
            chances,
            None,
            0,
        )
    means, errors = estimates.means[index].tolist(), estimates.errors[index].tolist()
    win, (low, high) = means[WIN], around(means[WIN], errors[WIN])
    win_ci = max(low, 0.0), min(high, 1.0)
    score, points = score_of(search, (means[SCORE], errors[SCORE]), proof), (means[POINTS], errors[POINTS])
    if proof is not None:
        win = float(proof.wins)
        win_ci, points = (win, win), proof.points or points
    least, most = np.clip(around(*score), *search.aim.payoffs).tolist()
    if proof is not None and proof.wins:
        least = max(least, float(proof.least_score))
    has_points = position.game.spec.points is not None
    return RatedMove(
        move=text,
        win_probability=win,
        win_probability_ci=win_ci,
        expected_score=float(np.clip(score[0], *search.aim.payoffs)),
        expected_score_ci=(least, most),
        expected_points=points[0] if has_points else None,
        expected_points_ci=around(*points) if has_points else None,
        exact=proof is not None,
        chances=chances,
        search_estimate=means[WIN],
        worlds=int(search.stats.worlds[index]),
    )
