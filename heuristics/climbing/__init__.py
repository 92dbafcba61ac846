"""The policies and features of the climbing games."""

from paiju.games.climbing.plays import NO_SHAPE
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import LAST_SHAPE, PHASE, PLAYING
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.jit import implements
from paiju.heuristics import policies
from paiju.heuristics.climbing import features, paoyao, thresholds, wide_facts, wide_features
from paiju.heuristics.climbing.bid import choose_word
from paiju.heuristics.climbing.follow import choose_follow
from paiju.heuristics.climbing.lead import choose_lead
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.parameters import ParameterList, Values
from paiju.heuristics.policies import Blend, Profile

_FIXED, _PUBLISHED = {"bidding": "none"}, {"bidding": "none", "spring": False}
_ROB_AND_DOUBLE = {"bidding": "rob", "doubling": True}
_CLASSIC = FeatureSet(features.LAYOUT, features.ROLES, (_PUBLISHED, {}, _PUBLISHED, _FIXED))
_NARROW = FeatureSet(features.LAYOUT, features.ROLES, (_FIXED, {}))
_WIDE = FeatureSet(wide_features.LAYOUT, wide_facts.ROLES, (_FIXED, {}, _FIXED, _ROB_AND_DOUBLE))


def _profile(
    parameters: ParameterList,
    feature_set: FeatureSet,
    evaluator: float,
    offset: float,
    parent: str | None = None,
) -> Profile:
    return Profile(parameters, feature_set, blend=Blend(evaluator, search=0.2, offset=offset), parent=parent)


PROFILES = {
    "doudizhu": _profile(thresholds.CLASSIC, _CLASSIC, evaluator=0.86, offset=-0.37),
    "doudizhu-happy": _profile(thresholds.CLASSIC, _NARROW, evaluator=0.88, offset=-0.38, parent="doudizhu"),
    "doudizhu-erdayi": _profile(thresholds.CLASSIC, _NARROW, evaluator=0.78, offset=-0.4, parent="doudizhu"),
    "doudizhu-2p": _profile(thresholds.TWO_SEATS, _NARROW, evaluator=0.86, offset=-0.35),
    "doudizhu-laizi": _profile(thresholds.WITH_WILDS, _WIDE, evaluator=0.8, offset=-0.23),
    "doudizhu-4p": _profile(thresholds.TWO_DECKS, _WIDE, evaluator=0.97, offset=-0.4),
    "doudizhu-short": _profile(thresholds.SHORT, _WIDE, evaluator=0.73, offset=-0.14),
    "paoyao": paoyao.PROFILE,
}


@implements(policies.rule_move, Rules)
def rule_move(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    if view[PHASE] < PLAYING:
        return choose_word(rules, view, values)
    if view[LAST_SHAPE] == NO_SHAPE:
        return choose_lead(rules, view, values, scratch)
    return choose_follow(rules, view, values, scratch)
