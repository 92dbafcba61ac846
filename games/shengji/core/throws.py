"""Whether a lead of several units stands, and what a failure costs."""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, entry_point, subroutine
from paiju.games.shengji.core.moves import SINGLE, first_unit, holds_unit, is_throw
from paiju.games.shengji.core.order import above, bottom_height, group_of
from paiju.games.shengji.core.rules import BY_UNIT, FLAT, PER_CARD, SEATS, Rules, seat_after
from paiju.games.shengji.core.state import TRUMP, TURN, hand_of
from paiju.games.two_decks.cards import (
    NO_CARDS,
    Cards,
    doubled,
    kinds,
    pairs,
    singles,
    size,
    unpaired,
    within,
)

_PENALTY = 10


@compiled
def slots_over(trump: int, slots: int) -> int:
    """The slots of the group that are above the lowest of these. A unit's betters lie wholly there."""
    return group_of(trump, slots) & above(trump, bottom_height(trump, slots))


@compiled
def _another_holds(state: State, slots: int, length: int) -> bool:
    for steps in range(1, SEATS):
        if holds_unit(state[TRUMP], within(hand_of(state, seat_after(state[TURN], steps)), slots), length):
            return True
    return False


@compiled
def beaters_of(throw_check: int, trump: int, thrown: Cards, unit: Cards) -> tuple[int, int]:
    """What in another hand makes this unit of a throw beatable: a unit in these slots, of this length."""
    if throw_check == BY_UNIT:
        return slots_over(trump, kinds(unit)), count_bits(doubled(unit))
    is_lowest = bottom_height(trump, kinds(unit)) == bottom_height(trump, kinds(thrown))
    return slots_over(trump, kinds(unit)) if is_lowest else 0, SINGLE


@compiled
def _is_beatable(throw_check: int, state: State, thrown: Cards, unit: Cards) -> bool:
    slots, length = beaters_of(throw_check, state[TRUMP], thrown, unit)
    return _another_holds(state, slots, length)


@subroutine
def beatable_unit(throw_check: int, state: State, thrown: Cards) -> Cards:
    """The smallest and lowest unit of these cards that another hand can beat, or NO_CARDS."""
    lowest_single = singles(lowest_bit(unpaired(thrown)))
    if unpaired(thrown) and _is_beatable(throw_check, state, thrown, lowest_single):
        return lowest_single
    # The split takes units from the longest and highest down, so the last beatable one is wanted.
    found, paired = NO_CARDS, doubled(thrown)
    while paired:
        unit = first_unit(state[TRUMP], paired)
        if _is_beatable(throw_check, state, thrown, pairs(unit)):
            found = pairs(unit)
        paired -= unit
    return found


@compiled
def cards_led(rules: Rules, state: State, cards: Cards) -> Cards:
    """What the seat to act ends up leading if it tries these cards."""
    if not is_throw(state[TRUMP], cards):
        return cards
    forced = beatable_unit(rules.throw_check, state, cards)
    return forced if kinds(forced) else cards


@entry_point
def stands(rules: Rules, state: State, cards: Cards) -> bool:
    return cards_led(rules, state, cards) == cards


@compiled
def penalty_for(rules: Rules, thrown: Cards, led: Cards) -> int:
    taken_back = size(thrown) - size(led)
    if rules.throw_penalty == PER_CARD:
        return _PENALTY * taken_back
    return _PENALTY if taken_back and rules.throw_penalty == FLAT else 0
