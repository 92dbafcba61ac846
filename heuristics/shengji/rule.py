"""The strategy `rule` in Shengji, the baselines, and the candidates for a search."""

from paiju.games.kernel import Move, MoveList, State, move_at
from paiju.games.runtime.jit import implements, on_demand
from paiju.games.shengji.core.dealing import list_declarations
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import DECLARING, PHASE
from paiju.heuristics import policies
from paiju.heuristics.learned.features import list_choices
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji import baselines, candidates
from paiju.heuristics.shengji.declare import choose_declaration
from paiju.heuristics.shengji.features.describe import RULE_VALUES


@implements(policies.rule_move, Rules)
@on_demand
def rule_move(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    if view[PHASE] <= DECLARING:
        return choose_declaration(rules, view, values, scratch)
    candidates.list_usual(rules, view, values, scratch)
    return move_at(scratch, 0)


@implements(policies.baseline_move, Rules)
@on_demand
def baseline_move(rules: Rules, view: State, number: int, values: Values, scratch: MoveList) -> Move:
    return baselines.choose(rules, view, number, values)


@implements(policies.list_candidates, Rules)
def list_candidates(rules: Rules, view: State, values: Values, moves: MoveList) -> int:
    if view[PHASE] <= DECLARING:
        return list_declarations(rules, view, moves)
    return candidates.list_promising(rules, view, values, moves, candidates.SEARCHED)


@implements(list_choices, Rules)
def list_for_evaluator(rules: Rules, view: State, moves: MoveList) -> int:
    if view[PHASE] <= DECLARING:
        return list_declarations(rules, view, moves)
    return candidates.list_promising(rules, view, RULE_VALUES, moves, candidates.RATED)
