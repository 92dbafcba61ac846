"""The plays that the solver tries.

A throw that fails is left out. It leads one of its units, which the seat could have led as it is,
and can only add a penalty for the seat's own side.
"""

from paiju.games.kernel import MoveList, State, add_move
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.follows import duty_of
from paiju.games.shengji.core.moves import is_throw
from paiju.games.shengji.core.order import group_number, side_suits, unbeaten
from paiju.games.shengji.core.rules import SEATS, Rules, seat_after
from paiju.games.shengji.core.state import PLAYS_MADE, TRUMP, TURN, hand_of, own_hand
from paiju.games.shengji.core.throws import beatable_unit
from paiju.games.two_decks.cards import Cards, doubled, kinds, pairs, singles, within
from paiju.heuristics.shengji.equals import list_follows, repeats_in, takes_lowest


@compiled
def in_other_hands(state: State) -> int:
    slots = 0
    for steps in range(1, SEATS):
        slots |= kinds(hand_of(state, seat_after(state[TURN], steps)))
    return slots


@compiled
def in_all_hands(state: State) -> int:
    return in_other_hands(state) | kinds(own_hand(state))


@compiled
def list_plays(rules: Rules, state: State, merged: bool, moves: MoveList) -> int:
    others = in_other_hands(state)
    if state[PLAYS_MADE]:
        duty = duty_of(rules, state)
        return list_follows(state, duty, repeats_in(state, kinds(duty.pool), others) if merged else 0, moves)
    repeats = repeats_in(state, kinds(own_hand(state)), others) if merged else 0
    count, slots = 0, kinds(own_hand(state)) & ~repeats
    while slots:
        count = add_move(moves, count, singles(lowest_bit(slots)))
        slots -= lowest_bit(slots)
    for number in range(side_suits(state[TRUMP]) + 1):
        group = group_number(state[TRUMP], number)
        tops = unbeaten(state[TRUMP], group, others)
        count = _add_larger_leads(
            rules.throw_check, state, within(own_hand(state), group), tops, repeats, moves, count
        )
    return count


@subroutine
def _add_larger_leads(
    throw_check: int, state: State, suited: Cards, tops: int, repeats: int, moves: MoveList, count: int
) -> int:
    """Add every choice of pairs; and if none of its units can be beaten, with every choice of top singles."""
    paired = doubled(suited)
    while count <= len(moves):
        if paired == 0 or kinds(beatable_unit(throw_check, state, pairs(paired))) == 0:
            count = _add_with_singles(state, paired, kinds(suited) & tops & ~paired, repeats, moves, count)
        elif not is_throw(state[TRUMP], pairs(paired)):
            count = add_move(moves, count, pairs(paired))
        if paired == 0:
            break
        paired = (paired - 1) & doubled(suited)
    return count


@compiled
def _add_with_singles(state: State, paired: int, tops: int, repeats: int, moves: MoveList, count: int) -> int:
    odd = tops
    while count <= len(moves):
        if (paired or count_bits(odd) > 1) and takes_lowest(state, odd, repeats):
            count = add_move(moves, count, (paired | odd, paired))
        if odd == 0:
            break
        odd = (odd - 1) & tops
    return count
