"""The solver's values for mahjong, and its other hooks.

Side 0 is one seat, and all the others play together against it. A value is that seat's gain in stakes,
raised by a margin if it wins the hand and lowered by as much if it does not.
"""

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import sets_needed
from paiju.games.mahjong.basics.rule_sets import USUAL_GAINS
from paiju.games.mahjong.basics.rules import Rules, sea_size, uses
from paiju.games.mahjong.basics.tiles import FULL_HAND, without_tile
from paiju.games.mahjong.core import moves
from paiju.games.mahjong.core.state import (
    ACTING,
    EXCHANGING,
    GAIN,
    MELDS,
    OVER,
    PHASE,
    SOLO,
    TURN,
    WINNER,
    hand_of,
)
from paiju.games.mahjong.core.wall import wall_size
from paiju.games.mahjong.shanten.shapes import lack_of
from paiju.games.runtime.jit import compiled, implements
from paiju.solver import hooks
from paiju.solver.hooks import NO, OPEN, YES, Key
from paiju.solver.mahjong import bounds, keys, payments

_MARGIN = 32
"""More than kong fees can bring or cost, so that any win is worth more than any hand not won."""
_GENEROUS = 2
"""The first guess at a win, in usual gains."""
_PASS_PRIORITY, _WIN_PRIORITY = 2 * FULL_HAND, 3 * FULL_HAND
"""A pass and a win are tried before any discard."""


@implements(hooks.take_sides, Rules)
def take_sides(rules: Rules, state: State) -> None:
    state[SOLO] = state[TURN]


@implements(hooks.cards_to_solve, Rules)
def cards_to_solve(rules: Rules, state: State) -> int:
    """The draws that are left, and the tile in play."""
    is_known = state[PHASE] != EXCHANGING and not rules.lucky_percent
    return max(wall_size(state) - sea_size(rules), 0) + 1 if is_known else 0


@compiled
def _final_value(state: State) -> int:
    return int(state[GAIN + state[SOLO]]) + (_MARGIN if state[WINNER] == state[SOLO] else -_MARGIN)


@implements(hooks.payoff_of_value, Rules)
def payoff_of_value(rules: Rules, state: State, value: int, seat: int) -> int:
    """The payoff of the seat that plays alone."""
    return (value - _MARGIN if value >= hooks.WIN else value + _MARGIN) * rules.stake


@compiled
def _unwon_value(state: State) -> int:
    """The value if the hand ends with no more payments."""
    return int(state[GAIN + state[SOLO]]) - _MARGIN


@implements(hooks.value_range, Rules)
def value_range(rules: Rules, state: State) -> tuple[int, int]:
    if state[PHASE] == OVER:
        return _final_value(state), _final_value(state)
    most = (rules.seats - 1) * payments.highest_share(rules) + 2 * _MARGIN
    return -most, most


@implements(hooks.likely_target, Rules)
def likely_target(rules: Rules, state: State, low: int, high: int) -> int:
    """From the top down: a NO needs just one line of the rivals, but a YES must answer them all.

    The table keeps each YES for all lower targets, so the search then covers the rivals' lines about once.
    """
    if low < hooks.WIN <= high:
        return low
    if low >= hooks.WIN:
        return min(
            max(2 * low, _MARGIN + _GENEROUS * USUAL_GAINS[rules.rule_set]), high - ((high - low) >> 2)
        )
    unwon = _unwon_value(state)
    if high >= unwon:
        return max(unwon, low + 1)
    loss, step = unwon - high, payments.usual_step(rules, unwon - high)
    target = unwon - (loss + step - 1) // step * step
    return target if target > low else high - ((high - low) >> 2)


@implements(hooks.still_needed, Rules)
def still_needed(rules: Rules, state: State, target: int) -> int:
    """Without kong fees, no value lies between the margins, so all those targets ask the same."""
    return hooks.WIN if -_MARGIN < target <= _MARGIN and not uses(rules, features.KONG_FEES) else target


@implements(hooks.quick_answer, Rules)
def quick_answer(rules: Rules, state: State, needed: int) -> int:
    if state[PHASE] == OVER:
        return YES if _final_value(state) >= needed else NO
    if state[PHASE] != ACTING or not bounds.applies(rules, state):
        return OPEN
    # How far above the needed value the seat is, if the hand ends with no more payments.
    spare = _unwon_value(state) - needed
    if state[TURN] == state[SOLO]:
        return NO if spare < 0 and bounds.gains_less(rules, state, -spare) else OPEN
    return YES if spare >= 0 and bounds.loses_at_most(rules, state, spare) else OPEN


@implements(hooks.is_tabled, Rules)
def is_tabled(rules: Rules, state: State) -> bool:
    return keys.has_key(state)


@implements(hooks.position_key, Rules)
def position_key(rules: Rules, state: State, needed: int) -> Key:
    return keys.key_of(rules, state)


@implements(hooks.move_priority, Rules)
def move_priority(rules: Rules, state: State, move: Move) -> int:
    """Move ordering: a win, then a pass, and then the discards that leave the lowest shanten."""
    action, kind = move
    if action in (moves.WIN, moves.PASS):
        return _WIN_PRIORITY if action == moves.WIN else _PASS_PRIORITY
    if action not in (moves.DISCARD, moves.DECLARE):
        return 0
    hand, sets = without_tile(hand_of(state, state[TURN]), kind), sets_needed(state[MELDS + state[TURN]])
    return FULL_HAND - lack_of(hand, sets, rules.shapes) + (1 if action == moves.DECLARE else 0)
