"""What a seat knows in Dou Dizhu, and the worlds that fit it."""

from paiju.games import kernel
from paiju.games.climbing.core.state import (
    BIDDING,
    BOTTOM,
    DEALS,
    DRAWN,
    HAND,
    LANDLORD,
    LUCK,
    MOST_SEATS,
    PHASE,
    SHOWN,
    STATE_SIZE,
    WILD,
)
from paiju.games.climbing.doudizhu.core.dealing import draw_bottom
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.hidden.views import every_filling, fill_hands, hide_hands, take_back
from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import Stream, next_word


@implements(kernel.observe, Rules)
def observe(rules: Rules, state: State, seat: int, view: State) -> None:
    hide_hands(state, STATE_SIZE, seat, view)
    view[BOTTOM] = view[LUCK] = 0
    if rules.has_wilds and view[PHASE] == BIDDING:
        view[WILD] = 0
    if rules.draws:
        for peasant in range(MOST_SEATS):
            view[SHOWN] += view[DRAWN + peasant] if seat in (peasant, view[LANDLORD]) else 0
            view[DRAWN + peasant] = 0


@compiled
def _place_known_cards(world: State) -> None:
    if world[SHOWN] and world[HAND + world[LANDLORD]] == 0:
        world[HAND + world[LANDLORD]] = world[SHOWN]


@implements(kernel.sample, Rules)
def sample(rules: Rules, view: State, stream: Stream, world: State) -> None:
    kernel.copy_state(view, world)
    _place_known_cards(world)
    pool = fill_hands(rules, world, stream)
    if world[PHASE] == BIDDING:
        world[BOTTOM] = draw_bottom(rules, pool, stream)
        world[LUCK] = next_word(stream)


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


def list_worlds(view: State, limit: int) -> list[State] | None:
    if view[PHASE] == BIDDING:
        return None
    known = view.copy()
    _place_known_cards(known)
    return every_filling(known, limit)
