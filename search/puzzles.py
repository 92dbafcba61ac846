"""Open-hand puzzles with exactly one winning move, taken from the endings of games that `rule` plays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from threading import Event
from typing import Any

from paiju.games.errors import InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.games.spec import GameSpec
from paiju.games.text.messages import _, term
from paiju.search.strategies import read_strategy
from paiju.solver import hooks
from paiju.solver.solver import Solver

GRADES = {"easy": range(20, 200), "medium": range(200, 2_000), "hard": range(2_000, 20_000)}
"""By the nodes that the solver needs to prove or refute every move."""
_FIRST_GRADE = next(iter(GRADES))
_FEWEST_CHOICES, _MOST_CHOICES = 3, 60
_MOST_BRANCHES = 30
_MOST_DEALS = 1000
_TABLE_MB = 1
_MOST_OVERRUNS = 2
"""Earlier positions only get larger, so a deal is given up once so many in a row were too large."""


@dataclass(frozen=True)
class Puzzle:
    fields: dict[str, Any]
    """Those of an open-hand position."""
    seat: int
    winning_move: str
    choices: int
    """How many legal moves there are."""
    grade: str
    nodes: int


def has_puzzles(spec: GameSpec) -> bool:
    """With a wall, a deal seldom comes near enough to its end to be solved, and wins are seldom forced."""
    return not spec.has_wall


def make_puzzle(game: Game, seed: int, grade: str, stop: Event | None = None) -> Puzzle:
    """The same seed gives the same puzzle. Beyond the first grade, `rule` does not find the move."""
    if not has_puzzles(game.spec):
        raise InputError(_("{game} has no puzzles. Choose a card game.", game=term(game.spec.name)))
    stop = stop or Event()
    for deal in takewhile(lambda _deal: not stop.is_set(), range(_MOST_DEALS)):
        for state in _sharp_states(game, _states_of(game, seed, deal), GRADES[grade], stop):
            if puzzle := _as_puzzle(game, state, grade, stop):
                return puzzle
    raise InputError(
        _(
            "{count} deals of {game} had no such puzzle. Try the next, or another grade or game.",
            count=_MOST_DEALS,
            game=term(game.spec.name),
        )
    )


def _states_of(game: Game, seed: int, deal: int) -> list[State]:
    rule, stream, states = read_strategy(game, "rule"), new_stream(seed, deal, 1), [game.deal(seed, deal)]
    while game.to_act(states[-1]) != NOBODY:
        states.append(game.after(states[-1], rule.choose(Position(game, states[-1], True), stream)))
    return states[:-1]


def _sharp_states(game: Game, played: list[State], work: range, stop: Event) -> Iterator[State]:
    """Those with one winning move, from the last turn back.

    Most endings are won or lost whatever is played. Where the move does matter, it often does so again
    after a winning move and a reply, so those states are tried too.
    """
    overruns = 0
    for start in reversed(played):
        if overruns == _MOST_OVERRUNS or not hooks.cards_to_solve(game.rules, start):
            return
        pending = [start]
        # The list grows on the way.
        for state in islice(pending, _MOST_BRANCHES):
            if game.to_act(state) == NOBODY or not 1 < game.move_count(state) <= _MOST_CHOICES:
                continue
            limit = Limit(work.stop, stop=stop)
            winners = _winners(Position(game, state, True), limit)
            if state is start:
                overruns = overruns + 1 if winners is None else 0
            if winners and len(winners) < game.move_count(state) and limit.spent >= work.start:
                if len(winners) == 1:
                    yield state
                pending += _replies(game, game.after(state, winners[0]))


def _replies(game: Game, state: State) -> list[State]:
    """The state itself, and those that the next seat can make of it."""
    if game.to_act(state) == NOBODY:
        return []
    return [state, *(game.after(state, move) for move in islice(game.moves(state), _MOST_BRANCHES))]


def _winners(position: Position, limit: Limit) -> list[Move] | None:
    """None past the limit. With a new table and no evaluator, the work depends on the position alone."""
    solver, winners = Solver(position, limit, _TABLE_MB, guided=False), []
    for move in position.game.moves(position.state):
        if (wins := solver.achieves(position.state, move)) is None:
            return None
        winners += [move] if wins else []
    return winners


def _as_puzzle(game: Game, state: State, grade: str, stop: Event) -> Puzzle | None:
    """It is written, read back and proved again, since fields need not say all that a state does."""
    known, written = {field.name for field in game.spec.open_fields}, game.notation.write_state(state)
    fields = {name: value for name, value in written.items() if name in known and value is not None}
    try:
        position = game.read_open_position(fields)
    except InputError:
        return None
    limit, choices = Limit(GRADES[grade].stop, stop=stop), game.move_count(position.state)
    winners = _winners(position, limit) or []
    if len(winners) != 1 or limit.spent not in GRADES[grade] or choices < _FEWEST_CHOICES:
        return None
    is_obvious = grade != _FIRST_GRADE and winners[0] == read_strategy(game, "rule").choose(
        position, new_stream(0)
    )
    if is_obvious or game.to_act(game.after(position.state, winners[0])) == NOBODY:
        return None
    text = game.notation.write_move(position.state, winners[0])
    return Puzzle(fields, position.seat, text, choices, grade, limit.spent)
