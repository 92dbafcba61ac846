"""A uniformly random move in any variant. Leads with wild cards run to thousands, and are only counted.

It is the very move that the same random number picks from `list_moves`.
"""

import math

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    COPIES,
    DECK,
    JOKERS,
    RANKS,
    SUITED_RANKS,
    at_least,
    card,
    exactly,
    lowest_rank,
    minus,
    size,
    wilds_in,
)
from paiju.games.climbing.core.moves import (
    KICKER_WIDTH,
    NO_SHAPE,
    PASS,
    ROCKET_SINGLE,
    body_of,
    is_bomb,
    kicker_count,
    kind_of,
    length_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.core.state import LAST_SHAPE, PHASE, PLAYING, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.movegen import kicker_pool, spare_cards
from paiju.games.climbing.doudizhu.core.random_move import random_classic_move
from paiju.games.climbing.doudizhu.core.rules import ANY, STRICT, Rules, allows
from paiju.games.climbing.doudizhu.core.wild_movegen import WildHand, add_bodies, add_wild_bombs, next_bodies
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import WORD_BITS, count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below

# A *tally* is a generating function: the numbers of ways to choose 0 to 4 cards, packed into one word as
# the coefficients of a polynomial. The tally of several ranks is the product of their tallies.
_FIELD_BITS = 12
_ALIKE = [sum(1 << (_FIELD_BITS * cards) for cards in range(copies + 1)) for copies in range(COPIES + 1)]
_TALLIES = np.array(
    [[pow(rank, ranks, 1 << WORD_BITS) for ranks in range(RANKS + 1)] for rank in _ALIKE], np.uint64
)
"""The tally of some ranks that are held equally often, by their copies and then by their number."""
_CHOOSE = np.array([[math.comb(items, chosen) for chosen in range(RANKS + 1)] for items in range(RANKS + 1)])


@compiled
def _tally(cards: int, start: np.uint64) -> int:
    for copies in range(1, COPIES + 1):
        start *= _TALLIES[copies, count_bits(exactly(cards, copies))]
    return np.int64(start)  # type: ignore[return-value]


@compiled
def _field(tally: int, cards: int) -> int:
    return tally >> (_FIELD_BITS * cards) & ((1 << _FIELD_BITS) - 1)


@compiled
def _count_plays(rules: Rules, hand: WildHand, shape: int) -> int:
    body, needed, width = body_of(shape), kicker_count(shape), KICKER_WIDTH[kind_of(shape)]
    lacking = minus(body, hand.naturals)
    wilds, spare = hand.wilds - size(lacking), spare_cards(rules, hand.naturals, shape)
    # Times a rank of four, each field has the sum of all up to it: the bodies with at most so many swaps.
    bodies = _tally(body - lacking, _TALLIES[COPIES, 1]) if wilds else 1
    if needed == 0:
        count = _field(bodies, wilds)
    elif width == 2:
        count = _count_with_pairs(bodies, spare, needed, wilds)
    else:
        pool = kicker_pool(rules, spare, shape)
        count = _count_with_singles(bodies, pool, needed, wilds)
        if rules.kickers == STRICT and pool & JOKERS == JOKERS:
            count -= _count_with_singles(bodies, pool - JOKERS, needed - 2, wilds)
    is_own_rank = needed == 0 and card(rank_of(shape)) == hand.wild
    return count - (size(body) + needed * width <= hand.wilds and not is_own_rank)


@compiled
def _count_with_singles(bodies: int, pool: int, needed: int, wilds: int) -> int:
    choices, cards, count = _tally(pool, np.uint64(1)), size(pool), 0
    while needed >= 0 and wilds >= 0:
        # No hand is so large that both the cards chosen and those left are more than a tally counts.
        count += (
            _field(choices, min(needed, cards - needed)) * _field(bodies, wilds) if needed <= cards else 0
        )
        needed, wilds = needed - 1, wilds - 1
    return count


@compiled
def _count_with_pairs(bodies: int, spare: int, needed: int, wilds: int) -> int:
    """Count the plays whose kickers are pairs. Each pair is natural, half wild, or wild."""
    paired, held, count = count_bits(at_least(spare, 2)), count_bits(at_least(spare, 1) & SUITED_RANKS), 0
    while needed >= 0 and wilds >= 0:
        natural = min(needed, paired)
        while natural >= 0 and needed - natural <= wilds:
            halved = needed - natural
            count += (
                _CHOOSE[paired, natural] * _CHOOSE[held - natural, halved] * _field(bodies, wilds - halved)
            )
            natural -= 1
        needed, wilds = needed - 1, wilds - 2
    return count


@compiled
def _list_counts(rules: Rules, hand: WildHand, rows: MoveList) -> tuple[int, int]:
    """Write each shape beside the number of leads before its own. Returns the rows and the leads."""
    listed = leads = 0
    kind, length, starts = next_bodies(rules, hand, PASS, 0)
    while starts:
        shape = make_shape(kind, length, lowest_rank(starts))
        listed = kernel.add_move(rows, listed, (leads, shape))
        leads += _count_plays(rules, hand, shape)
        starts &= starts - 1
        if starts == 0:
            kind, length, starts = next_bodies(rules, hand, kind, length)
    return listed, leads


@subroutine
def _random_lead(rules: Rules, hand: WildHand, stream: Stream, scratch: MoveList) -> Move:
    row, leads = _list_counts(rules, hand, scratch)
    index = below(stream, leads + add_wild_bombs(rules, hand, NO_SHAPE, scratch, row) - row)
    if index >= leads:
        return kernel.move_at(scratch, row + index - leads)
    while kernel.move_at(scratch, row - 1)[0] > index:
        row -= 1
    before, shape = kernel.move_at(scratch, row - 1)
    add_bodies(rules, hand, kind_of(shape), length_of(shape), card(rank_of(shape)), scratch, before - index)
    return kernel.move_at(scratch, 0)


@implements(kernel.random_move, Rules)
def random_move(rules: Rules, view: State, stream: Stream, scratch: MoveList) -> Move:
    hand, wilds = own_hand(view), wilds_in(own_hand(view), view[WILD])
    if rules.deck == DECK and wilds == 0 and not is_bomb(view[LAST_SHAPE]):
        return random_classic_move(rules, view, stream, scratch)
    is_lead = view[PHASE] == PLAYING and view[LAST_SHAPE] == NO_SHAPE
    if wilds and is_lead and rules.kickers != ANY and not allows(rules, ROCKET_SINGLE):
        return _random_lead(rules, WildHand(hand - wilds, view[WILD], size(wilds), False), stream, scratch)
    return kernel.random_listed(rules, view, stream, scratch)
