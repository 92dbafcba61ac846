"""The worlds that fit a view of Guandan: with the cards that were shown, and none above a seat's tribute."""

from collections.abc import Iterator
from itertools import islice

from paiju.games import kernel
from paiju.games.climbing.core.state import COUNT, HAND, PHASE, PLAYING, TURN
from paiju.games.guandan.core.cards import RANKS, slots_up_to, wild_slot
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.dealing import draw
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.state import (
    CEILING,
    PAYING,
    RETURNED,
    RETURNING,
    WINNER,
    cards_held,
    cards_shown,
    level_of,
    live_cards,
    put_held,
)
from paiju.games.guandan.core.tribute import can_resist, returnable
from paiju.games.kernel import State
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, random_member
from paiju.games.two_decks.cards import NO_CARDS, Cards, kinds, minus, plus, singles, size, within

_MOST_UNSEEN = 24
"""Worlds are listed only with so few cards to place."""


@compiled
def unplaced_cards(world: State) -> Cards:
    pool = live_cards(world)
    for seat in range(SEATS):
        pool = minus(pool, cards_held(world, seat))
    return pool


@compiled
def place_shown_cards(world: State) -> Cards:
    """Put them into the hidden hands of a view, and return the cards that are still to be placed."""
    for seat in range(SEATS):
        if world[HAND + seat] == 0:
            put_held(world, seat, cards_shown(world, seat))
    return unplaced_cards(world)


@compiled
def room(world: State, seat: int) -> int:
    return int(world[COUNT + seat]) - size(cards_held(world, seat))


@compiled
def allowed_slots(view: State, seat: int) -> int:
    """Those of the cards that a seat may hold without having shown them."""
    return slots_up_to(view[CEILING + seat], level_of(view)) | wild_slot(level_of(view))


@compiled
def _most_limited(world: State) -> int:
    """Of the seats with room, the one with the lowest ceiling; or SEATS if none has room."""
    found, lowest = SEATS, RANKS
    for seat in range(SEATS):
        if room(world, seat) and world[CEILING + seat] < lowest:
            found, lowest = seat, world[CEILING + seat]
    return found


@compiled
def complete(rules: GuandanRules, world: State, stream: Stream) -> bool:
    """Choose a return that is still hidden. False if the payers of this world would have resisted."""
    winner = world[WINNER]
    if world[PHASE] == RETURNING and world[TURN] != winner and world[RETURNED + winner] == 0:
        slots = returnable(rules, cards_held(world, winner), level_of(world))
        world[RETURNED + winner] = 1 << random_member(slots, stream)
    return not (world[PHASE] == PAYING and can_resist(world))


@implements(kernel.sample, GuandanRules)
@subroutine
def sample(rules: GuandanRules, view: State, stream: Stream, world: State) -> None:
    """What a lower ceiling allows, a higher one does too. So dealing to the lowest first is uniform."""
    while True:
        kernel.copy_state(view, world)
        pool, seat = place_shown_cards(world), _most_limited(world)
        while seat < SEATS:
            allowed, due = within(pool, allowed_slots(world, seat)), room(world, seat)
            drawn = allowed if due == size(allowed) else draw(allowed, due, stream)
            put_held(world, seat, plus(cards_held(world, seat), drawn))
            pool, seat = minus(pool, drawn), _most_limited(world)
        if complete(rules, world, stream):
            return


def short_seat(view: State) -> int | None:
    """A seat whose hand cannot be filled from the unseen cards below its ceiling, if there is one."""
    known = view.copy()
    pool, due = place_shown_cards(known), 0
    for seat in sorted(range(SEATS), key=lambda seat: int(view[CEILING + seat])):
        due += room(known, seat)
        if room(known, seat) < 0 or due > size(within(pool, allowed_slots(view, seat))):
            return seat
    return None


def list_worlds(view: State, limit: int) -> list[State] | None:
    known = view.copy()
    pool = place_shown_cards(known)
    if view[PHASE] != PLAYING or size(pool) > _MOST_UNSEEN:
        return None
    worlds = list(islice(_fillings(known, pool), limit + 1))
    return worlds if len(worlds) <= limit else None


def _fillings(known: State, pool: Cards) -> Iterator[State]:
    if (seat := _most_limited(known)) == SEATS:
        yield known
        return
    for chosen in _choices(within(pool, allowed_slots(known, seat)), room(known, seat)):
        world = known.copy()
        put_held(world, seat, plus(cards_held(known, seat), chosen))
        yield from _fillings(world, minus(pool, chosen))


def _choices(pool: Cards, count: int) -> Iterator[Cards]:
    if count in (0, size(pool)):
        yield pool if count else NO_CARDS
    elif count < size(pool):
        slot = lowest_bit(kinds(pool))
        yield from (plus(rest, singles(slot)) for rest in _choices(minus(pool, singles(slot)), count - 1))
        yield from _choices(within(pool, ~slot), count)
