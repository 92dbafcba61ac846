"""A user's function or object as a player, in this process."""

import copy
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from paiju.games.encoding import is_unfinished, without_mark
from paiju.games.errors import InputError
from paiju.games.game import Position
from paiju.games.kernel import Move, MoveList, as_moves
from paiju.games.text.messages import _
from paiju.games.text.values import read_jobs
from paiju.search.strategies import IN_PROCESS, OUTSIDE, Design, Strategy
from paiju.tournaments.bots import loading
from paiju.tournaments.bots.bot import read_declarations
from paiju.tournaments.bots.identity import Fingerprint
from paiju.tournaments.bots.process import ILLEGAL, BotError
from paiju.tournaments.bots.protocol import Message
from paiju.tournaments.environment.batch import Batch, Viewer, moves_of, out_of_range, read_numbers
from paiju.tournaments.environment.unrolling import one_log, unrolled

_ONE, _MANY = "choose", "choose_batch"
_POSITIONAL = inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD


@dataclass(frozen=True)
class _InProcess(Strategy):
    source: Any
    fingerprint: Fingerprint

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "policy": self.fingerprint.value}

    def bind(self, method: str) -> Callable[..., Any]:
        """What to call, with these values of the parameters."""
        source, values = self.source, dict(self.parameters)
        if not hasattr(source, method):
            return functools.partial(source, **values)
        if inspect.isclass(source):
            source = loading.instance_of(source, method, values)
        elif values:
            # Tuning seats the same object with several values at one table.
            source = copy.copy(source)
            for name, value in values.items():
                object.__setattr__(source, name, value)
        bound: Callable[..., Any] = getattr(source, method)
        return bound


class Policy(_InProcess):
    """It is asked about one position at a time, as a bot is."""


class LocalDialogue:
    """With one seat, for one game."""

    def __init__(self, policy: Policy) -> None:
        self._choose = functools.cache(lambda: policy.bind(_ONE))

    def ask(self, request: Message, seconds: float) -> object:
        return self._choose()(request["view"], request["moves"])


class BatchedPolicy(_InProcess):
    @functools.cached_property
    def _choose(self) -> Callable[[Batch], object]:
        return self.bind(_MANY)

    def choose_all(self, batch: Batch) -> tuple[MoveList, dict[int, BotError]]:
        """The moves of the games in which its choice is legal, and the errors of the others."""
        offsets, count = batch.offsets.copy(), len(batch)
        answer = self._choose(batch)
        try:
            choices = read_numbers(answer, count)
        except InputError as error:
            raise error.at(self.label) from None
        illegal, counts = out_of_range(choices, offsets), np.diff(offsets)
        errors = {
            place: BotError(
                ILLEGAL,
                _(
                    "its choice {choice} is not from 0 to {last}",
                    choice=choices[place],
                    last=counts[place] - 1,
                ),
            )
            for place in illegal.tolist()
        }
        return moves_of(batch)[np.delete(offsets[:-1] + choices, illegal)], errors

    def choose_alone(self, position: Position, deal: int) -> Move:
        """With a batch of one game, whose whole past the position must have."""
        game, past = position.game, position.past
        start = past.states[:1] if len(past.moves) else position.state[np.newaxis]
        positions, steps, _ends = unrolled(game, start, one_log(past.moves), remembers=False)
        viewer, now = Viewer(game, shows_hidden=False), len(steps.made)
        while True:
            moves, errors = self.choose_all(viewer.batch(positions, np.array([now]), np.array([deal])))
            if errors:
                raise errors[0]
            if not is_unfinished(move := as_moves(moves)[0]):
                return move
            positions.begun[now] = without_mark(move)


def is_policy(given: object) -> bool:
    return callable(given) or hasattr(given, _ONE) or hasattr(given, _MANY)


def name_of(source: object) -> str:
    return str(getattr(source, "__name__", type(source).__name__))


def read_policy(source: Any) -> Strategy:
    name, declared = name_of(source), getattr(source, "parameters", {})
    try:
        # A network has a method or a list of that name, which declares nothing.
        parameters = read_declarations(declared if isinstance(declared, Mapping) else {})
        names = [each.name for each in parameters]
        kind = BatchedPolicy if _is_batched(source, names) else Policy
        values = parameters.read({each: getattr(source, each) for each in names if hasattr(source, each)})
    except InputError as error:
        raise error.at(name) from None
    design = Design(f"{IN_PROCESS}:{name}", "", OUTSIDE, parameters)
    return kind(name, design, values, source, Fingerprint(source))


def _is_batched(source: Any, declared: list[str]) -> bool:
    if method := next((method for method in (_MANY, _ONE) if hasattr(source, method)), None):
        try:
            loading.check_maker(source, method, fix=_("Give an instance, or declare it in `parameters`."))
        except TypeError as error:
            raise InputError(error.args[0]) from None
        return method == _MANY
    wanted = []
    with suppress(ValueError):
        wanted = [
            each
            for each in inspect.signature(source).parameters.values()
            if each.kind in _POSITIONAL and each.default is each.empty and each.name not in declared
        ]
    if inspect.isclass(source) or len(wanted) not in (1, 2):
        raise InputError(
            _(
                "a policy is a function of (view, moves) or of (batch), or has a method choose or "
                "choose_batch."
            )
        )
    return len(wanted) == 1


@contextmanager
def playing(players: Iterable[Strategy]) -> Iterator[None]:
    """Around a run, in which a policy may change itself."""
    try:
        yield
    finally:
        for player in players:
            if isinstance(player, _InProcess):
                player.fingerprint.note_end_of_run()


def jobs_for(players: Iterable[Strategy], jobs: object, cluster: str | None) -> int:
    """A user's object may not be fit for threads, so it gets one unless more are asked for."""
    local = [player for player in players if isinstance(player, _InProcess)]
    if local and cluster is not None:
        raise InputError(
            _(
                "{name} lives in this process, and cannot play on a cluster. "
                "Save it in a file, and give that as file.py:Class.",
                name=local[0].design.name,
            )
        )
    return read_jobs(1 if local and jobs is None else jobs)
