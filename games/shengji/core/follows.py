"""The rules of following suit, and of burying: a `Duty`, by which referee, bots and solver all go."""

from typing import NamedTuple

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.moves import SHORTEST_TRACTOR, holds_tractors, longest, one_unit, tractors_in
from paiju.games.shengji.core.rules import KITTY_SIZE, PARTIAL, Rules
from paiju.games.shengji.core.state import BURYING, LED_GROUP, LED_SHAPE, PHASE, TRUMP, led_cards, own_hand
from paiju.games.two_decks.cards import NO_CARDS, Cards, contains, doubled, minus, size, within


class Duty(NamedTuple):
    """Play all of `forced`, and `wanted` cards of `pool` with that many pairs and a shape of tractors."""

    forced: Cards
    pool: Cards
    wanted: int
    pairs: int
    tractors: int


@compiled
def duty_of(rules: Rules, view: State) -> Duty:
    """The duty of the seat to act, which must be following or burying."""
    hand, lead = own_hand(view), led_cards(view)
    if view[PHASE] == BURYING:
        return Duty(NO_CARDS, hand, KITTY_SIZE, 0, 0)
    suited = within(hand, view[LED_GROUP])
    if size(suited) <= size(lead):
        return Duty(suited, minus(hand, suited), size(lead) - size(suited), 0, 0)
    pairs, tractors = min(count_bits(doubled(lead)), count_bits(doubled(suited))), 0
    if pairs >= SHORTEST_TRACTOR:
        tractors = _tractors_owed(rules.tractor_follow, view[TRUMP], doubled(suited), view[LED_SHAPE])
    return Duty(NO_CARDS, suited, size(lead), pairs, tractors)


@subroutine
def _tractors_owed(tractor_follow: int, trump: int, paired: int, led_shape: int) -> int:
    led, kept = tractors_in(led_shape), 0
    while led:
        piece = missing = longest(led)
        led -= one_unit(missing)
        while piece >= SHORTEST_TRACTOR:
            if holds_tractors(trump, paired, kept + one_unit(piece)):
                kept += one_unit(piece)
                piece = missing = missing - piece
            else:
                piece = piece - 1 if tractor_follow == PARTIAL else 0
    return kept


@compiled
def pairing_fault(trump: int, duty: Duty, paired: int) -> int:
    """What is wrong with playing just these pairs of the pool, or LEGAL."""
    if not holds_tractors(trump, paired, duty.tractors):
        return faults.MUST_PLAY_TRACTOR
    return faults.MUST_PLAY_PAIR if count_bits(paired) < duty.pairs else faults.LEGAL


@compiled
def duty_fault(trump: int, duty: Duty, cards: Cards) -> int:
    """What is wrong with these cards of the hand, or LEGAL."""
    if size(cards) != size(duty.forced) + duty.wanted:
        return faults.WRONG_COUNT
    chosen = minus(cards, duty.forced)
    if not (contains(cards, duty.forced) and contains(duty.pool, chosen)):
        return faults.MUST_FOLLOW_SUIT
    return pairing_fault(trump, duty, doubled(chosen))
