"""Every world that fits a view, where there are few. `fill_hands` draws a single one at random."""

from collections.abc import Iterator
from itertools import islice

from paiju.games.climbing.core.cards import lowest_cards, next_choice, size
from paiju.games.climbing.core.dealing import unplaced_cards
from paiju.games.climbing.core.state import COUNT, HAND, MOST_SEATS
from paiju.games.kernel import State


def list_fillings(known: State, limit: int) -> list[State] | None:
    """All that `fill_hands` can make, or None if there are more than `limit`."""
    worlds = list(islice(_fillings(known, int(unplaced_cards(known)), 0), limit + 1))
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
