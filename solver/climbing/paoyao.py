"""The solver's values for Paoyao.

Side 0 is seats 0 and 2. A win whose stake is doubled k times has the value 1 + k, and such a loss -k.
"""

from paiju.games.climbing.core.state import OVER, PHASE
from paiju.games.climbing.paoyao.core.constants import ALL_POINTS, SEATS
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules, team_of
from paiju.games.climbing.paoyao.core.scoring import stake_at
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, implements
from paiju.solver import hooks
from paiju.solver.climbing import general
from paiju.solver.climbing.general import key_with
from paiju.solver.hooks import NO, OPEN, WIN, YES, Key

general.register(PaoyaoRules)


@compiled
def _doublings(rules: PaoyaoRules, state: State, losers: int) -> int:
    """How often the stake is doubled if that team loses, and banks no more points."""
    return trailing_zeros(stake_at(rules, state[BANKED + losers]))


@implements(hooks.value_range, PaoyaoRules)
def value_range(rules: PaoyaoRules, state: State) -> tuple[int, int]:
    low, high = -_doublings(rules, state, 0), WIN + _doublings(rules, state, 1)
    if state[WINNER] == NOBODY:
        return low, high
    if state[WINNER] == 0:
        return high if state[PHASE] == OVER else WIN, high
    return low, low if state[PHASE] == OVER else WIN - 1


@implements(hooks.still_needed, PaoyaoRules)
def still_needed(rules: PaoyaoRules, state: State, target: int) -> int:
    return target


@implements(hooks.quick_answer, PaoyaoRules)
def quick_answer(rules: PaoyaoRules, state: State, needed: int) -> int:
    low, high = value_range(rules, state)
    return YES if needed <= low else NO if needed > high else OPEN


@implements(hooks.position_key, PaoyaoRules)
def position_key(rules: PaoyaoRules, state: State, needed: int) -> Key:
    facts = (state[FIRST_OUT] + 1) * SEATS + state[WINNER] + 1
    for points in (state[BANKED], state[BANKED + 1], state[TRICK]):
        facts = facts * (ALL_POINTS + 1) + points
    return key_with(state, facts)


@implements(hooks.payoff_of_value, PaoyaoRules)
def payoff_of_value(rules: PaoyaoRules, state: State, value: int, seat: int) -> int:
    gain = 1 << (value - WIN) if value >= WIN else -(1 << -value)
    return gain if team_of(seat) == 0 else -gain
