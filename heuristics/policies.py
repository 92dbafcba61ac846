"""What play and search ask of a game's rules of thumb. A family has these in `paiju.heuristics.<family>`."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.runtime.compiler.routines import family_module
from paiju.games.runtime.jit import game_function, optional_game_function
from paiju.games.runtime.rng import Stream
from paiju.games.text.files import read_object
from paiju.heuristics.learned.features import NO_FEATURES, FeatureSet
from paiju.heuristics.parameters import ParameterList, Values


@dataclass(frozen=True)
class Baseline:
    """A simple strategy of one game, for others to be measured against."""

    name: str
    help: str
    parameters: ParameterList


@dataclass(frozen=True, eq=False)
class Profile:
    """What Python needs to know of a game's compiled policies. A family has `PROFILES`, by game."""

    rule_parameters: ParameterList
    feature_set: FeatureSet = NO_FEATURES
    baselines: Sequence[Baseline] = ()
    search_defaults: Mapping[str, float] = field(default_factory=dict)
    """Where the search's own defaults do not suit the game."""
    guided_defaults: Mapping[str, float] = field(default_factory=dict)
    """The same for the search with the evaluator."""
    line_share: float = 0.0
    """An expected line ends at a reply that is made in a smaller share of the worlds."""
    parent: str | None = None
    """A game with the same features, whose weights load for this one too."""


def profile_of(game: Game) -> Profile:
    profile: Profile = family_module("heuristics", type(game.rules)).PROFILES[game.spec.name]
    return profile


def tuned_parameters(game: Game) -> ParameterList | None:
    """Those of `rule`, with the values of the game's parameter file under `tuned/`, if it has one."""
    return _read_tuned(profile_of(game), game.spec.name)


@functools.cache
def _read_tuned(profile: Profile, name: str) -> ParameterList | None:
    path = Path(__file__).with_name("tuned") / f"{name}.json"
    return profile.rule_parameters.with_defaults(**read_object(path)["parameters"]) if path.exists() else None


@game_function
def rule_move(rules: AnyRules, view: State, values: Values, scratch: MoveList) -> Move:
    """The legal move that the game's rules of thumb choose."""
    raise NotImplementedError


@optional_game_function
def baseline_move(rules: AnyRules, view: State, number: int, values: Values, scratch: MoveList) -> Move:
    """The legal move of one of the profile's baselines. Without baselines it is never called."""
    return 0, 0


@optional_game_function
def list_candidates(rules: AnyRules, view: State, values: Values, moves: MoveList) -> int:
    """Like `kernel.list_moves`, for the moves worth a search. The choice of `rule` is among them."""
    return kernel.list_moves(rules, view, moves)


@optional_game_function
def sample_likely(
    rules: AnyRules, view: State, values: Values, stream: Stream, scratch: MoveList, world: State
) -> int:
    """Like `kernel.sample`, with hidden hands such as play would have left. Returns the nodes spent."""
    kernel.sample(rules, view, stream, world)
    return 0


@optional_game_function
def strength_spent(rules: AnyRules, view: State, move: Move) -> float:
    """From 0 to 1, how high the cards are that a move gives up. Between equal moves, the lower is natural."""
    return 0.0


@optional_game_function
def effect_of(rules: AnyRules, view: State, move: Move) -> int:
    """A number shared by the moves that do the same but for the `strength_spent`; or 0 for a move apart."""
    return 0


@optional_game_function
def raises_stake(rules: AnyRules, view: State, move: Move) -> bool:
    """Whether a play multiplies what is won or lost."""
    return False
