"""A position's moves, ranked: the search's estimates, replaced by proofs where there are any."""

from dataclasses import dataclass
from typing import Any

from paiju.games.game import Position
from paiju.games.limit import Limit
from paiju.search import settings
from paiju.search.intervals import Interval, around, wilson
from paiju.search.mcts import Search
from paiju.search.proofs import Proof, prove
from paiju.search.simulation import SCORE, WIN

DEFAULT_NODES = 3_000_000
_PROOF_SHARE = 0.3
# Wider than in play, since the reader wants to compare the leading moves and not just pick one.
_CONTENTION, _FEWEST_CONTENDERS = 2.0, 3


@dataclass(frozen=True)
class RatedMove:
    move: str
    win_probability: float
    win_probability_ci: Interval
    expected_score: float
    """The payoff of the seat itself."""
    expected_score_ci: Interval
    exact: bool
    """Whether the win or the loss is proved."""
    search_estimate: float
    """The win probability that the search found, before any proof replaced it."""
    worlds: int
    """How many sampled worlds the move was tried in."""


@dataclass(frozen=True)
class Analysis:
    seat: int
    moves: list[RatedMove]
    """Best first."""
    ranked_by: str
    line: list[str]
    """The expected turns from the best move on, with the seats of `line_seats`."""
    line_seats: list[int]
    position: dict[str, Any]
    """The game's own facts about the position."""
    nodes: int
    seconds: float
    interrupted: bool


def analyse(position: Position, limit: Limit, seed: int) -> Analysis:
    game = position.game
    searching = Limit(limit.nodes * (1 - _PROOF_SHARE), limit.seconds * (1 - _PROOF_SHARE), limit.stop)
    parameters = settings.FACE_UP_PARAMETERS if position.face_up else settings.PARAMETERS
    search = Search(position, parameters.values({"contention": _CONTENTION}), seed, searching)
    search.run(_FEWEST_CONTENDERS)
    seconds = searching.elapsed

    estimates = dict(zip(search.moves, search.means().tolist(), strict=True))
    proving = Limit(limit.nodes * _PROOF_SHARE, limit.seconds * _PROOF_SHARE, limit.stop)
    proofs = prove(position, sorted(estimates, key=lambda move: -estimates[move][WIN]), proving)
    seconds += proving.elapsed

    errors = search.errors()[:, SCORE].tolist()
    rated = {
        move: _rate(game.write_move(position.state, move), estimates[move], error, worlds, proofs.get(move))
        for move, error, worlds in zip(search.moves, errors, search.root.worlds.tolist(), strict=True)
    }

    by_score = search.measure == SCORE
    ranking = sorted(rated, key=lambda move: _merit(rated[move], by_score), reverse=True)
    best = ranking[0]
    line = (proofs[best].line if best in proofs else None) or search.expected_line(best)
    return Analysis(
        seat=position.seat,
        moves=[rated[move] for move in ranking],
        ranked_by="expected_score" if by_score else "win_probability",
        line=[turn.move for turn in line],
        line_seats=[turn.seat for turn in line],
        position=game.insights(position),
        nodes=searching.spent + proving.spent,
        seconds=seconds,
        interrupted=limit.stop.is_set(),
    )


def _merit(move: RatedMove, by_score: bool) -> tuple[float, ...]:
    if by_score:
        return (move.expected_score,)
    if not move.exact:
        return move.win_probability, 0, move.expected_score
    if move.win_probability:
        return 1, 1, move.expected_score, move.search_estimate
    # Among proved losses, the best is the one that an imperfect rival most often gets wrong.
    return 0, -1, move.search_estimate, move.expected_score


def _rate(
    text: str, estimate: list[float], score_error: float, worlds: int, proof: Proof | None
) -> RatedMove:
    win, score = estimate[WIN], estimate[SCORE]
    win_ci, score_ci = wilson(win, worlds), around(score, score_error)
    if proof is not None:
        win = float(proof.wins)
        win_ci = win, win
        if proof.score is not None:
            score, score_ci = proof.score, around(proof.score, proof.score_error)
    return RatedMove(text, win, win_ci, score, score_ci, proof is not None, estimate[WIN], worlds)
