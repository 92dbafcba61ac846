"""Moves that differ only by equal cards, listed once.

Two unpaired cards of a hand are equal if they are in one group, are worth the same, and no card
outside the hand lies at or between their heights. Neither can be part of a pair or a tractor, and
every comparison with another seat's card comes out the same, so swapping them changes no result.
"""

from paiju.games.kernel import MoveList, State, add_move
from paiju.games.runtime.bits import count_bits, highest_bit, lowest_bit, lowest_bits, next_subset
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.follows import Duty, pairing_fault
from paiju.games.shengji.core.order import between, fives, group_of, ten_pointers, tied_slots, top_height
from paiju.games.shengji.core.state import LEVEL, PLAYS_MADE, TRUMP, WINNING_KEY, own_hand
from paiju.games.two_decks.cards import doubled, kinds, plus, unpaired


@compiled
def worth_the_same(level: int, slot: int) -> int:
    """The slots of all cards with as many points as this one."""
    five, ten = fives(level), ten_pointers(level)
    return five if slot & five else ten if slot & ten else ~(five | ten)


@compiled
def next_lower(view: State, slot: int) -> int:
    """The nearest lower unpaired card of the hand that is worth the same, or 0."""
    return highest_bit(unpaired(own_hand(view)) & worth_the_same(view[LEVEL], slot) & (slot - 1))


@compiled
def repeats_in(view: State, slots: int, in_other_hands: int) -> int:
    """Those of these slots whose card is equal to a lower one of the hand."""
    trump, repeats, rest = view[TRUMP], 0, slots & unpaired(own_hand(view))
    outside = in_other_hands
    if view[PLAYS_MADE]:
        outside |= between(trump, view[WINNING_KEY], view[WINNING_KEY])
    while rest:
        slot = lowest_bit(rest)
        lower = next_lower(view, slot) & group_of(trump, slot)
        if lower:
            span = between(trump, top_height(trump, lower), top_height(trump, slot))
            if outside & span == 0 or span == tied_slots(trump):
                repeats |= slot
        rest -= slot
    return repeats


@compiled
def takes_lowest(view: State, chosen: int, repeats: int) -> bool:
    """Whether these unpaired cards are the lowest among their equals."""
    rest = chosen & repeats
    while rest:
        if next_lower(view, lowest_bit(rest)) & chosen == 0:
            return False
        rest -= lowest_bit(rest)
    return True


@compiled
def _add_fillings(view: State, duty: Duty, paired: int, repeats: int, moves: MoveList, count: int) -> int:
    others, wanted = kinds(duty.pool) - paired, duty.wanted - 2 * count_bits(paired)
    odd = lowest_bits(others, wanted)
    while count_bits(odd) == wanted and count <= len(moves):
        if takes_lowest(view, odd, repeats):
            count = add_move(moves, count, plus(duty.forced, (paired | odd, paired)))
        odd = next_subset(others, odd)
        if odd == 0:
            break
    return count


@subroutine
def list_follows(view: State, duty: Duty, repeats: int, moves: MoveList) -> int:
    """The ways to meet a duty, but for those with needless `repeats`. Counting stops at a full list."""
    count, paired = 0, doubled(duty.pool) if duty.wanted > 1 else 0
    every_pair = paired
    while True:
        if 2 * count_bits(paired) <= duty.wanted and pairing_fault(view[TRUMP], duty, paired) == faults.LEGAL:
            count = _add_fillings(view, duty, paired, repeats, moves, count)
        if paired == 0:
            return count
        paired = (paired - 1) & every_pair
