"""The moves that the solver must try.

A hand only shrinks, so a card that is in none of its straight flushes now will never be in one. Such cards
of one rank are equal: any play stays legal if they change places, and leaves a hand with the same plays.
So the hand is searched as if it had to spend them from the lowest slot up.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import at_least, count_of, lowest_rank
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE
from paiju.games.climbing.core.state import LAST_SHAPE
from paiju.games.guandan.core.cards import by_rank, rank_slots
from paiju.games.guandan.core.movegen import own_hand
from paiju.games.guandan.core.playable import first_shape, flush_slots, next_shape
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import make_move
from paiju.games.guandan.core.ways import count_ways, nth_way
from paiju.games.kernel import MoveList, State, add_move
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.two_decks.cards import NO_CARDS, Cards, kinds, minus, plus, singles, within
from paiju.solver import hooks


@compiled
def _lowest_alike(cards: Cards, taken: Cards) -> Cards:
    """As many of each rank as were taken, from the lowest slots."""
    counts, lowest = by_rank(taken), NO_CARDS
    ranks = at_least(counts, 1)
    while ranks:
        for _ in range(count_of(counts, lowest_rank(ranks))):
            one = singles(lowest_bit(kinds(cards) & rank_slots(lowest_rank(ranks))))
            cards, lowest = minus(cards, one), plus(lowest, one)
        ranks &= ranks - 1
    return lowest


@implements(hooks.list_moves, GuandanRules)
@subroutine
def list_moves(rules: GuandanRules, state: State, merged: bool, moves: MoveList) -> int:
    if not merged:
        return kernel.list_moves(rules, state, moves)
    hand, to_beat, count = own_hand(state), int(state[LAST_SHAPE]), 0
    equal, walk = (
        within(hand.naturals, ~flush_slots(hand.naturals, hand.wilds)),
        first_shape(rules, hand, to_beat),
    )
    while walk.shape != NO_SHAPE:
        for index in range(count_ways(rules, hand, walk.shape)):
            cards = nth_way(rules, hand, walk.shape, index)
            taken = within(cards, kinds(equal))
            if taken == _lowest_alike(equal, taken):
                count = add_move(moves, count, make_move(cards, walk.shape))
        walk = next_shape(rules, hand, walk)
    return count if to_beat == NO_SHAPE else add_move(moves, count, PASS_MOVE)
