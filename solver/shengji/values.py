"""The solver's values for Shengji, and its other hooks.

Side 0 is the defenders. A value counts, in fives, how far the attackers stay below 80 points.
"""

from paiju.games.kernel import MoveList, State
from paiju.games.runtime.jit import implements
from paiju.games.shengji.core.order import POINT_UNIT
from paiju.games.shengji.core.referee import payoff_at
from paiju.games.shengji.core.rules import SEATS, Rules
from paiju.games.shengji.core.scoring import WINNING_POINTS
from paiju.games.shengji.core.state import COUNT, PHASE, PLAYING, PLAYS_MADE, POINTS
from paiju.solver import hooks
from paiju.solver.hooks import NO, OPEN, YES, Key
from paiju.solver.shengji import bounds, keys, moves


@implements(hooks.cards_to_solve, Rules)
def cards_to_solve(rules: Rules, state: State) -> int:
    cards = 0
    for seat in range(SEATS):
        cards += state[COUNT + seat]
    return cards if state[PHASE] == PLAYING else 0


@implements(hooks.points_of_value, Rules)
def points_of_value(rules: Rules, value: int) -> int:
    return WINNING_POINTS - value * POINT_UNIT


@implements(hooks.payoff_of_value, Rules)
def payoff_of_value(rules: Rules, state: State, value: int, seat: int) -> int:
    return payoff_at(rules, state, seat, points_of_value(rules, value))


@implements(hooks.value_range, Rules)
def value_range(rules: Rules, state: State) -> tuple[int, int]:
    most = bounds.most_points_to_come(rules, state)
    short = WINNING_POINTS - state[POINTS]
    return (short - most) // POINT_UNIT, short // POINT_UNIT


@implements(hooks.still_needed, Rules)
def still_needed(rules: Rules, state: State, target: int) -> int:
    """Minus the most fives that the defenders can still give up."""
    allowed = (WINNING_POINTS - int(state[POINTS])) // POINT_UNIT - target
    return -bounds.rounded_down(rules, state, allowed)


@implements(hooks.quick_answer, Rules)
def quick_answer(rules: Rules, state: State, needed: int) -> int:
    if state[PLAYS_MADE]:
        return OPEN  # The bounds hardly move before the trick ends.
    allowed = -needed * POINT_UNIT
    return NO if allowed < 0 else YES if bounds.most_points_to_come(rules, state) <= allowed else OPEN


@implements(hooks.list_moves, Rules)
def list_moves(rules: Rules, state: State, merged: bool, listed: MoveList) -> int:
    return moves.list_plays(rules, state, merged, listed)


@implements(hooks.is_tabled, Rules)
def is_tabled(rules: Rules, state: State) -> bool:
    return bool(state[PLAYS_MADE] == 0 and state[COUNT] <= keys.MOST_CARDS)


@implements(hooks.position_key, Rules)
def position_key(rules: Rules, state: State, needed: int) -> Key:
    return keys.key_between_tricks(state)
