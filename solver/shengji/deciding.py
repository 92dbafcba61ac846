"""The ranks that an answer rests on, for `partitions`. With any slot, they have all higher ones of its group.

Ranks matter in two ways: they say who takes a trick, and whether a throw stands. The cards below the
deciding ones do neither, so they could change places among themselves.
"""

from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import count_bits, highest_bit, lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.shengji.core.moves import SHORTEST_TRACTOR, is_throw, unit_tops
from paiju.games.shengji.core.order import (
    NO_HEIGHT,
    between,
    group_number,
    group_of,
    lane_slots,
    side_suits,
    tied_slots,
    trump_group,
)
from paiju.games.shengji.core.rules import SEATS, Rules, seat_after
from paiju.games.shengji.core.state import (
    LED_GROUP,
    LEVEL,
    PLAYS_MADE,
    TRICK,
    TRUMP,
    TURN,
    WINNER,
    WINNING_KEY,
    cards_at,
    hand_of,
    led_cards,
    of_seat,
    own_hand,
)
from paiju.games.shengji.core.tricks import key_of
from paiju.games.two_decks.cards import doubled, kinds, size, unpaired, within
from paiju.heuristics.shengji.equals import next_lower, repeats_in, worth_the_same
from paiju.solver import partitions
from paiju.solver.shengji.moves import in_other_hands


@compiled
def _and_higher(trump: int, slots: int) -> int:
    if slots & tied_slots(trump):
        slots |= tied_slots(trump)
    closed = -lowest_bit(slots & trump_group(trump)) & trump_group(trump)
    for lane in range(side_suits(trump)):
        closed |= -lowest_bit(slots & lane_slots(lane)) & lane_slots(lane)
    return closed


@compiled
def _is_contested(rules: Rules, state: State, winning_slots: int) -> bool:
    """Whether another play to the finished trick would have taken it, had its cards been higher."""
    group = group_of(state[TRUMP], winning_slots)
    for steps in range(1, SEATS):
        cards = cards_at(state, of_seat(TRICK, seat_after(state[WINNER], steps)))
        if kinds(cards) & ~group == 0 and (size(cards) == 1 or key_of(rules, state, cards) != NO_HEIGHT):
            return True
    return False


@implements(partitions.with_last_move, Rules)
def with_last_move(rules: Rules, child: State, deciding: int) -> int:
    trump = child[TRUMP]
    if child[PLAYS_MADE] == 0:
        winning_slots = between(trump, child[WINNING_KEY], child[WINNING_KEY])
        is_contested = _is_contested(rules, child, winning_slots)
        return _and_higher(trump, deciding | winning_slots if is_contested else deciding)
    if child[PLAYS_MADE] == 1 and is_throw(trump, led_cards(child)):
        return _and_higher(trump, deciding | kinds(led_cards(child)))
    return deciding


@compiled
def _throw_stoppers(state: State, others: int) -> int:
    """Cards of the other hands that are enough to stop all of the leader's throws that fail."""
    trump, hand, others_pairs, stoppers = state[TRUMP], own_hand(state), 0, 0
    for steps in range(1, SEATS):
        others_pairs |= doubled(hand_of(state, seat_after(state[TURN], steps)))
    for number in range(side_suits(trump) + 1):
        group = group_number(trump, number)
        held, paired = kinds(hand) & group, doubled(hand) & group
        if count_bits(held) > 1:
            stoppers |= highest_bit(others & group & -lowest_bit(held))
            higher_pairs = others_pairs & group & -lowest_bit(paired)
            has_tractor = higher_pairs != 0 and unit_tops(trump, paired, SHORTEST_TRACTOR) != 0
            stoppers |= higher_pairs if has_tractor else highest_bit(higher_pairs)
    return stoppers


@implements(partitions.with_unlisted_moves, Rules)
@subroutine
def with_unlisted_moves(rules: Rules, state: State, deciding: int) -> int:
    trump, others = state[TRUMP], in_other_hands(state)
    if state[PLAYS_MADE] == 0:
        deciding = _and_higher(trump, deciding | _throw_stoppers(state, others))
    # A card that was left out as equal to a lower one must stay equal to it.
    added = deciding
    while added:
        added = _lower_equals(state, added, others) & ~deciding
        added = _and_higher(trump, added) & ~deciding
        deciding |= added
    return deciding


@compiled
def _lower_equals(state: State, slots: int, others: int) -> int:
    repeats, lower = repeats_in(state, slots & _choices(state), others), 0
    while repeats:
        lower |= next_lower(state, lowest_bit(repeats))
        repeats -= lowest_bit(repeats)
    return lower


@compiled
def _choices(state: State) -> int:
    """The slots of the hand, less those that it cannot play since it has enough of the led group."""
    hand = own_hand(state)
    if state[PLAYS_MADE] and size(within(hand, state[LED_GROUP])) >= size(led_cards(state)):
        return kinds(hand) & int(state[LED_GROUP])
    return kinds(hand)


@implements(partitions.are_alike, Rules)
def are_alike(rules: Rules, state: State, deciding: int, move: Move, other: Move) -> bool:
    own, theirs = kinds(move) & ~kinds(other), kinds(other) & ~kinds(move)
    if doubled(move) != doubled(other) or (own | theirs) & (deciding | ~unpaired(own_hand(state))):
        return False
    while own:
        one, another = lowest_bit(own), lowest_bit(theirs)
        if another & group_of(state[TRUMP], one) & worth_the_same(state[LEVEL], one) == 0:
            return False
        own, theirs = own - one, theirs - another
    return theirs == 0
