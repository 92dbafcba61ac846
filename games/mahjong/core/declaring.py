"""Declaring ready, and the treasure tile, which can end the hand with no move."""

from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import Rules, next_seat, uses
from paiju.games.mahjong.basics.tiles import COPIES, NO_TILE, copies, count_of, has, with_tile
from paiju.games.mahjong.core.state import (
    DECLARED,
    DISCARDS_MADE,
    FIRST_DECLARED,
    GIVER,
    IS_DECLARING,
    MELDS,
    OVER,
    PHASE,
    TILE,
    TREASURE,
    hand_of,
    holding_of,
    is_declared,
    show,
    shown,
)
from paiju.games.mahjong.core.wall import take_tail, wall_size
from paiju.games.mahjong.core.winning import finish, is_treasure, win_with
from paiju.games.mahjong.scoring.win import TREASURE_IN_TREASURE, WITH_TREASURE, with_hand
from paiju.games.mahjong.shanten.waits import waits_of
from paiju.games.runtime.jit import compiled, subroutine


@subroutine
def _win_at_once(rules: Rules, state: State, seat: int, tile: int, how: int) -> None:
    own = with_hand(holding_of(state, seat), with_tile(hand_of(state, seat), tile))
    finish(rules, state, win_with(rules, state, seat, own, tile, NOBODY, how))


@compiled
def _waits_for_treasure(rules: Rules, state: State, seat: int) -> bool:
    waits = waits_of(rules, hand_of(state, seat), state[MELDS + seat]) if is_declared(state, seat) else 0
    return bool(state[TREASURE] != NO_TILE) and has(waits, state[TREASURE])


@subroutine
def declare(rules: Rules, state: State) -> None:
    """The declaration that came with the discard on offer takes effect."""
    seat, tile = state[GIVER], state[TILE]
    state[IS_DECLARING] = 0
    state[DECLARED] |= 1 << seat
    if state[FIRST_DECLARED] == NOBODY:
        state[FIRST_DECLARED] = seat
        if uses(rules, features.TREASURE) and wall_size(state):
            state[TREASURE] = take_tail(state)
    if _waits_for_treasure(rules, state, seat):
        _win_at_once(rules, state, seat, state[TREASURE], TREASURE_IN_TREASURE)
    elif state[DISCARDS_MADE] == 1 and is_treasure(rules, state, seat, hand_of(state, seat), tile):
        _win_at_once(rules, state, seat, tile, WITH_TREASURE)


@compiled
def renew_treasure(rules: Rules, state: State, actor: int) -> bool:
    """Replace a treasure that can no longer be drawn. Returns whether the hand goes on."""
    if state[TREASURE] != NO_TILE:
        _renew(rules, state, actor)
    return bool(state[PHASE] != OVER)


@subroutine
def _renew(rules: Rules, state: State, actor: int) -> None:
    while wall_size(state) and count_of(shown(state), state[TREASURE]) == COPIES - 1:
        show(state, copies(state[TREASURE], 1))
        state[TREASURE], seat = take_tail(state), actor
        for _ in range(rules.seats):
            seat = next_seat(rules, seat)
            if _waits_for_treasure(rules, state, seat):
                _win_at_once(rules, state, seat, state[TREASURE], TREASURE_IN_TREASURE)
                return
