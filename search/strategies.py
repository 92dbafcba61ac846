"""The built-in strategies, and how a user names one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, Self

from paiju.games import kernel
from paiju.games.errors import InputError, quote
from paiju.games.files import (
    PathLike,
    check_format,
    format_marks,
    is_file_name,
    read_object,
    user_path,
    write_object,
)
from paiju.games.game import Game, Position
from paiju.games.jit import entry_point
from paiju.games.kernel import Move
from paiju.games.limit import Limit
from paiju.games.rng import Stream, new_stream, next_word
from paiju.games.values import read_assignments, read_fields, read_name, tidy
from paiju.heuristics.parameters import ParameterList, Values
from paiju.heuristics.policies import baseline_move, profile_of, rule_move, tuned_parameters
from paiju.search import settings
from paiju.search.mcts import Search, candidates

FILE_FORMAT = "paiju-parameters"
FILE_VERSION = 1

# Any comma but one that groups thousands.
_BETWEEN_PARAMETERS = re.compile(r",(?!\d{3}\b)")

OUTSIDE, RANDOM, RULE, FIRST_BASELINE = range(4)
"""The mark of the policies that Python drives, and then those that the game loop plays by itself."""


@dataclass(frozen=True)
class Design:
    """A strategy before its parameters are set."""

    name: str
    help: str
    policy: int
    parameters: ParameterList
    sees_hidden_cards: bool = False
    budgets: tuple[str, ...] = ()
    """Parameters that only buy more work, and so are tuned only when named."""


def designs(game: Game) -> dict[str, Design]:
    profile = profile_of(game)
    search, face_up = settings.parameters_for(game, False), settings.parameters_for(game, True)
    tuned, budgets = tuned_parameters(game), settings.BUDGETS
    listed = (
        Design("random", "Any legal move, uniformly.", RANDOM, ParameterList()),
        *(
            Design(baseline.name, baseline.help, policy, baseline.parameters)
            for policy, baseline in enumerate(profile.baselines, FIRST_BASELINE)
        ),
        Design("rule", "Rules of thumb, with no search.", RULE, profile.rule_parameters),
        *(
            [Design("tuned", "The same rules, with the values that tuning found.", RULE, tuned)]
            if tuned
            else []
        ),
        Design(
            "mcts",
            "Monte-Carlo tree search over the worlds that fit its view.",
            OUTSIDE,
            search,
            False,
            budgets,
        ),
        Design(
            "oracle", "The same search with all cards face up: a yardstick.", OUTSIDE, face_up, True, budgets
        ),
        Design("best", "The strongest fair strategy, which is mcts.", OUTSIDE, search, False, budgets),
    )
    return {design.name: design for design in listed}


@entry_point
def _next_word(stream: Stream) -> int:
    return next_word(stream)


@dataclass(frozen=True)
class Strategy:
    label: str
    design: Design
    parameters: Mapping[str, float]
    """The value of every parameter."""

    @cached_property
    def values(self) -> Values:
        return self.design.parameters.values(self.parameters)

    def with_parameters(self, changes: object) -> Self:
        named = read_fields(f"parameter of {self.design.name}", changes, self.parameters)
        return replace(self, parameters=self.design.parameters.read({**self.parameters, **named}))

    def choose(self, position: Position, stream: Stream, stop: Event | None = None) -> Move:
        """The move for the seat to act. Hidden cards are taken out here, before any policy runs."""
        if not self.design.sees_hidden_cards:
            position = position.hidden()
        elif not position.face_up:
            raise InputError(f"{self.label} needs all cards face up: give hands, or choose another strategy.")
        game, view = position.game, position.state
        policy, scratch = self.design.policy, kernel.new_move_list(game.max_moves)
        if policy == RANDOM:
            return kernel.random_move(game.rules, view, stream, scratch)
        if policy == RULE:
            return rule_move(game.rules, view, self.values, scratch)
        if policy != OUTSIDE:
            return baseline_move(game.rules, view, policy - FIRST_BASELINE, self.values, scratch)
        if len(moves := candidates(position)) == 1:
            return moves[0]
        limit = Limit(self.values[settings.NODES], stop=stop)
        search = Search(position, self.values, _next_word(stream), limit, moves)
        search.run()
        return search.best_move()

    def warm_up(self, position: Position) -> None:
        """Compile the search, which `choose` would pass by where there is just one move."""
        seen = position if self.design.sees_hidden_cards else position.hidden()
        Search(seen, self.values, _next_word(new_stream(0)), Limit(1), candidates(seen)).run()

    def describe(self) -> dict[str, Any]:
        return {"strategy": self.design.name, "parameters": dict(self.parameters)}

    def save(self, game: Game, path: Path, notes: Mapping[str, Any]) -> None:
        header = {**format_marks(FILE_FORMAT, FILE_VERSION), "game": game.spec.name}
        write_object(path, {**header, **self.describe(), **notes})


OtherStrategies = Callable[[str, Path], Strategy | None]
"""Reads a text that names no built-in strategy, with its paths starting from a folder; or returns None."""


def read_strategy(
    game: Game, spec: PathLike, folder: Path = Path(), others: OtherStrategies = lambda *_: None
) -> Strategy:
    """A strategy from `NAME`, `NAME:key=value,…`, the path of a parameter file, or what `others` reads."""
    label = str(spec).strip()
    name, _, assignments = tidy(label).partition(":")
    if name.strip().lower() not in designs(game):
        if name.lower().endswith(".json") and assignments:
            raise InputError(f"a parameter file takes no {quote(assignments)}; edit the values in {name}.")
        if other := others(label, folder):
            return other
        if is_file_name(label):
            return replace(_read_file(game, folder / user_path(label), others), label=label)
    return _built_in(game, label, name).with_parameters(read_changes(assignments))


def read_changes(text: str) -> dict[str, str]:
    items = _BETWEEN_PARAMETERS.split(tidy(text))
    return read_assignments("parameter", [item for item in items if item.strip()])


def _built_in(game: Game, label: str, name: object) -> Strategy:
    known = designs(game)
    design = known[read_name("strategy", name, known)]
    return Strategy(label, design, design.parameters.read({}))


def _read_file(game: Game, path: Path, others: OtherStrategies) -> Strategy:
    content = read_object(path)
    try:
        check_format(content, FILE_FORMAT, FILE_VERSION)
        if tidy(str(content.get("game"))).lower() != game.spec.name:
            raise InputError(f"it is for the game {quote(content.get('game'))}, not for {game.spec.name}.")
        name = str(content.get("strategy"))
        strategy = others(name, path.parent / str(content.get("folder", ""))) or _built_in(game, name, name)
        return strategy.with_parameters(content.get("parameters", {}))
    except InputError as error:
        raise error.at(str(path)) from None
