"""The strategy `rule` in Dou Dizhu."""

from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import LAST_SHAPE, PHASE, PLAYING
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.jit import implements, on_demand
from paiju.heuristics import policies
from paiju.heuristics.climbing.doudizhu.bid import choose_bid
from paiju.heuristics.climbing.doudizhu.follow import choose_follow
from paiju.heuristics.climbing.doudizhu.lead import choose_lead
from paiju.heuristics.parameters import Values


@implements(policies.rule_move, Rules)
@on_demand
def rule_move(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    if view[PHASE] < PLAYING:
        return choose_bid(rules, view, values)
    if view[LAST_SHAPE] == NO_SHAPE:
        return choose_lead(rules, view, values, scratch)
    return choose_follow(rules, view, values, scratch)
