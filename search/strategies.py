"""The built-in strategies, and how a user names one."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from threading import Event
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.errors import InputError, quote
from paiju.games.game import Game, Position
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import compiled, entry_point
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import Stream, new_stream, next_word
from paiju.games.text.files import (
    PathLike,
    check_format,
    format_marks,
    is_file_name,
    known_keys,
    read_object,
    user_path,
    write_object,
)
from paiju.games.text.messages import _, term
from paiju.games.text.values import normalise_name, read_assignments, read_fields, read_name, tidy
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.features import list_choices
from paiju.heuristics.learned.weights import Weights, load_weights, shipped_path
from paiju.heuristics.parameters import ParameterList, Values, untranslated
from paiju.heuristics.policies import baseline_move, profile_of, rule_move, tuned_parameters
from paiju.search import settings
from paiju.search.decision import decide
from paiju.search.levels import WEAK_LEVELS, Slips, misjudged
from paiju.search.mcts import Method, Search

FILE_FORMAT = "paiju-parameters"
FILE_VERSION = 1
REVISION = 2
"""Of `net` and `best`. Raise it in a release in which they, or the shipped weights, play otherwise."""

# Any comma but one that groups thousands.
_BETWEEN_PARAMETERS = re.compile(r",(?!\d{3}\b)")
WEIGHTS = "weights"
IN_PROCESS = "python"
"""In a file, the name of a policy that was a Python object starts with this."""
_FILE_KEYS = (
    "game",
    "strategy",
    "parameters",
    "folder",
    WEIGHTS,
    "weights_fingerprint",
    "fingerprint",
    "revision",
    "tuning",
)
# The path ends where the next parameter begins.
_WEIGHTS_PART = re.compile(rf"\b{WEIGHTS}\s*[=＝](.+?)(?=[,，][\w\s-]+[=＝]|[,，]?\s*$)", re.IGNORECASE)
_STOPPED = Event()
_STOPPED.set()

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
    """Parameters that are tuned only when named."""
    searches: bool = False
    learned: bool = False
    slips: Slips | None = None

    @property
    def is_net(self) -> bool:
        return self.learned and not (self.searches or self.slips)


def _net(game: Game) -> Design:
    help, parameters = _("The learned evaluator, with no search."), settings.net_parameters(game)
    return Design("net", help, OUTSIDE, parameters, budgets=settings.BUDGETS, learned=True)


def _levels(net: Design, best: Design) -> Iterator[Design]:
    helps = (
        _("A beginner, who often misjudges and mostly follows habit."),
        _("A casual player, who takes the second or third best move fairly often."),
        _("A good player, who errs where moves are close."),
        _("A strong player: the same as net."),
        _("The strongest level: the same as best."),
    )
    graded = (*(replace(net, slips=slips) for slips in WEAK_LEVELS), net, best)
    for number, (design, help) in enumerate(zip(graded, helps, strict=True), 1):
        yield replace(design, name=f"level{number}", help=help)


def designs(game: Game) -> dict[str, Design]:
    profile, tuned = profile_of(game), tuned_parameters(game)
    searching = partial(Design, policy=OUTSIDE, budgets=settings.BUDGETS, searches=True)
    unguided = settings.unguided_parameters(game, face_up=False)
    listed = [Design("random", _("Any legal move, uniformly."), RANDOM, ParameterList())]
    for policy, baseline in enumerate(profile.baselines, FIRST_BASELINE):
        listed.append(Design(baseline.name, baseline.help, policy, baseline.parameters))
    listed.append(Design("rule", _("Rules of thumb, with no search."), RULE, profile.rule_parameters))
    if tuned:
        listed.append(Design("tuned", _("The same rules, with the values that tuning found."), RULE, tuned))
    listed += [
        searching(
            "mcts", _("Monte-Carlo tree search over the worlds that fit its view."), parameters=unguided
        ),
        searching(
            "oracle",
            _("The same search with all cards face up: a yardstick."),
            parameters=settings.unguided_parameters(game, face_up=True),
            sees_hidden_cards=True,
        ),
    ]
    if shipped_path(game):
        help = _("The strongest: the search, with the evaluator and inference.")
        best = searching("best", help, parameters=settings.guided_parameters(game), learned=True)
        listed += [_net(game), best, *_levels(_net(game), best)]
    else:
        listed.append(
            searching("best", _("The strongest fair strategy, which is mcts."), parameters=unguided)
        )
    return {design.name: design for design in listed}


@entry_point
def _next_word(stream: Stream) -> int:
    return next_word(stream)


@compiled
def compiled_move(
    rules: AnyRules,
    state: State,
    seat: int,
    policy: int,
    values: Values,
    stream: Stream,
    view: State,
    scratch: MoveList,
) -> Move:
    """The move of a policy that is not OUTSIDE. `view` is room for the seat's view."""
    if policy == RANDOM:
        # The legal moves hang on nothing hidden, so this needs no view.
        return kernel.random_move(rules, state, stream, scratch)
    kernel.observe(rules, state, seat, view)
    if policy == RULE:
        return rule_move(rules, view, values, scratch)
    return baseline_move(rules, view, policy - FIRST_BASELINE, values, scratch)


