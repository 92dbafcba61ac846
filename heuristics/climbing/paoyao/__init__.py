"""The policy and features of Paoyao."""

from paiju.heuristics.climbing import wide_features
from paiju.heuristics.climbing.paoyao import facts, rule, thresholds  # noqa: F401
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.policies import Blend, Profile

# `facts` and `rule` are imported for the game functions that they register.

PROFILE = Profile(
    thresholds.PARAMETERS,
    FeatureSet(wide_features.LAYOUT, roles=1, tables=({},)),
    blend=Blend(evaluator=0.98, search=0.2, offset=-0.48),
)
