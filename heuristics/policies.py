"""The policies that run inside compiled code: `random`, and each game's `rule`."""

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.jit import compiled, family_module, game_function
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.rng import Stream, below
from paiju.heuristics.parameters import ParameterList, Values


@game_function
def rule_move(rules: AnyRules, view: State, values: Values, scratch: MoveList) -> Move:
    """The legal move that the game's rules of thumb choose."""
    raise NotImplementedError


@compiled
def random_move(rules: AnyRules, view: State, stream: Stream, scratch: MoveList) -> Move:
    return kernel.move_at(scratch, below(stream, kernel.list_moves(rules, view, scratch)))


def rule_parameters(game: Game) -> ParameterList:
    """The parameters that the game's `rule_move` takes."""
    parameters: ParameterList = family_module("heuristics", type(game.rules)).PARAMETERS
    return parameters
