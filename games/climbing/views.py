"""What a seat knows, and the worlds that fit it."""

from collections.abc import Iterator
from itertools import islice

from paiju.games import kernel
from paiju.games.climbing.cards import draw, lowest_cards, next_choice, size
from paiju.games.climbing.rules import SEATS, Rules
from paiju.games.climbing.state import (
    BIDDING,
    BOTTOM,
    COUNT,
    DEALS,
    HAND,
    LANDLORD,
    LIVE,
    PHASE,
    REDEAL_STREAM,
    SHOWN,
    STATE_SIZE,
    TURN,
)
from paiju.games.jit import compiled, implements
from paiju.games.kernel import State
from paiju.games.rng import Stream, next_word


@implements(kernel.observe, Rules)
def observe(rules: Rules, state: State, seat: int, view: State) -> None:
    for field in range(STATE_SIZE):
        view[field] = state[field]
    for other in range(SEATS):
        view[HAND + other] = 0
    view[HAND + seat] = state[HAND + seat]
    view[BOTTOM] = view[REDEAL_STREAM] = 0


@compiled
def _place_known_cards(rules: Rules, world: State) -> int:
    """Give a hidden landlord the bottom cards that all saw. Returns the cards still to be placed."""
    if world[SHOWN] and world[HAND + world[LANDLORD]] == 0:
        world[HAND + world[LANDLORD]] = world[SHOWN]
    pool: int = world[LIVE]
    for seat in range(rules.seats):
        pool -= world[HAND + seat]
    return pool


@implements(kernel.sample, Rules)
def sample(rules: Rules, view: State, stream: Stream, world: State) -> None:
    kernel.copy_state(view, world)
    pool = _place_known_cards(rules, world)
    for seat in range(rules.seats):
        missing = world[COUNT + seat] - size(world[HAND + seat])
        if missing:
            drawn = pool if missing == size(pool) else draw(pool, missing, stream)
            world[HAND + seat] += drawn
            pool -= drawn
    world[BOTTOM] = pool
    if world[PHASE] == BIDDING:
        world[REDEAL_STREAM] = next_word(stream)


@implements(kernel.rewind, Rules)
def rewind(rules: Rules, world: State, earlier: State) -> bool:
    bottom = world[BOTTOM]
    if earlier[PHASE] == BIDDING and world[PHASE] != BIDDING:
        bottom = world[SHOWN]
        world[HAND + world[LANDLORD]] -= bottom
    if earlier[DEALS] != world[DEALS] or (earlier[PHASE] == BIDDING and bottom == 0):
        return False
    world[HAND + earlier[TURN]] += earlier[LIVE] - world[LIVE]
    for field in range(COUNT, STATE_SIZE):
        world[field] = earlier[field]
    world[BOTTOM] = bottom
    return True


def list_worlds(rules: Rules, view: State, limit: int) -> list[State] | None:
    if view[PHASE] == BIDDING:
        return None
    known = view.copy()
    pool = int(_place_known_cards(rules, known))
    worlds = list(islice(_fill_hands(rules, known, pool, 0), limit + 1))
    return worlds if len(worlds) <= limit else None


def _fill_hands(rules: Rules, world: State, pool: int, seat: int) -> Iterator[State]:
    if seat == rules.seats:
        yield world
        return
    missing = int(world[COUNT + seat]) - size(int(world[HAND + seat]))
    chosen = lowest_cards(pool, missing)
    while True:
        filled = world.copy()
        filled[HAND + seat] += chosen
        yield from _fill_hands(rules, filled, pool - chosen, seat + 1)
        if not missing or not (chosen := next_choice(pool, chosen)):
            return
