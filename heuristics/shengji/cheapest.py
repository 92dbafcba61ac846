"""Card cost, which is (is trump, step, suit), and the cheapest plays by it.

Plays compare by their costs from the highest down. So the cheapest is what remains when every card
that can be spared is dropped, the costliest first.
"""

from paiju.games.kernel import State
from paiju.games.runtime.bits import highest_bit, highest_index, lowest_bit, trailing_zeros
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.follows import Duty, pairing_fault
from paiju.games.shengji.core.order import FIRST_LANE, LANE, STEP_ZERO, SUITS, above, trump_group
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import LED_GROUP, TRUMP, WINNING_KEY, led_cards, own_hand
from paiju.games.shengji.core.tricks import key_of
from paiju.games.two_decks.cards import NO_CARDS, Cards, doubled, kinds, minus, plus, singles, size, within


@compiled
def _steps(side_cards: int) -> int:
    steps = 0
    for lane in range(SUITS):
        steps |= side_cards >> lane * LANE
    return steps & FIRST_LANE


@compiled
def cheapest_card(trump: int, slots: int) -> int:
    side = slots & ~trump_group(trump)
    return lowest_bit(side & STEP_ZERO << trailing_zeros(_steps(side)) if side else slots)


@compiled
def costliest_card(trump: int, slots: int) -> int:
    if slots & trump_group(trump):
        return highest_bit(slots)
    return highest_bit(slots & STEP_ZERO << highest_index(_steps(slots)))


@compiled
def cheapest_follow(trump: int, duty: Duty) -> Cards:
    if duty.wanted == 1:
        return plus(duty.forced, singles(cheapest_card(trump, kinds(duty.pool))))
    kept = untried = duty.pool
    while size(kept) > duty.wanted:
        card = singles(costliest_card(trump, kinds(untried)))
        untried = minus(untried, card)
        if pairing_fault(trump, duty, doubled(minus(kept, card))) == faults.LEGAL:
            kept = minus(kept, card)
    return plus(duty.forced, kept)


@compiled
def contenders(view: State) -> Cards:
    """The cards that a winning play could be made of. Any such play meets the seat's duties."""
    suited = within(own_hand(view), view[LED_GROUP])
    return suited if kinds(suited) else within(own_hand(view), trump_group(view[TRUMP]))


@compiled
def cheapest_winner(rules: Rules, view: State) -> Cards:
    """The cheapest play that takes the trick over, or NO_CARDS."""
    kept = untried = contenders(view)
    wanted = size(led_cards(view))
    if wanted == 1:
        return singles(lowest_bit(kinds(kept) & above(view[TRUMP], view[WINNING_KEY])))
    if key_of(rules, view, kept) <= view[WINNING_KEY]:
        return NO_CARDS
    while size(kept) > wanted:
        card = singles(highest_bit(kinds(untried)))
        untried = minus(untried, card)
        if key_of(rules, view, minus(kept, card)) > view[WINNING_KEY]:
            kept = minus(kept, card)
    return kept
