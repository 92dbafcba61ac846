"""What each play proves about hidden cards. Every seat can work this out, so it is part of every view."""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.moves import (
    PAIR,
    SHORTEST_TRACTOR,
    SINGLE,
    first_unit,
    holds_unit,
    tractors_in,
    units_of_length,
)
from paiju.games.shengji.core.order import between, group_of, top_height
from paiju.games.shengji.core.rules import LOWEST_CARD, PARTIAL, SEATS, Rules, seat_after
from paiju.games.shengji.core.state import (
    BANKER,
    BANKER_SHOWN,
    LACKS,
    LED_GROUP,
    LED_SHAPE,
    PAIRLESS,
    SHOWN,
    THROW_BEATER_LENGTH,
    THROW_BEATERS,
    TRACTORLESS,
    TRUMP,
    TURN,
    cards_at,
    led_cards,
    of_seat,
    put,
    take_from,
)
from paiju.games.shengji.core.throws import beaters_of, slots_over
from paiju.games.two_decks.cards import Cards, doubled, kinds, pairs, singles, size, union, unpaired


@compiled
def note_shown(state: State, cards: Cards) -> None:
    place = of_seat(SHOWN, state[TURN])
    put(state, place, union(cards_at(state, place), cards))


@compiled
def _note_unbeaten(state: State, unit: Cards) -> None:
    length = count_bits(doubled(unit))
    if length <= SHORTEST_TRACTOR:
        field = LACKS if length == SINGLE else PAIRLESS if length == PAIR else TRACTORLESS
        for steps in range(1, SEATS):
            state[field + seat_after(state[TURN], steps)] |= slots_over(state[TRUMP], kinds(unit))


@subroutine
def note_throw(throw_check: int, state: State, thrown: Cards, led: Cards) -> None:
    """Nobody can beat a unit that is smaller than what was led. If that is not all, somebody can beat it."""
    if led != thrown:
        note_shown(state, thrown)
        beaters = beaters_of(throw_check, state[TRUMP], thrown, led)
        state[THROW_BEATERS + state[TURN]], state[THROW_BEATER_LENGTH + state[TURN]] = beaters
    if throw_check == LOWEST_CARD:
        if led == thrown:
            _note_unbeaten(state, singles(kinds(thrown)))
        return
    if unpaired(thrown) and size(led) > 1:
        _note_unbeaten(state, singles(unpaired(thrown)))
    paired = doubled(thrown)
    while paired:
        unit = first_unit(state[TRUMP], paired)
        if size(pairs(unit)) < size(led):
            _note_unbeaten(state, pairs(unit))
        paired -= unit


@compiled
def note_follow(rules: Rules, state: State, cards: Cards) -> None:
    seat, group, shape = state[TURN], state[LED_GROUP], state[LED_SHAPE]
    if kinds(cards) & ~group:
        state[LACKS + seat] |= group
    elif count_bits(doubled(cards)) < count_bits(doubled(led_cards(state))):
        state[PAIRLESS + seat] |= group
    elif tractors_in(shape):
        owed_any = rules.tractor_follow == PARTIAL or units_of_length(shape, SHORTEST_TRACTOR) != 0
        if owed_any and not holds_unit(state[TRUMP], cards, SHORTEST_TRACTOR):
            state[TRACTORLESS + seat] |= group


@subroutine
def _neighbours(trump: int, slots: int) -> int:
    found = 0
    while slots:
        height = top_height(trump, lowest_bit(slots))
        nearby = between(trump, max(height - 1, 0), height + 1) - between(trump, height, height)
        found |= nearby & group_of(trump, slots)
        slots -= lowest_bit(slots)
    return found


@compiled
def note_play(state: State, cards: Cards) -> None:
    """Bring the clues up to date when cards leave the hand of the seat to act."""
    seat = state[TURN]
    take_from(state, of_seat(SHOWN, seat), cards)
    if seat == state[BANKER]:
        take_from(state, BANKER_SHOWN, cards)
    tractorless = state[TRACTORLESS + seat]
    if doubled(cards) & tractorless:
        state[PAIRLESS + seat] |= _neighbours(state[TRUMP], doubled(cards) & tractorless) & tractorless
    state[LACKS + seat] |= kinds(cards) & state[PAIRLESS + seat]
    for thrower in range(SEATS):
        if thrower != seat and kinds(cards) & state[THROW_BEATERS + thrower]:
            state[THROW_BEATERS + thrower] = state[THROW_BEATER_LENGTH + thrower] = 0
