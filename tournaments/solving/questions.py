"""One position of a file as a task for any thread or worker, and its answer."""

from dataclasses import dataclass
from threading import Event
from typing import Any, NamedTuple

from paiju.games.errors import InputError
from paiju.games.game import Position
from paiju.games.runtime.limit import Limit
from paiju.solver import solver


@dataclass(frozen=True)
class SolvedPosition:
    """Its fields from `seat` on are those of a `Solution`."""

    number: int
    """In the file, from 1."""
    name: str
    game: str
    expected: bool | None
    """What the file says of `wins`, if anything."""
    faced: str
    """The play, the lead or the tile that the seat to act must answer."""
    seat: int
    wins: bool | None
    exact: bool
    winning_moves: list[str]
    undecided_moves: list[str]
    score: int | None
    points: int | None
    line: list[str]
    line_seats: list[int]
    position: dict[str, Any]
    nodes: int


class Budget(NamedTuple):
    nodes: float
    seconds: float
    table_mb: int


@dataclass(frozen=True)
class Question:
    key: str
    """Questions with the same key differ only in their budgets and in where they stand."""
    budget: Budget
    position: Position
    verdict_only: bool
    place: str
    """Where it is in the file, for a message."""
    name: str
    expected: bool | None


@dataclass(frozen=True)
class Answer:
    found: dict[str, Any]
    """The fields of a `SolvedPosition` from `faced` on."""
    ran_out: bool
    """Whether a larger budget might prove more."""
    refusal: str = ""
    """Why the solver could not take the position on."""


_NOTHING_PROVED: dict[str, Any] = {
    "wins": None,
    "exact": False,
    "winning_moves": [],
    "undecided_moves": [],
    "score": None,
    "points": None,
    "line": [],
    "line_seats": [],
    "nodes": 0,
}


def answer(question: Question, stop: Event) -> Answer | None:
    """None if it was stopped. Each position gets a table of its own, so no answer depends on another."""
    if stop.is_set():
        return None
    position, budget = question.position, question.budget
    game, state, limit = position.game, position.state, Limit(budget.nodes, budget.seconds, stop)
    facts = {
        "faced": game.insights.hand_and_play(game.observe(state, position.seat))[1],
        "seat": position.seat,
        "position": game.notation.write_state(state),
    }
    try:
        solution = solver.solve(position, limit, question.verdict_only, budget.table_mb)
    except InputError as error:
        return Answer(facts | _NOTHING_PROVED, False, error.message)
    found = facts | {name: getattr(solution, name) for name in _NOTHING_PROVED}
    return None if stop.is_set() else Answer(found, limit.reached)


def solved_position(number: int, question: Question, given: Answer) -> SolvedPosition:
    return SolvedPosition(
        number, question.name, question.position.game.spec.name, question.expected, **given.found
    )