@dataclass(frozen=True)
class WeightsFile:
    path: Path | None
    """None for the weights in the package."""
    fingerprint: str


def _weights_at(game: Game, path: Path | None) -> Weights:
    found = path or shipped_path(game)
    assert found is not None
    return load_weights(game, found)


@dataclass(frozen=True)
class Strategy:
    label: str
    design: Design
    parameters: Mapping[str, float]
    """The value of every parameter."""
    weights: WeightsFile | None = field(default=None, kw_only=True)

    @cached_property
    def values(self) -> Values:
        return self.design.parameters.values(self.parameters)

    def with_parameters(self, changes: object) -> Self:
        known = list(map(untranslated, self.parameters))
        named = read_fields(_("parameter of {strategy}", strategy=self.design.name), changes, known)
        return replace(self, parameters=self.design.parameters.read({**self.parameters, **named}))

    def choose(
        self, position: Position, stream: Stream, stop: Event | None = None, seconds: float = math.inf
    ) -> Move:
        """The move for the seat to act. Hidden cards are taken out here, before any policy runs."""
        if not self.design.sees_hidden_cards:
            position = position.hidden()
        elif not position.face_up:
            raise InputError(
                _(
                    "{strategy} needs all cards face up: give hands, or choose another strategy.",
                    strategy=self.label,
                )
            )
        game, view = position.game, position.state
        policy, scratch = self.design.policy, kernel.new_move_list(game.max_moves)
        if policy == RANDOM:
            return kernel.random_move(game.rules, view, stream, scratch)
        if policy == RULE:
            return rule_move(game.rules, view, self.values, scratch)
        if policy != OUTSIDE:
            return baseline_move(game.rules, view, policy - FIRST_BASELINE, self.values, scratch)
        if not self.design.searches:
            return self._choose_unsearched(position, stream, scratch)
        if list_choices(game.rules, view, scratch) == 1:
            return kernel.as_moves(scratch[:1])[0]
        limit = Limit(self.values[settings.NODES], seconds, stop)
        search = Search(position, self.method(game), _next_word(stream), limit)
        if self.design.learned:
            return decide(search)
        search.run()
        return search.best_move()

    def _choose_unsearched(self, position: Position, stream: Stream, scratch: MoveList) -> Move:
        game, evaluator = position.game, self.method(position.game).evaluator
        assert evaluator is not None
        advice = advise(position, evaluator, int(self.values[settings.NET_OBJECTIVE]))
        if self.design.slips is None:
            return advice.moves[0]
        habit = rule_move(game.rules, position.state, profile_of(game).rule_parameters.defaults, scratch)
        return misjudged(advice, habit, self.design.slips, _next_word(stream))

    def method(self, game: Game) -> Method:
        if self.weights is None:
            return Method(self.values)
        weights = _weights_at(game, self.weights.path)
        if weights.fingerprint != self.weights.fingerprint:
            raise InputError(
                _(
                    "the weights of {strategy} have changed. Use a copy that nothing writes to.",
                    strategy=self.label,
                )
            )
        return Method(self.values, weights.evaluator)

    def warm_up(self, position: Position) -> None:
        """Compile the search, which `choose` would pass by where there is just one move."""
        self.choose(position, new_stream(0), _STOPPED)
        if self.design.searches:
            seen = position if self.design.sees_hidden_cards else position.hidden()
            Search(seen, self.method(position.game), 0, Limit(1)).warm_up()

    def describe(self) -> dict[str, Any]:
        """All that decides its moves."""
        learned = (
            {"weights_fingerprint": self.weights.fingerprint, "revision": REVISION} if self.weights else {}
        )
        return {"strategy": self.design.name, "parameters": dict(self.parameters), **learned}

    def save(self, game: Game, path: Path, notes: Mapping[str, Any]) -> None:
        header = {**format_marks(FILE_FORMAT, FILE_VERSION), "game": game.spec.name}
        own = {WEIGHTS: str(self.weights.path)} if self.weights and self.weights.path else {}
        write_object(path, {**header, **self.describe(), **own, **notes})


