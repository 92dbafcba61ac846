"""The built-in strategies, and how a user names one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Event
from typing import Any

from paiju.games import kernel
from paiju.games.errors import InputError, quote
from paiju.games.files import PathLike, check_format, format_marks, is_file_name, read_object, write_object
from paiju.games.game import Game, Position
from paiju.games.jit import entry_point
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.limit import Limit
from paiju.games.rng import Stream, next_word
from paiju.games.values import read_assignments, read_fields, read_name, tidy
from paiju.heuristics.parameters import ParameterList, Values
from paiju.heuristics.policies import random_move, rule_move, rule_parameters
from paiju.search import settings
from paiju.search.mcts import Search

FILE_FORMAT = "paiju-parameters"
FILE_VERSION = 1

# Any comma but one that groups thousands.
_BETWEEN_PARAMETERS = re.compile(r",(?!\d{3}\b)")

RANDOM, RULE, OUTSIDE = range(3)
"""The policies that the game loop plays by itself, and the mark of those that Python drives."""


@dataclass(frozen=True)
class Design:
    """A strategy before its parameters are set."""

    name: str
    help: str
    policy: int
    parameters: ParameterList
    sees_hidden_cards: bool = False


def designs(game: Game) -> dict[str, Design]:
    search, face_up = settings.PARAMETERS, settings.FACE_UP_PARAMETERS
    listed = (
        Design("random", "Any legal move, uniformly.", RANDOM, ParameterList()),
        Design("rule", "Rules of thumb, with no search.", RULE, rule_parameters(game)),
        Design("mcts", "Monte-Carlo tree search over the worlds that fit its view.", OUTSIDE, search),
        Design("oracle", "The same search with all cards face up: a yardstick.", OUTSIDE, face_up, True),
        Design("best", "The strongest fair strategy, which is mcts.", OUTSIDE, search),
    )
    return {design.name: design for design in listed}


@entry_point
def _random_move(rules: AnyRules, view: State, stream: Stream, scratch: MoveList) -> Move:
    return random_move(rules, view, stream, scratch)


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

    def with_parameters(self, changes: object) -> "Strategy":
        named = read_fields(f"parameter of {self.design.name}", changes, self.parameters)
        return replace(self, parameters=self.design.parameters.read({**self.parameters, **named}))

    def choose(self, position: Position, stream: Stream, stop: Event | None = None) -> Move:
        """The move for the seat to act. Hidden cards are taken out here, before any policy runs."""
        if not self.design.sees_hidden_cards:
            position = position.hidden()
        elif not position.face_up:
            raise InputError(f"{self.label} needs all cards face up: give hands, or choose another strategy.")
        game, view = position.game, position.state
        if self.design.policy == RANDOM:
            return _random_move(game.rules, view, stream, kernel.new_move_list(game.max_moves))
        if self.design.policy == RULE:
            return rule_move(game.rules, view, self.values, kernel.new_move_list(game.max_moves))
        if len(moves := game.moves(view)) == 1:
            return moves[0]
        search = Search(
            position, self.values, _next_word(stream), Limit(self.values[settings.NODES], stop=stop)
        )
        search.run()
        return search.best_move()

    def save(self, game: Game, path: PathLike, notes: Mapping[str, Any]) -> None:
        header = {**format_marks(FILE_FORMAT, FILE_VERSION), "game": game.spec.name}
        write_object(path, {**header, "strategy": self.design.name, "parameters": self.parameters, **notes})


def read_strategy(game: Game, spec: PathLike) -> Strategy:
    """A strategy from `NAME`, `NAME:key=value,…` or the path of a parameter file."""
    label = str(spec).strip()
    name, _, assignments = tidy(label).partition(":")
    if name.lower().endswith(".json") and assignments:
        raise InputError(f"a parameter file takes no {quote(assignments)}; edit the values in {name}.")
    if name.strip().lower() not in designs(game) and is_file_name(label):
        return _read_file(game, label)
    items = [item for item in _BETWEEN_PARAMETERS.split(assignments) if item.strip()]
    return _build(game, label, name, read_assignments("parameter", items))


def _build(game: Game, label: str, name: object, changes: object) -> Strategy:
    known = designs(game)
    design = known[read_name("strategy", name, known)]
    return Strategy(label, design, design.parameters.read({})).with_parameters(changes)


def _read_file(game: Game, path: str) -> Strategy:
    content = read_object(path)
    try:
        check_format(content, FILE_FORMAT, FILE_VERSION)
        if tidy(str(content.get("game"))).lower() != game.spec.name:
            raise InputError(f"it is for the game {quote(content.get('game'))}, not for {game.spec.name}.")
        return _build(game, path, content.get("strategy"), content.get("parameters", {}))
    except InputError as error:
        raise error.at(path) from None
