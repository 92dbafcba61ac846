"""What a seat knows, and what that allows each hidden holder to have."""

from paiju.games import kernel
from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled, entry_point, implements
from paiju.games.shengji.core.moves import SHORTEST_TRACTOR, holds_unit
from paiju.games.shengji.core.order import group_of
from paiju.games.shengji.core.rules import SEATS, Rules, seat_after
from paiju.games.shengji.core.state import (
    BANKER,
    BANKER_SHOWN,
    BURYING,
    COUNT,
    DEALING,
    HANDS,
    HOLDERS,
    KITTY,
    LACKS,
    LIVE,
    PAIRLESS,
    PHASE,
    PLAYING,
    SETTLED,
    SHOWN,
    STATE_SIZE,
    STREAM,
    THROW_BEATER_LENGTH,
    THROW_BEATERS,
    TO_COME,
    TRACTORLESS,
    TRUMP,
    TURN,
    add_to,
    cards_at,
    hand_of,
    of_seat,
    put,
)
from paiju.games.two_decks.cards import (
    ALL_SLOTS,
    NO_CARDS,
    Cards,
    contains,
    doubled,
    kinds,
    minus,
    plus,
    size,
    within,
)


@implements(kernel.observe, Rules)
def observe(rules: Rules, state: State, seat: int, view: State) -> None:
    for field in range(STATE_SIZE):
        view[field] = state[field]
    for holder in range(HOLDERS):
        put(view, of_seat(HANDS, holder), NO_CARDS)
    put(view, of_seat(HANDS, seat), hand_of(state, seat))
    if state[PHASE] == SETTLED or (state[PHASE] == PLAYING and seat == state[BANKER]):
        put(view, of_seat(HANDS, KITTY), hand_of(state, KITTY))
    if state[PHASE] == DEALING:
        for other in range(SEATS):
            put(view, of_seat(TO_COME, other), NO_CARDS)
    view[STREAM] = 0


@implements(kernel.as_shown, Rules)
def as_shown(rules: Rules, view: State, move: Cards) -> Cards:
    return NO_CARDS if view[PHASE] == BURYING else move


@implements(kernel.rewind, Rules)
def rewind(rules: Rules, world: State, earlier: State) -> bool:
    if earlier[PHASE] != PLAYING:
        return False
    add_to(world, of_seat(HANDS, earlier[TURN]), minus(cards_at(earlier, LIVE), cards_at(world, LIVE)))
    for field in range(STATE_SIZE):
        if not HANDS <= field < of_seat(HANDS, HOLDERS):
            world[field] = earlier[field]
    return True


@compiled
def unseen_cards(view: State) -> Cards:
    """The cards that the seat to act has not seen."""
    return minus(minus(cards_at(view, LIVE), hand_of(view, view[TURN])), hand_of(view, KITTY))


@compiled
def room(world: State, holder: int) -> int:
    return int(world[COUNT + holder]) - size(hand_of(world, holder))


@compiled
def accepted(world: State, holder: int) -> int:
    """The slots of which the holder could have one more card."""
    hand = hand_of(world, holder)
    barred = 0 if holder == KITTY else world[LACKS + holder] | (world[PAIRLESS + holder] & kinds(hand))
    return ALL_SLOTS & ~(barred | doubled(hand))


@compiled
def bank_of(world: State) -> Cards:
    """The banker's hand and the kitty."""
    return plus(hand_of(world, world[BANKER]), hand_of(world, KITTY))


@compiled
def place_shown_cards(world: State) -> Cards:
    """Give the hidden seats what they have shown. Returns the cards still to be placed."""
    pool = cards_at(world, LIVE)
    for holder in range(HOLDERS):
        if holder != KITTY and kinds(hand_of(world, holder)) == 0:
            put(world, of_seat(HANDS, holder), cards_at(world, of_seat(SHOWN, holder)))
        pool = minus(pool, hand_of(world, holder))
    return pool


@compiled
def _has_tractor(trump: int, cards: Cards) -> bool:
    while doubled(cards):
        group = group_of(trump, doubled(cards))
        if holds_unit(trump, within(cards, group), SHORTEST_TRACTOR):
            return True
        cards = within(cards, ~group)
    return False


@compiled
def could_hold(view: State, seat: int, cards: Cards) -> bool:
    """Whether no clue about what the seat lacks is against these cards."""
    barred = kinds(cards) & view[LACKS + seat] | doubled(cards) & view[PAIRLESS + seat]
    return bool(barred == 0 and not _has_tractor(view[TRUMP], within(cards, int(view[TRACTORLESS + seat]))))


@compiled
def is_throw_beaten(world: State, thrower: int) -> bool:
    for steps in range(1, SEATS):
        cards = within(hand_of(world, seat_after(thrower, steps)), world[THROW_BEATERS + thrower])
        if holds_unit(world[TRUMP], cards, world[THROW_BEATER_LENGTH + thrower]):
            return True
    return False


@compiled
def broken_clues(world: State) -> int:
    """How many of the clues about several cards at once a world goes against."""
    broken = 0
    for seat in range(SEATS):
        broken += _has_tractor(world[TRUMP], within(hand_of(world, seat), world[TRACTORLESS + seat]))
        broken += world[THROW_BEATERS + seat] != 0 and not is_throw_beaten(world, seat)
    return broken


@entry_point
def fits_clues(world: State) -> bool:
    """Whether all cards are placed, and in a way that every clue allows."""
    placed = hand_of(world, KITTY)
    for seat in range(SEATS):
        hand = hand_of(world, seat)
        placed = plus(placed, hand)
        has_shown = contains(hand, cards_at(world, of_seat(SHOWN, seat)))
        if room(world, seat) or not (has_shown and could_hold(world, seat, hand)):
            return False
    is_banked = contains(bank_of(world), cards_at(world, BANKER_SHOWN))
    return (
        placed == cards_at(world, LIVE) and is_banked and room(world, KITTY) == 0 and broken_clues(world) == 0
    )