def policies_of(players: Sequence[Strategy]) -> NDArray[np.int64]:
    return np.array([player.design.policy for player in players], np.int64)


def values_of(players: Sequence[Strategy]) -> NDArray[np.float64]:
    """A row of parameters for each."""
    values = np.zeros((len(players), max(len(player.values) for player in players)))
    for row, player in zip(values, players, strict=True):
        row[: len(player.values)] = player.values
    return values


OtherStrategies = Callable[[str, Path], Strategy | None]
"""Reads a text that names no built-in strategy, with its paths starting from a folder; or returns None."""


def read_strategy(
    game: Game, spec: PathLike, folder: Path = Path(), others: OtherStrategies = lambda *_given: None
) -> Strategy:
    """A strategy from `NAME`, `NAME:key=value,…`, the path of a parameter file, or what `others` reads."""
    label = str(spec).strip()
    name, _colon, assignments = tidy(label).partition(":")
    if name.strip().lower() not in designs(game):
        if name.lower().endswith(".json") and assignments:
            raise InputError(
                _(
                    "a parameter file takes no {assignments}; edit the values in {path}.",
                    assignments=quote(assignments),
                    path=name,
                )
            )
        if other := others(label, folder):
            return other
        if is_file_name(label):
            return replace(_read_file(game, folder / user_path(label), others), label=label)
    typed = label.partition(":")[2] or assignments
    changes, paths = read_changes(_WEIGHTS_PART.sub("", typed)), _WEIGHTS_PART.findall(typed)
    if len(paths) > 1:
        raise InputError(_("{parameter} is given twice; keep one.", parameter=WEIGHTS))
    weights = folder / user_path(paths[0].strip()) if paths else None
    return _built_in(game, label, name, weights).with_parameters(changes)


def learned_strategy(game: Game, weights: Path) -> Strategy:
    """`net` with these weights, which serves a game that ships none too."""
    return _with_weights(game, "net", _net(game), weights)


def read_changes(text: str) -> dict[str, str]:
    items = _BETWEEN_PARAMETERS.split(tidy(text))
    return read_assignments("parameter", [item for item in items if item.strip()])


def _built_in(game: Game, label: str, name: object, weights: Path | None) -> Strategy:
    known = designs(game)
    design = known[read_name("strategy", name, list(map(untranslated, known)))]
    return _with_weights(game, label, design, weights)


def _with_weights(game: Game, label: str, design: Design, weights: Path | None) -> Strategy:
    if weights and not design.learned:
        raise InputError(_("{strategy} uses no weights. Give them to net or best.", strategy=design.name))
    path = weights and weights.absolute()
    file = WeightsFile(path, _weights_at(game, path).fingerprint) if design.learned else None
    return Strategy(label, design, design.parameters.read({}), weights=file)


def _read_file(game: Game, path: Path, others: OtherStrategies) -> Strategy:
    content = read_object(path)
    try:
        check_format(
            {normalise_name(key): value for key, value in content.items()}, FILE_FORMAT, FILE_VERSION
        )
        content = known_keys(content, _FILE_KEYS)
        if normalise_name(content.get("game")) != normalise_name(game.spec.name):
            raise InputError(
                _(
                    "it is for the game {other}, not for {game}.",
                    other=quote(content.get("game")),
                    game=term(game.spec.name),
                )
            )
        name = str(content.get("strategy"))
        if name.startswith(f"{IN_PROCESS}:"):
            raise InputError(_("its values are for a Python object. Set them as that object's attributes."))
        weights = path.parent / str(content[WEIGHTS]) if content.get(WEIGHTS) else None
        strategy = others(name, path.parent / str(content.get("folder", "")))
        strategy = strategy or _built_in(game, name, name, weights)
        return strategy.with_parameters(content.get("parameters", {}))
    except InputError as error:
        raise error.at(str(path)) from None
