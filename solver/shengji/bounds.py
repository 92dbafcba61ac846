"""The most points that the attackers can still get, whatever anybody plays."""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.moves import first_unit
from paiju.games.shengji.core.order import POINT_UNIT, fives, points_in
from paiju.games.shengji.core.rules import ATTACKERS, PAIR_ONLY, SEATS, Rules
from paiju.games.shengji.core.scoring import kitty_multiplier
from paiju.games.shengji.core.state import (
    COUNT,
    KITTY,
    LEADER,
    LEVEL,
    LIVE,
    PHASE,
    PLAYS_MADE,
    SETTLED,
    TRICK_POINTS,
    TRUMP,
    cards_at,
    hand_of,
    side_of,
)
from paiju.games.shengji.core.tricks import last_trick_multiplier
from paiju.games.two_decks.cards import doubled, kinds, minus


@compiled
def _top_multiplier(rules: Rules, state: State) -> int:
    """A bound on the kitty's multiplier. Runs that cross two groups only make it too high, which is safe."""
    if state[COUNT + state[LEADER]] == 0:
        return last_trick_multiplier(rules, state)
    longest = 0
    for seat in range(SEATS):
        # Only that ruff beats pairs without as many pairs.
        can_take = side_of(state, seat) == ATTACKERS or rules.ruff == PAIR_ONLY
        paired = doubled(hand_of(state, seat)) if can_take else 0
        longest = max(longest, count_bits(first_unit(state[TRUMP], paired)) if paired else 0)
    return kitty_multiplier(rules, longest, state[COUNT + state[LEADER]])


@compiled
def points_in_hands(state: State) -> int:
    return points_in(state[LEVEL], minus(cards_at(state, LIVE), hand_of(state, KITTY)))


@compiled
def most_points_to_come(rules: Rules, state: State) -> int:
    if state[PHASE] == SETTLED:
        return 0
    most = points_in_hands(state) + (int(state[TRICK_POINTS]) if state[PLAYS_MADE] else 0)
    buried = points_in(state[LEVEL], hand_of(state, KITTY))
    return most + (buried * _top_multiplier(rules, state) if buried else 0)


@compiled
def rounded_down(rules: Rules, state: State, allowed: int) -> int:
    """A number of fives, less the odd one if all points to come are tens. Such questions share entries."""
    if state[PLAYS_MADE] or allowed < 0 or allowed % 2 == 0:
        return allowed
    level, kitty = state[LEVEL], hand_of(state, KITTY)
    has_fives = kinds(minus(cards_at(state, LIVE), kitty)) & fives(level) != 0
    is_kitty_odd = points_in(level, kitty) // POINT_UNIT % 2 == 1 and kitty_multiplier(rules, 0, 1) == 1
    return allowed if has_fives or is_kitty_odd else allowed - 1
