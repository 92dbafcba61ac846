"""Every world that fits a view, where there are few. `fill_hands` draws a single one at random."""

import numpy as np

from paiju.games.climbing.core.cards import lowest_cards, next_choice, size
from paiju.games.climbing.core.dealing import unplaced_cards
from paiju.games.climbing.core.state import COUNT, HAND, MOST_SEATS
from paiju.games.kernel import State, Worlds, copy_state
from paiju.games.runtime.jit import compiled, entry_point


def list_fillings(known: State, limit: int) -> list[State] | None:
    """All that `fill_hands` can make, or None if there are more than `limit`."""
    worlds = np.empty((limit + 1, len(known)), np.int64)
    count = _list_fillings(known, worlds)
    return list(worlds[:count]) if count <= limit else None


@entry_point
def _list_fillings(known: State, worlds: Worlds) -> int:
    copy_state(known, worlds[0])
    _fill_with_lowest(worlds[0], unplaced_cards(known), 0)
    for count in range(1, len(worlds)):
        copy_state(worlds[count - 1], worlds[count])
        if not _advance(known, worlds[count]):
            return count
    return len(worlds)


@compiled
def _fill_with_lowest(world: State, pool: int, first_seat: int) -> None:
    for seat in range(first_seat, MOST_SEATS):
        chosen = lowest_cards(pool, world[COUNT + seat] - size(world[HAND + seat]))
        world[HAND + seat] += chosen
        pool -= chosen


@compiled
def _advance(known: State, world: State) -> bool:
    """Turn a filling into the next, if there is one. As in an odometer, the last seat changes most often."""
    pool = unplaced_cards(world)
    for seat in range(MOST_SEATS - 1, -1, -1):
        chosen = world[HAND + seat] - known[HAND + seat]
        world[HAND + seat], pool = known[HAND + seat], pool + chosen
        following = next_choice(pool, chosen) if chosen else 0
        if following:
            world[HAND + seat] += following
            _fill_with_lowest(world, pool - following, seat + 1)
            return True
    return False
