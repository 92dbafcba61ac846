"""The policy and features of Guandan."""

from paiju.heuristics.guandan import parameters, rule, thrift  # noqa: F401
from paiju.heuristics.guandan.features import beliefs, describe, layout  # noqa: F401
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.policies import Profile

# The imports marked F401 are there for the game functions that they register.

_TABLES = ({"level": "random", "tribute": "random"}, {"level": "random"})
_TRAINING = {"batch": 128, "shard": 64, "score_games": 0.85, "score_loss": 0.5, "coaching": 12.0}
_GUIDED = {
    "nodes": 1_000_000,
    "opening_cards": 80,
    "depth": 3,
    "plain_depth": 3,
    "recall": 4,
    "solver_cards": 12,
    "doubt": 0.07,
    "temperature": 0.012,
    "oddness": 0.05,
    # The tribute is worth about a level to the winners, and costs the losers as much (results/guandan.md).
    "win_weight": 2.0,
}

PROFILES = {
    "guandan": Profile(
        parameters.PARAMETERS,
        FeatureSet(
            layout.LAYOUT, roles=1, tables=_TABLES, beliefs=beliefs.LAYOUT, training_defaults=_TRAINING
        ),
        # A move of `rule` arranges several hands, so a node without the evaluator is dear.
        search_defaults={"nodes": 80_000},
        guided_defaults=_GUIDED,
    )
}
