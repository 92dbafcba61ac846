"""The moves that differ in more than their suits.

Each takes as few wild cards as it can, and the suits that its hand's straight flushes can best spare.
"""

from typing import NamedTuple

from paiju.games.climbing.core.cards import at_least, card, count_of, exactly, lowest_rank
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import LAST_SHAPE, PHASE, PLAYING
from paiju.games.guandan.core.cards import (
    HEARTS,
    JOKER_SLOTS,
    JOKERS,
    LEVEL_STRENGTH,
    SUITED,
    SUITS,
    Hand,
    rank_in,
    rank_of_place,
    rank_of_strength,
    rank_slots,
    wild_cards,
)
from paiju.games.guandan.core.movegen import add_pass, own_hand
from paiju.games.guandan.core.playable import (
    SMALLEST_BOMB,
    first_shape,
    flush_at,
    flush_slots,
    next_shape,
)
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    FLUSH,
    FOUR_JOKERS,
    FULL_HOUSE,
    PAIR,
    STRAIGHT,
    TRIO,
    beats,
    bomb_kind,
    is_run,
    kind_of,
    length_of,
    make_move,
    make_shape,
    rank_of,
    size_of,
    width_of,
)
from paiju.games.guandan.core.tribute import cards_to_give, giving
from paiju.games.kernel import MoveList, State, add_move
from paiju.games.runtime.bits import lowest_bit, lowest_bits, trailing_zeros
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.two_decks.cards import NO_CARDS, Cards, doubled, kinds, pairs, plus, singles, size, within
from paiju.heuristics import policies
from paiju.heuristics.learned import features
from paiju.heuristics.parameters import Values

_SMALL_HAND = 10
"""With no more cards than this, wasteful plays are candidates too: they may be the quickest way out."""


class _Flushes(NamedTuple):
    """The slots to spare."""

    possible: int
    cheapest: int
    """Those of the straight flushes that take the fewest wilds."""


@compiled
def _flushes_of(hand: Hand) -> _Flushes:
    possible = cheapest = flush_slots(hand.naturals, hand.wilds)
    for wilds in range(hand.wilds - 1 if possible else -1, -1, -1):
        fewer = flush_slots(hand.naturals, wilds)
        cheapest = fewer if fewer else cheapest
    return _Flushes(possible, cheapest)


@compiled
def _take(naturals: Cards, flushes: _Flushes, rank: int, copies: int) -> Cards:
    """That many cards of a rank, or all if there are fewer."""
    held, taken = within(naturals, rank_slots(rank)), NO_CARDS
    if size(held) <= copies:
        return held
    first, possible = kinds(held), flushes.possible
    for slots in (
        first & ~possible,
        doubled(held),
        first & possible & ~flushes.cheapest,
        first & flushes.cheapest,
    ):
        taken = plus(taken, singles(lowest_bits(slots, copies - size(taken))))
    return taken


@compiled
def _add_filled(hand: Hand, naturals: Cards, shape: int, moves: MoveList, count: int) -> int:
    """Add a play with wilds for the cards that it lacks, if the hand has that many."""
    lacking = size_of(kind_of(shape)) - size(naturals)
    if lacking > hand.wilds:
        return count
    return add_move(moves, count, make_move(plus(naturals, wild_cards(hand.level, lacking)), shape))


@compiled
def _take_run(rules: GuandanRules, hand: Hand, flushes: _Flushes, shape: int) -> Cards:
    """No cards, if they could only be a straight flush."""
    kind, place, taken = kind_of(shape), rank_of(shape), NO_CARDS
    for step in range(length_of(kind)):
        taken = plus(taken, _take(hand.naturals, flushes, rank_of_place(place + step), width_of(kind)))
    slots = kinds(taken)
    suit = trailing_zeros(slots) % SUITS
    # Some referees go by the printed suits, and so take hearts with a wild for a flush too.
    is_flush = slots & ~flush_at(place, suit) == 0 and (slots == flush_at(place, suit) or suit == HEARTS)
    if kind != STRAIGHT or rules.flush_as_straight or not is_flush:
        return taken
    other = lowest_bit(kinds(hand.naturals) & flush_at(place, 0) * rank_slots(0) & ~slots)
    return singles(slots & ~rank_slots(rank_in(other)) | other) if other else NO_CARDS


@compiled
def _add_flushes(hand: Hand, shape: int, moves: MoveList, count: int) -> int:
    for suit in range(SUITS):
        held = singles(kinds(hand.naturals) & flush_at(rank_of(shape), suit))
        count = _add_filled(hand, held, shape, moves, count)
    return count


