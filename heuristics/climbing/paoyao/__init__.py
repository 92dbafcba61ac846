"""The policy and features of Paoyao."""

from paiju.heuristics.climbing.features import general
from paiju.heuristics.climbing.paoyao import features, parameters, rule  # noqa: F401
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.policies import Blend, Profile

# `features` and `rule` are imported for the game functions that they register.

PROFILE = Profile(
    parameters.PARAMETERS,
    FeatureSet(general.LAYOUT, roles=1, tables=({},)),
    blend=Blend(evaluator=0.98, search=0.2, offset=-0.48),
)
