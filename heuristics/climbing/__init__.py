"""The policies and features of the climbing games."""

from paiju.games.climbing.plays import NO_SHAPE
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import LAST_SHAPE, PHASE, PLAYING
from paiju.games.jit import implements
from paiju.games.kernel import Move, MoveList, State
from paiju.heuristics import policies
from paiju.heuristics.climbing import features, paoyao, thresholds, wide_facts, wide_features
from paiju.heuristics.climbing.bid import choose_word
from paiju.heuristics.climbing.follow import choose_follow
from paiju.heuristics.climbing.lead import choose_lead
from paiju.heuristics.learned.features import Syllabus
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import Blend, Profile

_FIXED, _PUBLISHED = {"bidding": "none"}, {"bidding": "none", "spring": False}
_ROB_AND_DOUBLE = {"bidding": "rob", "doubling": True}
_CLASSIC = Profile(
    thresholds.CLASSIC,
    Syllabus(features.LAYOUT, features.ROLES, (_PUBLISHED, {}, _PUBLISHED, _FIXED)),
    blend=Blend(evaluator=0.86, search=0.2, offset=-0.37),
)
_NARROW = Syllabus(features.LAYOUT, features.ROLES, (_FIXED, {}))
_WIDE = Syllabus(wide_features.LAYOUT, wide_facts.ROLES, (_FIXED, {}, _FIXED, _ROB_AND_DOUBLE))

PROFILES = {
    "doudizhu": _CLASSIC,
    "doudizhu-happy": Profile(thresholds.CLASSIC, _NARROW, parent="doudizhu"),
    "doudizhu-erdayi": Profile(thresholds.CLASSIC, _NARROW, parent="doudizhu"),
    "doudizhu-2p": Profile(thresholds.TWO_SEATS, _NARROW),
    "doudizhu-laizi": Profile(thresholds.WITH_WILDS, _WIDE),
    "doudizhu-4p": Profile(thresholds.TWO_DECKS, _WIDE),
    "doudizhu-short": Profile(thresholds.SHORT, _WIDE),
    "paoyao": paoyao.PROFILE,
}


@implements(policies.rule_move, Rules)
def rule_move(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    if view[PHASE] < PLAYING:
        return choose_word(rules, view, values)
    if view[LAST_SHAPE] == NO_SHAPE:
        return choose_lead(rules, view, values, scratch)
    return choose_follow(rules, view, values, scratch)
