"""The worlds that fit a view of Dou Dizhu: one at random, or all of them."""

from paiju.games import kernel
from paiju.games.climbing.core.dealing import fill_hands
from paiju.games.climbing.core.state import BIDDING, HAND, PHASE
from paiju.games.climbing.doudizhu.core.dealing import draw_bottom
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.state import BOTTOM, LANDLORD, SHOWN, STREAM
from paiju.games.climbing.hidden import views
from paiju.games.climbing.hidden.sampler import list_fillings
from paiju.games.kernel import State
from paiju.games.runtime.jit import implements
from paiju.games.runtime.rng import Stream, next_word


@implements(views.place_known_cards, Rules)
def place_known_cards(rules: Rules, world: State) -> None:
    if world[SHOWN] and world[HAND + world[LANDLORD]] == 0:
        world[HAND + world[LANDLORD]] = world[SHOWN]


@implements(kernel.sample, Rules)
def sample(rules: Rules, view: State, stream: Stream, world: State) -> None:
    kernel.copy_state(view, world)
    place_known_cards(rules, world)
    pool = fill_hands(rules, world, stream)
    if world[PHASE] == BIDDING:
        world[BOTTOM] = draw_bottom(rules, pool, stream)
        world[STREAM] = next_word(stream)


def list_worlds(rules: Rules, view: State, limit: int) -> list[State] | None:
    if view[PHASE] == BIDDING:
        return None
    known = view.copy()
    place_known_cards(rules, known)
    return list_fillings(known, limit)
