"""The public way to solve a file of positions."""

import hashlib
import json
from collections.abc import Mapping
from threading import Event
from typing import Any

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.record import Record
from paiju.games.text.files import PathLike, read_path
from paiju.games.text.values import read_jobs, read_switch
from paiju.logs.position_lists import Listed, at_first_play, listed_positions
from paiju.queries import Options, read_limit, read_puzzle, read_table_mb
from paiju.solver.solver import DEFAULT_NODES, DEFAULT_TABLE_MB
from paiju.tournaments.event import Progress
from paiju.tournaments.solving.questions import Budget, Question
from paiju.tournaments.solving.running import SolvedFile, solve_all

_KEY_DIGITS = 32


def solve_file(
    file: PathLike,
    *,
    game: str | None = None,
    options: Options = None,
    verdict_only: bool | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    table_mb: int | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
    **position: Any,
) -> SolvedFile:
    """Solve every puzzle, position or deal of a file or a folder, each with a budget of its own.

    `game` is for a file that names none. The arguments of `solve` hold for every position, over what the
    file says. `out` is a CSV file to write, or a folder from which the same call goes on.
    """
    path, threads, stop = read_path("file", file), read_jobs(jobs), stop or Event()
    target = None if out is None else read_path("out", out)
    effort = {"verdict_only": verdict_only, "nodes": nodes, "seconds": seconds, "table_mb": table_mb}
    given = {name: value for name, value in (position | effort).items() if value is not None}
    # Before the file, so that a bad argument is not blamed on its first row.
    _take_effort(dict(given))
    questions = [_question(listed, given) for listed in listed_positions(path, game, options)]
    address = None if cluster is None else str(cluster).strip()
    return solve_all(questions, target, threads, address, progress or (lambda _done, _total: None), stop)


def _take_effort(request: dict[str, Any]) -> tuple[Budget, bool]:
    limit = read_limit(request.pop("nodes", None), request.pop("seconds", None), None, DEFAULT_NODES)
    budget = Budget(limit.nodes, limit.seconds, read_table_mb(request.pop("table_mb", DEFAULT_TABLE_MB)))
    # Each position gets one job, whatever its own file asks for.
    request.pop("jobs", None)
    return budget, read_switch("verdict_only", request.pop("verdict_only", False))


def _question(listed: Listed, given: Mapping[str, Any]) -> Question:
    fields = {**listed.request, **given}
    try:
        budget, verdict_only = _take_effort(fields)
        source = at_first_play(fields.pop("game"))
        position = read_puzzle(source, fields.pop("options", None), fields)
    except InputError as error:
        raise error.at(listed.place) from None
    game = position.game
    return Question(
        key=_digest([game.spec.name, _changed_options(game), _cards_and_moves(source), fields, verdict_only]),
        budget=budget,
        position=position,
        verdict_only=verdict_only,
        place=listed.place,
        name=listed.name,
        expected=listed.expected,
    )


def _changed_options(game: Game) -> dict[str, Any]:
    """Only these go into a key, so that it outlasts a release that adds an option."""
    defaults = game.spec.read_options({})
    return {name: value for name, value in game.options.items() if value != defaults[name]}


def _cards_and_moves(source: str | Record) -> list[Any]:
    if not isinstance(source, Record):
        return []
    content = source.to_dict()
    return [content.get(name) for name in ("seed", "deal", "cards", "moves")]


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:_KEY_DIGITS]
