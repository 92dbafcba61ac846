"""What a seat knows in Dou Dizhu."""

from paiju.games import kernel
from paiju.games.climbing.core.state import BIDDING, HAND, MOST_SEATS, PHASE, WILD
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.state import BOTTOM, DEALS, DRAWN, LANDLORD, SHOWN, STATE_SIZE, STREAM
from paiju.games.climbing.hidden.views import hide_hands, take_back
from paiju.games.kernel import State
from paiju.games.runtime.jit import implements


@implements(kernel.observe, Rules)
def observe(rules: Rules, state: State, seat: int, view: State) -> None:
    hide_hands(state, STATE_SIZE, seat, view)
    view[BOTTOM] = view[STREAM] = 0
    if rules.has_wilds and view[PHASE] == BIDDING:
        view[WILD] = 0
    if rules.draws:
        for peasant in range(MOST_SEATS):
            view[SHOWN] += view[DRAWN + peasant] if seat in (peasant, view[LANDLORD]) else 0
            view[DRAWN + peasant] = 0


@implements(kernel.rewind, Rules)
def rewind(rules: Rules, world: State, earlier: State) -> bool:
    bottom = world[BOTTOM]
    if earlier[PHASE] == BIDDING and world[PHASE] != BIDDING:
        bottom = world[SHOWN]
        if rules.draws or bottom == 0:
            return False
        world[HAND + world[LANDLORD]] -= bottom
    if earlier[DEALS] != world[DEALS]:
        return False
    take_back(world, earlier)
    world[BOTTOM] = bottom
    return True
