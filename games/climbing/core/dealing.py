"""Dealing at random the cards that are in no hand yet."""

from paiju.games.climbing.core.cards import draw, size
from paiju.games.climbing.core.state import COUNT, HAND, LIVE, MOST_SEATS
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.jit import compiled
from paiju.games.runtime.rng import Stream


@compiled
def unplaced_cards(world: State) -> int:
    pool: int = world[LIVE]
    for seat in range(MOST_SEATS):
        pool -= world[HAND + seat]
    return pool


@compiled
def fill_hands(rules: AnyRules, world: State, stream: Stream) -> int:
    """Bring each hand up to its count, and return the cards that are left over."""
    pool = unplaced_cards(world)
    for seat in range(rules.seats):
        missing = world[COUNT + seat] - size(world[HAND + seat])
        if missing:
            drawn = pool if missing == size(pool) else draw(pool, missing, stream)
            world[HAND + seat] += drawn
            pool -= drawn
    return pool