@compiled
def _kickers(rules: GuandanRules, hand: Hand, trio: int, is_small: bool) -> int:
    """The strengths that are worth trying for the pair of a full house."""
    counts = hand.by_strength
    allowed = (SUITED | JOKERS * rules.joker_pair_kicker) & ~card(trio)
    if is_small:
        return (at_least(counts, width_of(PAIR)) | at_least(counts, 1) & SUITED) & allowed
    whole, split = (
        exactly(counts, width_of(PAIR)) & allowed & SUITED,
        exactly(counts, width_of(TRIO)) & allowed,
    )
    return whole | lowest_bit(split) | (0 if whole else lowest_bit(exactly(counts, 1) & allowed & SUITED))


@compiled
def _add_full_houses(
    rules: GuandanRules, hand: Hand, flushes: _Flushes, shape: int, moves: MoveList, count: int
) -> int:
    trio = _take(hand.naturals, flushes, rank_of_strength(rank_of(shape), hand.level), width_of(TRIO))
    is_small = size(hand.naturals) + hand.wilds <= _SMALL_HAND
    kickers = _kickers(rules, hand, rank_of(shape), is_small)
    while kickers:
        pair = _take(
            hand.naturals, flushes, rank_of_strength(lowest_rank(kickers), hand.level), width_of(PAIR)
        )
        count, kickers = _add_filled(hand, plus(trio, pair), shape, moves, count), kickers & (kickers - 1)
    # Two wilds beside three cards of the level are only a bomb to some referees.
    takes_wild_pair = is_small and rank_of(shape) != LEVEL_STRENGTH
    return _add_filled(hand, trio, shape, moves, count) if takes_wild_pair else count


@compiled
def _wastes_wilds(hand: Hand, shape: int, to_beat: int) -> bool:
    """Whether a bomb has a wild that it could do without, in a hand that has other uses for it."""
    width = width_of(kind_of(shape))
    if width <= max(SMALLEST_BOMB, count_of(hand.by_strength, rank_of(shape))):
        return False
    smaller = make_shape(bomb_kind(width - 1), rank_of(shape))
    return size(hand.naturals) > _SMALL_HAND and (to_beat == NO_SHAPE or beats(smaller, to_beat))


@compiled
def _add_shape(
    rules: GuandanRules, hand: Hand, flushes: _Flushes, shape: int, to_beat: int, moves: MoveList, count: int
) -> int:
    kind = kind_of(shape)
    if kind == FLUSH:
        return _add_flushes(hand, shape, moves, count)
    if kind == FULL_HOUSE:
        return _add_full_houses(rules, hand, flushes, shape, moves, count)
    if kind == FOUR_JOKERS:
        taken = pairs(JOKER_SLOTS)
    elif is_run(kind):
        taken = _take_run(rules, hand, flushes, shape)
    else:
        taken = _take(hand.naturals, flushes, rank_of_strength(rank_of(shape), hand.level), width_of(kind))
        is_lowered = kinds(taken) == 0 and rank_of_strength(rank_of(shape), hand.level) != hand.level
        if is_lowered or _wastes_wilds(hand, shape, to_beat):
            return count
    return _add_filled(hand, taken, shape, moves, count)


@compiled
def _list_gifts(rules: GuandanRules, view: State, hand: Hand, flushes: _Flushes, moves: MoveList) -> int:
    slots, count = cards_to_give(rules, view), 0
    while slots:
        rank = rank_in(lowest_bit(slots))
        spared = kinds(_take(hand.naturals, flushes, rank, 1))
        count = add_move(moves, count, giving(spared if spared else lowest_bit(slots)))
        slots &= ~rank_slots(rank)
    return count


@implements(features.list_choices, GuandanRules)
@subroutine
def list_choices(rules: GuandanRules, view: State, moves: MoveList) -> int:
    hand, to_beat = own_hand(view), int(view[LAST_SHAPE])
    flushes = _flushes_of(hand)
    if view[PHASE] != PLAYING:
        return _list_gifts(rules, view, hand, flushes, moves)
    count, walk = add_pass(view, moves, 0), first_shape(rules, hand, to_beat)
    while walk.shape != NO_SHAPE:
        count = _add_shape(rules, hand, flushes, walk.shape, to_beat, moves, count)
        walk = next_shape(rules, hand, walk)
    return count


@implements(policies.list_candidates, GuandanRules)
def list_candidates(rules: GuandanRules, view: State, values: Values, moves: MoveList) -> int:
    return list_choices(rules, view, moves)
