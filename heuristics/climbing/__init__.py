"""The `rule` policy of the climbing games."""

from paiju.games.climbing.plays import NO_SHAPE
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import BIDDING, LAST_SHAPE, PHASE
from paiju.games.jit import implements
from paiju.games.kernel import Move, MoveList, State
from paiju.heuristics import policies
from paiju.heuristics.climbing.bid import choose_bid
from paiju.heuristics.climbing.features import SYLLABUS
from paiju.heuristics.climbing.follow import choose_follow
from paiju.heuristics.climbing.lead import choose_lead
from paiju.heuristics.climbing.thresholds import PARAMETERS
from paiju.heuristics.parameters import Values

PROFILE = policies.Profile(
    PARAMETERS, SYLLABUS, blend=policies.Blend(evaluator=0.86, search=0.2, offset=-0.37)
)


@implements(policies.rule_move, Rules)
def rule_move(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    if view[PHASE] == BIDDING:
        return choose_bid(rules, view, values)
    if view[LAST_SHAPE] == NO_SHAPE:
        return choose_lead(rules, view, values, scratch)
    return choose_follow(rules, view, values, scratch)
