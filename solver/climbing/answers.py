"""Who can answer a play in kind, which is to say without a bomb."""

from paiju.games import kernel
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TURN, WILD
from paiju.games.climbing.core.tricks import next_seat
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.jit import compiled, game_function


@game_function
def answers_to(rules: AnyRules, hand: int, wild: int, shape: int) -> int:
    """The lowest rank of each body with which the hand can answer in kind, and perhaps of a few more."""
    raise NotImplementedError


@compiled
def rivals_answers(rules: AnyRules, state: State, seat: int, shape: int) -> int:
    starts = 0
    for other in range(rules.seats):
        if kernel.are_rivals(rules, state, seat, other):
            starts |= answers_to(rules, state[HAND + other], state[WILD], shape)
    return starts


@compiled
def pending_answers(rules: AnyRules, state: State, rivals_only: bool) -> int:
    """The answers to the last play of the seats that have yet to pass."""
    seat, starts = state[TURN], 0
    while seat != state[LAST_BY]:
        if not rivals_only or kernel.are_rivals(rules, state, seat, state[LAST_BY]):
            starts |= answers_to(rules, state[HAND + seat], state[WILD], state[LAST_SHAPE])
        seat = next_seat(rules, seat)
    return starts
