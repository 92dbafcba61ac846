"""The solver's values for Dou Dizhu.

Side 0 is the landlord. A win with k doublings has the value 1 + k, and such a loss has the value -k.
"""

from paiju.games.climbing.core.state import HAND, OVER, PHASE, WILD
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.scoring import is_spring, landlord_won, most_doublings, payment
from paiju.games.climbing.doudizhu.core.state import BOMBS, LANDLORD, SPRINGS
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import compiled, implements
from paiju.solver import hooks
from paiju.solver.climbing import general
from paiju.solver.climbing.doudizhu.sure_wins import goes_out, sure_leader
from paiju.solver.hooks import NO, OPEN, WIN, YES

general.register(Rules)


@compiled
def _doublings_left(rules: Rules, state: State) -> int:
    doublings = 1 if state[SPRINGS] else 0
    for seat in range(rules.seats):
        doublings += most_doublings(rules, state[HAND + seat], state[WILD])
    return doublings


@implements(hooks.value_range, Rules)
def value_range(rules: Rules, state: State) -> tuple[int, int]:
    most = state[BOMBS] + _doublings_left(rules, state)
    return -most, WIN + most


@implements(hooks.still_needed, Rules)
def still_needed(rules: Rules, state: State, target: int) -> int:
    bombs: int = state[BOMBS]
    return max(target - bombs, WIN) if target >= WIN else min(target + bombs, WIN)


@compiled
def quick_answer(rules: Rules, state: State, needed: int) -> int:
    if state[PHASE] == OVER:
        value = WIN + is_spring(state) if landlord_won(state) else -int(is_spring(state))
        return YES if value >= needed else NO
    if needed == WIN:
        return OPEN
    left = _doublings_left(rules, state)
    return NO if needed > WIN + left else YES if needed <= -left else OPEN


@implements(hooks.quick_answer, ClassicRules)
def quick_classic_answer(rules: Rules, state: State, needed: int) -> int:
    if state[PHASE] == OVER or needed != WIN:
        return quick_answer(rules, state, needed)
    leader = sure_leader(rules, state)
    if leader != NOBODY and goes_out(rules, state, leader):
        return YES if leader == state[LANDLORD] else NO
    return OPEN


@implements(hooks.payoff_of_value, Rules)
def payoff_of_value(rules: Rules, state: State, value: int, seat: int) -> int:
    return payment(rules, state, seat, value >= WIN, value - WIN if value >= WIN else -value)
