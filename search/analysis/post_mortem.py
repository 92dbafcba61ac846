"""A finished game with all cards face up: what perfect play gave before and after each move.

This is hindsight, and so no judgement on a player. That is in `review.py`.
"""

from dataclasses import dataclass, field
from itertools import takewhile

from paiju.games import kernel
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Trail
from paiju.games.runtime.limit import Limit
from paiju.solver import hooks
from paiju.solver.hooks import WIN
from paiju.solver.solver import Solver

HANDS_UNKNOWN, UNFINISHED, LUCK = "hands_unknown", "unfinished", "luck"
DECISIONS_OF_WORK = 4
"""The default budget, in those of a review's decisions."""

_VERDICT_SHARE = 0.75


@dataclass(frozen=True)
class SolvedMove:
    """Values are those of the seat that moved. All are proved, and what is not proved is None."""

    turn: int
    """How many moves came before it, bids included."""
    seat: int
    hand: str
    move: str
    wins_before: bool
    wins_after: bool
    score_before: int | None
    score_after: int | None
    points_before: int | None
    points_after: int | None
    """The game's own count, if it has one: in Shengji, the attackers' final points."""
    better_move: str | None
    """One that keeps what this move gave up."""


@dataclass(frozen=True)
class PostMortem:
    moves: list[SolvedMove] = field(default_factory=list)
    """Those from `solved_from` on. Turns with only one legal move are left out."""
    thrown_away: int | None = None
    """The last turn at which a seat that did not win gave up a forced win."""
    play_from: int | None = None
    """The first turn to which the solver applies, after any bidding or burying."""
    solved_from: int | None = None
    """The earliest turn with a verdict. The budget ran out there, unless it is `play_from`."""
    scored_from: int | None = None
    """The same for the scores."""
    missing: str | None = None
    """Why the game has no post-mortem: hands_unknown, unfinished or luck."""
    nodes: int = 0
    seconds: float = 0.0
    interrupted: bool = False


@dataclass
class _Step:
    """A move, with the sides as its seat has them. Values are for side 0."""

    turn: int
    seat: int
    is_side_zero: bool
    is_choice: bool
    before: State
    move: Move
    after: State
    wins: tuple[bool, bool] = False, False
    """Whether the seat wins, before the move and after it."""
    values: tuple[int, int] | None = None
    better: Move | None = None

    @property
    def throws(self) -> bool:
        return self.wins == (True, False)


def post_mortem(game: Game, trail: Trail, limit: Limit) -> PostMortem:
    """Backwards from the end, since each position's proof is in the table when the one before needs it."""
    if not trail or game.to_act(end := game.after(*trail[-1])) != NOBODY:
        return PostMortem(missing=UNFINISHED)
    if not (steps := _solvable_steps(game, trail)):
        return PostMortem(missing=LUCK)
    examiner = _Examiner(Position(game, steps[-1].before, True), limit)
    solved = examiner.examine(steps)
    thrown = (step for step in solved if step.throws and not kernel.has_won(game.rules, end, step.seat))
    return PostMortem(
        moves=[_written(game, step) for step in reversed(solved) if step.is_choice],
        thrown_away=next((step.turn for step in thrown), None),
        play_from=steps[-1].turn,
        solved_from=min((step.turn for step in solved), default=len(trail)),
        scored_from=min((step.turn for step in solved if step.values), default=len(trail)),
        nodes=limit.spent,
        seconds=limit.elapsed,
        interrupted=limit.stop.is_set(),
    )


def _solvable_steps(game: Game, trail: Trail) -> list[_Step]:
    """The last comes first."""
    steps = []
    for turn, (state, move) in reversed(list(enumerate(trail))):
        if not hooks.cards_to_solve(game.rules, state):
            break
        before, seat = hooks.with_two_sides(Position(game, state, True)).state, game.to_act(state)
        is_side_zero, is_choice = game.side(before, seat) == 0, game.move_count(state) > 1
        steps.append(_Step(turn, seat, is_side_zero, is_choice, before, move, game.after(before, move)))
    return steps


class _Examiner:
    """With two fixed sides, the position after a move is the one before the next, and is solved only once."""

    def __init__(self, earliest: Position, limit: Limit) -> None:
        self._limit, self._solver = limit, Solver(earliest, limit)
        self._verdicts: dict[bytes, bool | None] = {}
        self._values: dict[bytes, int | None] = {}

    def examine(self, steps: list[_Step]) -> list[_Step]:
        """Those that got a verdict. One too hard for that would use up any budget, so a part is held back."""
        self._solver.limit = for_verdicts = self._limit.share(_VERDICT_SHARE)
        solved = list(takewhile(self._decide, steps))
        self._limit.spend(for_verdicts.spent)
        self._solver.limit = self._limit
        for step in (step for step in solved if step.throws and step.better is None):
            step.better = self._solver.best_move(step.before)
        if all(map(self._score, solved)):
            solved += takewhile(self._decide, steps[len(solved) :])
        return solved

    def _verdict(self, state: State) -> bool | None:
        if self._verdicts.get(key := state.tobytes()) is None:
            self._verdicts[key] = self._solver.reaches(state, WIN)
        return self._verdicts[key]

    def _decide(self, step: _Step) -> bool:
        if (after := self._verdict(step.after)) is None:
            return False
        if after == step.is_side_zero or not step.is_choice:
            self._verdicts[step.before.tobytes()] = after
        if (before := self._verdict(step.before)) is None:
            return False
        step.wins = before == step.is_side_zero, after == step.is_side_zero
        if step.throws:
            # At once, while the proof is still in the table.
            step.better = self._solver.best_move(step.before)
        return True

    def _value(self, state: State) -> int | None:
        if (key := state.tobytes()) not in self._values:
            self._values[key] = self._solver.value(state)
        return self._values[key]

    def _score(self, step: _Step) -> bool:
        """Most moves give nothing up, which one question shows."""
        if (after := self._value(step.after)) is None:
            return False
        if step.is_choice:
            reached = self._solver.reaches(step.before, after + step.is_side_zero)
            if reached is None:
                return False
        if not step.is_choice or reached != step.is_side_zero:
            self._values[step.before.tobytes()] = after
        if (before := self._value(step.before)) is None:
            return False
        step.values = before, after
        if before != after:
            step.better = self._solver.best_move(step.before, before) or step.better
        return True


def _scores(game: Game, step: _Step) -> list[int | None]:
    if step.values is None:
        return [None, None]
    return [hooks.payoff_of_value(game.rules, step.before, value, step.seat) for value in step.values]


def _points(game: Game, step: _Step) -> list[int | None]:
    if step.values is None or not game.spec.points:
        return [None, None]
    return [hooks.points_of_value(game.rules, value) for value in step.values]


def _written(game: Game, step: _Step) -> SolvedMove:
    scores, points, write = _scores(game, step), _points(game, step), game.notation.write_move
    return SolvedMove(
        turn=step.turn,
        seat=step.seat,
        hand=game.insights.hand_and_play(game.observe(step.before, step.seat))[0],
        move=write(step.before, step.move),
        wins_before=step.wins[0],
        wins_after=step.wins[1],
        score_before=scores[0],
        score_after=scores[1],
        points_before=points[0],
        points_after=points[1],
        better_move=None if step.better is None else write(step.before, step.better),
    )
