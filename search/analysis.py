"""A position's moves, ranked: the search's estimates, replaced by proofs where there are any."""

from dataclasses import dataclass
from typing import Any

from paiju.games.errors import IllegalMoveError
from paiju.games.game import Position
from paiju.games.kernel import Move
from paiju.games.limit import Limit
from paiju.search import settings
from paiju.search.intervals import Interval, around, wilson
from paiju.search.mcts import Search, candidates
from paiju.search.proofs import Proof, prove
from paiju.search.simulation import POINTS, SCORE, WIN
from paiju.solver.hooks import points_of_value

_SEARCHES_IN_PLAY = 5
"""By default an analysis does the work of this many moves of `mcts`."""
_PROOF_SHARE = 0.3
_FEW_MOVES = 30
"""Up to this many legal moves are all rated, and not just the candidates."""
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
    expected_points: float | None
    """The game's own count, if it has one: in Shengji, the attackers' final points."""
    expected_points_ci: Interval | None
    exact: bool
    """Whether the win or the loss is proved."""
    chances: dict[str, float]
    """The probabilities of the game's own events, such as `throw_stands`."""
    search_estimate: float
    """The win probability that the search found, before any proof replaced it."""
    worlds: int
    """How many sampled worlds the move was tried in."""


@dataclass(frozen=True)
class Ruling:
    """The referee's word on a move that was asked about."""

    move: str
    legal: bool
    reason: str | None
    """The code of the rule that it breaks."""
    message: str | None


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
    nodes: int
    seconds: float
    interrupted: bool


def default_nodes(position: Position) -> int:
    in_play = settings.parameters_for(position.game, position.face_up).defaults[settings.NODES]
    return _SEARCHES_IN_PLAY * int(in_play)


def analyse(position: Position, limit: Limit, seed: int, play: object = None) -> Analysis:
    game = position.game
    ruling, asked = _judge(position, play)
    searching = Limit(limit.nodes * (1 - _PROOF_SHARE), limit.seconds * (1 - _PROOF_SHARE), limit.stop)
    values = settings.parameters_for(game, position.face_up).values({"contention": _CONTENTION})
    search = Search(position, values, seed, searching, _moves_to_rate(position, asked), asked)
    search.run(_FEWEST_CONTENDERS)
    chances = game.chances(position, search.moves)
    seconds = searching.elapsed

    wins = dict(zip(search.moves, search.means()[:, WIN].tolist(), strict=True))
    proving = Limit(limit.nodes * _PROOF_SHARE, limit.seconds * _PROOF_SHARE, limit.stop)
    proofs = prove(position, sorted(wins, key=lambda move: -wins[move]), proving)
    seconds += proving.elapsed

    rated = {
        move: _rate(search, index, proofs.get(move), chances.get(move, {}))
        for index, move in enumerate(search.moves)
    }
    by_score = search.measure == SCORE
    sign = _sign_of_points(position)
    ranking = sorted(
        rated,
        key=lambda move: (*_merit(rated[move], by_score), sign * (rated[move].expected_points or 0)),
        reverse=True,
    )
    best = ranking[0]
    line = (proofs[best].line if best in proofs else None) or search.expected_line(best)
    return Analysis(
        seat=position.seat,
        moves=[rated[move] for move in ranking],
        ranked_by="expected_score" if by_score else "win_probability",
        points=game.spec.points,
        play=ruling,
        line=[turn.move for turn in line],
        line_seats=[turn.seat for turn in line],
        position=game.insights(position),
        nodes=searching.spent + proving.spent,
        seconds=seconds,
        interrupted=limit.stop.is_set(),
    )


def _moves_to_rate(position: Position, asked: list[Move]) -> list[Move]:
    legal = position.game.moves(position.state)
    return list(dict.fromkeys([*candidates(position), *(legal if len(legal) <= _FEW_MOVES else ()), *asked]))


def _judge(position: Position, play: object) -> tuple[Ruling | None, list[Move]]:
    if play is None:
        return None, []
    try:
        move = position.game.read_move(position.state, play)
    except IllegalMoveError as error:
        text = " ".join(map(str, play)) if isinstance(play, list | tuple) else str(play)
        return Ruling(text, False, error.code, str(error)), []
    return Ruling(position.game.write_move(position.state, move), True, None, None), [move]


def _sign_of_points(position: Position) -> int:
    """Above zero if the seat to act wants the game's points high."""
    rules = position.game.rules
    for_side_zero = points_of_value(rules, 1) - points_of_value(rules, 0)
    return for_side_zero if position.game.side(position.state, position.seat) == 0 else -for_side_zero


def _merit(move: RatedMove, by_score: bool) -> tuple[float, ...]:
    if by_score:
        return (move.expected_score,)
    if not move.exact:
        return move.win_probability, 0, move.expected_score
    if move.win_probability:
        return 1, 1, move.expected_score, move.search_estimate
    # Among proved losses, the best is the one that an imperfect rival most often gets wrong.
    return 0, -1, move.search_estimate, move.expected_score


def _rate(search: Search, index: int, proof: Proof | None, chances: dict[str, float]) -> RatedMove:
    position, move, worlds = search.position, search.moves[index], int(search.root.worlds[index])
    means, errors = search.means()[index].tolist(), search.errors()[index].tolist()
    win, win_ci = means[WIN], wilson(means[WIN], worlds)
    score, points = (means[SCORE], errors[SCORE]), (means[POINTS], errors[POINTS])
    if proof is not None:
        win = float(proof.wins)
        win_ci, score, points = (win, win), proof.score or score, proof.points or points
    has_points = position.game.spec.points is not None
    return RatedMove(
        move=position.game.write_move(position.state, move),
        win_probability=win,
        win_probability_ci=win_ci,
        expected_score=score[0],
        expected_score_ci=around(*score),
        expected_points=points[0] if has_points else None,
        expected_points_ci=around(*points) if has_points else None,
        exact=proof is not None,
        chances=chances,
        search_estimate=means[WIN],
        worlds=worlds,
    )
