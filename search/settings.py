"""The tunable numbers of the search. The search that an evaluator guides has more than the unguided one."""

import functools

from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.heuristics.learned.features import OBJECTIVES
from paiju.heuristics.parameters import ParameterList, Values
from paiju.heuristics.policies import Profile, profile_of

PARAMETERS = ParameterList()
_add = PARAMETERS.add

USUAL_NODES = 600_000

NODES = _add(
    "nodes",
    USUAL_NODES,
    1_000,
    1_000_000_000,
    _("The most work for a move: moves applied, by the solver too."),
)
CONTENTION = _add(
    "contention", 1.0, 0, 10, _("A move is searched while within this many errors of the best.")
)
RULE_BONUS = _add("rule_bonus", 1.0, 0, 10, _("Another move must beat the first choice by this many errors."))
SCORE_WEIGHT = _add("score_weight", 0.0, 0, 10, _("How much a unit of score counts beside a win."))
EXPAND_AFTER = _add("expand_after", 100, 1, 1_000_000, _("Visits before a decision gets its own tree node."))
EXPLORATION = _add("exploration", 0.5, 0, 10, _("How readily a tree node tries other moves."))
RULE_PRIOR = _add("rule_prior", 0.9, 0, 1, _("The share of a node's prior that follows the rollout policy."))
NOISE = _add("noise", 0.0, 0, 1, _("The share of random moves in the playouts."))
SOLVER_CARDS = _add("solver_cards", 16, 0, 200, _("Worlds with this many cards or fewer go to the solver."))
SOLVER_NODES = _add("solver_nodes", 500, 1, 5_000, _("The solver's budget for one move in one world."))
SOLVER_TRUST = _add(
    "solver_trust", 0.5, 0, 1, _("The weight of a solved result against that of the playout.")
)
_UNGUIDED = SOLVER_TRUST + 1

_OBJECTIVE = ("objective", OBJECTIVES, _("What to play for"))
OBJECTIVE = PARAMETERS.add_choice(*_OBJECTIVE)
DOUBT = _add("doubt", 0.08, 0.001, 10, _("The usual error of the evaluator's gap between two moves."))
DEPTH = _add("depth", 2, 0, 200, _("The seat's own later decisions in a playout, before the critic ends it."))
RECALL = _add("recall", 100, 0, 200, _("How many of the others' last turns are replayed in each world."))
TEMPERATURE = _add("temperature", 0.007, 0.001, 10, _("A move rated this much lower is e times less likely."))
ODDNESS = _add("oddness", 0.01, 0.001, 1, _("The chance that a good player picks a move at random."))
PLAINNESS = _add(
    "plainness", 0.15, 0, 1, _("The chance, before any move, that a seat plays by rules of thumb.")
)
PLAIN_ODDNESS = _add(
    "plain_oddness", 0.15, 0.001, 1, _("The chance that such a seat picks a move at random.")
)
PLAIN_DEPTH = _add("plain_depth", 200, 0, 200, _("The depth of playouts with such a seat."))
LOOSENESS = _add("looseness", 0.1, 0, 1, _("The chance that any other seat has ideas of its own."))
THRIFT = _add("thrift", 0.002, 0, 1, _("The chance to win that is given up to spare the highest card."))
OPENING_CARDS = _add(
    "opening_cards", 0, 0, 200, _("If not 0, a move gets less work until only this many cards are in play.")
)
WIN_WEIGHT = _add(
    "win_weight", 0.0, 0, 100, _("When playing for the score: the payoff that a win is worth beside it.")
)

_NET_PARAMETERS = ParameterList()
NET_OBJECTIVE = _NET_PARAMETERS.add_choice(*_OBJECTIVE)

BUDGETS = ("nodes", "solver_nodes", "objective", "win_weight")
"""These buy more work or change the aim, and so are tuned only when named."""

_GUIDED = {"contention": 1.3, "rule_bonus": 0.0, "score_weight": 0.005}
# With one world, `rule` would repeat one playout for ever. Noise varies it, and the tree can grow at once.
_FACE_UP = {"noise": 0.2, "expand_after": 4, "rule_prior": 0.5, "solver_cards": 30, "solver_nodes": 200}


def unguided_parameters(game: Game, face_up: bool) -> ParameterList:
    return _unguided(profile_of(game), face_up)


def guided_parameters(game: Game) -> ParameterList:
    return _guided(profile_of(game), game.spec.objective)


def net_parameters(game: Game) -> ParameterList:
    return _net(game.spec.objective)


@functools.cache
def _unguided(profile: Profile, face_up: bool) -> ParameterList:
    return PARAMETERS.first(_UNGUIDED).with_defaults(
        **{**profile.search_defaults, **(_FACE_UP if face_up else {})}
    )


@functools.cache
def _guided(profile: Profile, objective: str) -> ParameterList:
    defaults = {**_GUIDED, "objective": OBJECTIVES.index(objective), **profile.guided_defaults}
    return PARAMETERS.with_defaults(**defaults)


@functools.cache
def _net(objective: str) -> ParameterList:
    return _NET_PARAMETERS.with_defaults(objective=OBJECTIVES.index(objective))


def completed(game: Game, values: Values) -> Values:
    """Those of either search, as compiled code reads them."""
    every = PARAMETERS.defaults.copy()
    every[OBJECTIVE] = OBJECTIVES.index(game.spec.objective)
    every[: len(values)] = values
    return every
