"""The solver's hooks for Dou Dizhu.

Side 0 is the landlord. A win with k doublings has the value 1 + k, and such a loss has the value -k.
"""

from paiju.games.climbing.cards import size
from paiju.games.climbing.plays import NO_SHAPE
from paiju.games.climbing.referee import is_spring, landlord_won, payment
from paiju.games.climbing.rules import SEATS, Rules
from paiju.games.climbing.state import (
    BOMBS,
    HAND,
    LANDLORD,
    LAST_SHAPE,
    LIVE,
    OVER,
    PHASE,
    PLAYING,
    SPRINGS,
    TURN,
)
from paiju.games.jit import compiled, implements
from paiju.games.kernel import State
from paiju.heuristics.climbing.hand import bombs_in, losers
from paiju.heuristics.climbing.table import own_hand, rival_cards
from paiju.solver import hooks
from paiju.solver.climbing import keys, moves, ordering  # noqa: F401
from paiju.solver.hooks import NO, OPEN, WIN, YES

# `keys`, `moves` and `ordering` are imported for the hooks that they register.

KEY_WORDS = SEATS


@implements(hooks.cards_to_solve, Rules)
def cards_to_solve(rules: Rules, state: State) -> int:
    return size(state[LIVE]) if state[PHASE] == PLAYING else 0


@compiled
def _doublings_left(rules: Rules, state: State) -> int:
    doublings = 1 if state[SPRINGS] else 0
    for seat in range(rules.seats):
        doublings += bombs_in(state[HAND + seat])
    return doublings


@implements(hooks.value_range, Rules)
def value_range(rules: Rules, state: State) -> tuple[int, int]:
    most = state[BOMBS] + _doublings_left(rules, state)
    return -most, WIN + most


@implements(hooks.still_needed, Rules)
def still_needed(rules: Rules, state: State, target: int) -> int:
    bombs: int = state[BOMBS]
    return max(target - bombs, WIN) if target >= WIN else min(target + bombs, WIN)


@implements(hooks.quick_answer, Rules)
def quick_answer(rules: Rules, state: State, needed: int) -> int:
    if state[PHASE] == OVER:
        value = WIN + is_spring(state) if landlord_won(state) else -int(is_spring(state))
        return YES if value >= needed else NO
    if needed != WIN:
        left = _doublings_left(rules, state)
        return NO if needed > WIN + left else YES if needed <= -left else OPEN
    if state[LAST_SHAPE] == NO_SHAPE and _leader_runs_out(rules, state):
        return YES if state[TURN] == state[LANDLORD] else NO
    return OPEN


@compiled
def _leader_runs_out(rules: Rules, state: State) -> bool:
    """Whether the leader can play winners until one play is left, with any teammate passing."""
    rivals = rival_cards(rules, state, state[TURN])
    return bombs_in(rivals) == 0 and losers(rules, own_hand(state), rivals) <= 1


@implements(hooks.payoff_of_value, Rules)
def payoff_of_value(rules: Rules, state: State, value: int, seat: int) -> int:
    return payment(rules, state, seat, value >= WIN, value - WIN if value >= WIN else -value)
