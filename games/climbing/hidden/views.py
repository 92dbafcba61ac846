"""Hiding the other hands and dealing them again, for every climbing game."""

from collections.abc import Iterator
from itertools import islice

from paiju.games.climbing.core.cards import draw, lowest_cards, next_choice, size
from paiju.games.climbing.core.state import COUNT, HAND, LIVE, MOST_SEATS, TURN
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.jit import compiled
from paiju.games.runtime.rng import Stream


@compiled
def hide_hands(state: State, fields: int, seat: int, view: State) -> None:
    """`fields` is the size of the state. As a constant, it makes the copy much quicker."""
    for field in range(fields):
        view[field] = state[field]
    for other in range(MOST_SEATS):
        view[HAND + other] = 0
    view[HAND + seat] = state[HAND + seat]


@compiled
def _unplaced(world: State) -> int:
    pool: int = world[LIVE]
    for seat in range(MOST_SEATS):
        pool -= world[HAND + seat]
    return pool


@compiled
def fill_hands(rules: AnyRules, world: State, stream: Stream) -> int:
    """Bring each hand up to its count, and return the cards that are left over."""
    pool = _unplaced(world)
    for seat in range(rules.seats):
        missing = world[COUNT + seat] - size(world[HAND + seat])
        if missing:
            drawn = pool if missing == size(pool) else draw(pool, missing, stream)
            world[HAND + seat] += drawn
            pool -= drawn
    return pool


@compiled
def take_back(world: State, earlier: State) -> None:
    world[HAND + earlier[TURN]] += earlier[LIVE] - world[LIVE]
    for field in range(COUNT, len(world)):
        world[field] = earlier[field]


def every_filling(known: State, limit: int) -> list[State] | None:
    """All that `fill_hands` can make, or None if there are more than `limit`."""
    worlds = list(islice(_fillings(known, int(_unplaced(known)), 0), limit + 1))
    return worlds if len(worlds) <= limit else None


def _fillings(world: State, pool: int, seat: int) -> Iterator[State]:
    if seat == MOST_SEATS:
        yield world
        return
    missing = int(world[COUNT + seat]) - size(int(world[HAND + seat]))
    chosen = lowest_cards(pool, missing)
    while True:
        filled = world.copy()
        filled[HAND + seat] += chosen
        yield from _fillings(filled, pool - chosen, seat + 1)
        if not missing or not (chosen := next_choice(pool, chosen)):
            return
