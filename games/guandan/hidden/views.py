"""What a seat knows in Guandan: all but the other hands, and a return that is not yet shown."""

from paiju.games import kernel
from paiju.games.climbing.core.state import COUNT, HAND, PHASE, PLAYING, TEAMS, TURN
from paiju.games.climbing.hidden.views import hide_hands
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.state import (
    HAND_DOUBLED,
    PAYERS,
    RETURNED,
    RETURNING,
    STATE_SIZE,
    WINNER,
    cards_held,
    live_cards,
    put_held,
)
from paiju.games.guandan.core.tribute import giving
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import implements
from paiju.games.two_decks.cards import minus, plus


@implements(kernel.observe, GuandanRules)
def observe(rules: GuandanRules, state: State, seat: int, view: State) -> None:
    hide_hands(state, STATE_SIZE, seat, view)
    for other in range(SEATS):
        view[HAND_DOUBLED + other] = 0
    view[HAND_DOUBLED + seat] = state[HAND_DOUBLED + seat]
    if state[PHASE] == RETURNING and seat != state[WINNER]:
        view[RETURNED + state[WINNER]] = 0


@implements(kernel.as_shown, GuandanRules)
def as_shown(rules: GuandanRules, view: State, move: Move) -> Move:
    is_first_of_two = view[PHASE] == RETURNING and view[PAYERS] == TEAMS and view[TURN] == view[WINNER]
    return giving(0) if is_first_of_two and view[HAND + view[TURN]] == 0 else move


@implements(kernel.rewind, GuandanRules)
def rewind(rules: GuandanRules, world: State, earlier: State) -> bool:
    """Only as far as the first lead. What the tribute tells is in the state."""
    if earlier[PHASE] != PLAYING:
        return False
    seat = earlier[TURN]
    put_held(world, seat, plus(cards_held(world, seat), minus(live_cards(earlier), live_cards(world))))
    for field in range(COUNT, STATE_SIZE):
        if not HAND_DOUBLED <= field < HAND_DOUBLED + SEATS:
            world[field] = earlier[field]
    return True
