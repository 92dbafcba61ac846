"""Every legal move, counted and numbered. There can be millions, so each is made from its number."""

import math

import numpy as np

from paiju.games import kernel
from paiju.games.kernel import Move, MoveList, State, add_move, move_at
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below
from paiju.games.shengji.core.dealing import list_declarations
from paiju.games.shengji.core.follows import Duty, duty_of
from paiju.games.shengji.core.moves import holds_tractors
from paiju.games.shengji.core.order import group_number, side_suits
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import DECLARING, PHASE, SETTLED, TRUMP, own_hand
from paiju.games.two_decks.cards import SLOTS, Cards, doubled, kinds, plus, unpaired, within

_CHOOSE = np.array([[math.comb(total, taken) for taken in range(SLOTS)] for total in range(SLOTS)])


@compiled
def _nth_subset(slots: int, taken: int, index: int) -> int:
    chosen = 0
    while taken:
        slot = lowest_bit(slots)
        slots -= slot
        with_slot = _CHOOSE[count_bits(slots), taken - 1]
        if index < with_slot:
            chosen, taken = chosen | slot, taken - 1
        else:
            index -= with_slot
    return chosen


@compiled
def _count_leads(suited: Cards) -> int:
    count = 1 << count_bits(unpaired(suited))
    for _ in range(count_bits(doubled(suited))):
        count *= 3
    return count - 1


@compiled
def _nth_lead(suited: Cards, index: int) -> Cards:
    """Read `index` + 1 as one digit for each kind: how many of its copies go."""
    digits, slots, lead = index + 1, kinds(suited), (0, 0)
    while digits:
        slot = lowest_bit(slots)
        digits, copies = divmod(digits, 3 if slot & doubled(suited) else 2)
        lead = plus(lead, (slot if copies > 0 else 0, slot if copies > 1 else 0))
        slots -= slot
    return lead


@subroutine
def _find_lead(view: State, index: int) -> tuple[int, Move]:
    passed = 0
    for number in range(side_suits(view[TRUMP]) + 1):
        suited = within(own_hand(view), group_number(view[TRUMP], number))
        if 0 <= index - passed < _count_leads(suited):
            return passed, _nth_lead(suited, index - passed)
        passed += _count_leads(suited)
    return passed, (0, 0)


@subroutine
def _find_choice(trump: int, duty: Duty, index: int) -> tuple[int, Move]:
    """`_find` for a follow or a burial. They are ordered by their number of pairs, the pairs, the singles."""
    passed, paired = 0, doubled(duty.pool)
    for pairs in range(duty.pairs, min(duty.wanted // 2, count_bits(paired)) + 1):
        odd = duty.wanted - 2 * pairs
        fillings = _CHOOSE[count_bits(kinds(duty.pool)) - pairs, odd]
        pairings = _CHOOSE[count_bits(paired), pairs]
        # Without tractors to check, all pairings are passed in one step.
        stride = 1 if duty.tractors else pairings
        for first in range(0, pairings, stride):
            if duty.tractors and not holds_tractors(trump, _nth_subset(paired, pairs, first), duty.tractors):
                continue
            if 0 <= index - passed < stride * fillings:
                pairing, filling = divmod(index - passed, fillings)
                twice = _nth_subset(paired, pairs, first + pairing)
                once = _nth_subset(kinds(duty.pool) - twice, odd, filling)
                return passed, plus(duty.forced, (twice | once, twice))
            passed += stride * fillings
    return passed, (0, 0)


@subroutine
def _find(rules: Rules, view: State, index: int) -> tuple[int, Move]:
    """A count, and the move with that number. If there is no such move, the count is that of all moves."""
    if is_leading(view):
        return _find_lead(view, index)
    return _find_choice(view[TRUMP], duty_of(rules, view), index)


@compiled
def count_plays(rules: Rules, view: State) -> int:
    return _find(rules, view, np.int64(-1))[0]  # type: ignore[arg-type]


@implements(kernel.list_moves, Rules)
def list_moves(rules: Rules, view: State, moves: MoveList) -> int:
    if view[PHASE] <= DECLARING:
        return list_declarations(rules, view, moves)
    count = 0 if view[PHASE] == SETTLED else count_plays(rules, view)
    for index in range(min(count, len(moves))):
        add_move(moves, index, _find(rules, view, index)[1])
    return count


@implements(kernel.nth_move, Rules)
def nth_move(rules: Rules, view: State, index: int, scratch: MoveList) -> Move:
    if view[PHASE] <= DECLARING:
        list_declarations(rules, view, scratch)
        return move_at(scratch, index)
    return _find(rules, view, index)[1]


@implements(kernel.random_move, Rules)
def random_move(rules: Rules, view: State, stream: Stream, scratch: MoveList) -> Move:
    if view[PHASE] <= DECLARING:
        return move_at(scratch, below(stream, list_declarations(rules, view, scratch)))
    return _find(rules, view, below(stream, count_plays(rules, view)))[1]
