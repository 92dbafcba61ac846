"""The tunable numbers of the search."""

import functools

from paiju.games.game import Game
from paiju.heuristics.parameters import ParameterList
from paiju.heuristics.policies import Profile, profile_of

PARAMETERS = ParameterList()
_add = PARAMETERS.add

NODES = _add("nodes", 600_000, 1_000, 1_000_000_000, "Work for each move: moves applied, by the solver too.")
CONTENTION = _add("contention", 1.0, 0, 10, "A move is searched while within this many errors of the best.")
RULE_BONUS = _add(
    "rule_bonus", 1.0, 0, 10, "Another move must beat the choice of `rule` by this many errors."
)
SCORE_WEIGHT = _add("score_weight", 0.0, 0, 10, "How much a unit of score counts beside a win.")
EXPAND_AFTER = _add("expand_after", 100, 1, 1_000_000, "Visits before a decision gets its own tree node.")
EXPLORATION = _add("exploration", 0.5, 0, 10, "How readily a tree node tries other moves.")
RULE_PRIOR = _add("rule_prior", 0.9, 0, 1, "The share of a node's prior that goes to the choice of `rule`.")
NOISE = _add("noise", 0.0, 0, 1, "The share of random moves in the playouts.")
SOLVER_CARDS = _add("solver_cards", 16, 0, 200, "Worlds with this many cards or fewer go to the solver.")
SOLVER_NODES = _add("solver_nodes", 500, 1, 5_000, "The solver's budget for one move in one world.")
SOLVER_TRUST = _add("solver_trust", 0.5, 0, 1, "The weight of a solved result against that of the playout.")

BUDGETS = ("nodes", "solver_nodes")

# With one world, `rule` would repeat one playout for ever. Noise varies it, and the tree can grow at once.
_FACE_UP = {"noise": 0.2, "expand_after": 4, "rule_prior": 0.5, "solver_cards": 30, "solver_nodes": 200}


def parameters_for(game: Game, face_up: bool) -> ParameterList:
    return _with_defaults(profile_of(game), face_up)


@functools.cache
def _with_defaults(profile: Profile, face_up: bool) -> ParameterList:
    parameters = PARAMETERS.with_defaults(**profile.search_defaults)
    return parameters.with_defaults(**_FACE_UP) if face_up else parameters
