"""The policies and features of Dou Dizhu."""

from paiju.heuristics.climbing.doudizhu import (
    parameters,
    rule,  # noqa: F401
)
from paiju.heuristics.climbing.doudizhu.features import classic, general
from paiju.heuristics.climbing.features.general import LAYOUT as GENERAL_LAYOUT
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.parameters import ParameterList
from paiju.heuristics.policies import Blend, Profile

# `rule` is imported for the game function that it registers.

_FIXED, _PUBLISHED = {"bidding": "none"}, {"bidding": "none", "spring": False}
_ROB_AND_DOUBLE = {"bidding": "rob", "doubling": True}
_CLASSIC = FeatureSet(classic.LAYOUT, classic.ROLES, (_PUBLISHED, {}, _PUBLISHED, _FIXED))
_NEAR_CLASSIC = FeatureSet(classic.LAYOUT, classic.ROLES, (_FIXED, {}))
_GENERAL = FeatureSet(GENERAL_LAYOUT, general.ROLES, (_FIXED, {}, _FIXED, _ROB_AND_DOUBLE))


def _profile(
    parameter_list: ParameterList,
    feature_set: FeatureSet,
    evaluator: float,
    offset: float,
    parent: str | None = None,
) -> Profile:
    return Profile(
        parameter_list, feature_set, blend=Blend(evaluator, search=0.2, offset=offset), parent=parent
    )


PROFILES = {
    "doudizhu": _profile(parameters.CLASSIC, _CLASSIC, evaluator=0.86, offset=-0.37),
    "doudizhu-happy": _profile(
        parameters.CLASSIC, _NEAR_CLASSIC, evaluator=0.88, offset=-0.38, parent="doudizhu"
    ),
    "doudizhu-erdayi": _profile(
        parameters.CLASSIC, _NEAR_CLASSIC, evaluator=0.78, offset=-0.4, parent="doudizhu"
    ),
    "doudizhu-2p": _profile(parameters.TWO_SEATS, _NEAR_CLASSIC, evaluator=0.86, offset=-0.35),
    "doudizhu-laizi": _profile(parameters.WITH_WILDS, _GENERAL, evaluator=0.8, offset=-0.23),
    "doudizhu-4p": _profile(parameters.TWO_DECKS, _GENERAL, evaluator=0.97, offset=-0.4),
    "doudizhu-short": _profile(parameters.SHORT, _GENERAL, evaluator=0.73, offset=-0.14),
}
