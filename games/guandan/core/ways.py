"""The ways in which a hand can make a shape, with all choices of suits and of wild cards.

They are counted by formula, and any one is made from its number, so a random move needs no list.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from paiju.games.climbing.core.cards import MOST_COPIES, count_of
from paiju.games.guandan.core.cards import (
    ACE,
    ALL_SUITS,
    JOKER_SLOTS,
    MOST_WILDS,
    RANKS,
    SUITED,
    SUITED_SLOTS,
    SUITS,
    Hand,
    first_slot,
    rank_of_place,
    rank_of_strength,
    rank_slots,
    wild_cards,
)
from paiju.games.guandan.core.playable import flush_at, flush_starts
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    FLUSH,
    FOUR_JOKERS,
    FULL_HOUSE,
    PAIR,
    STRAIGHT,
    TRIO,
    is_run,
    kind_of,
    length_of,
    rank_of,
    width_of,
)
from paiju.games.runtime import lookup
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.two_decks.cards import NO_CARDS, Cards, doubled, kinds, pairs, plus, singles, within

_PATTERNS, _CHOICES, _COUNT_BITS = 1 << 2 * SUITS, 19, 5
"""A *pattern* is the cards of one rank: a bit for each suit held, and then one for each held twice."""


def _pattern_of(copies: tuple[int, ...]) -> int:
    return sum(1 << suit + SUITS * copy for suit, held in enumerate(copies) for copy in range(held))


def _tabulate() -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """For each pattern and each number of cards, how many choices there are, and the choices."""
    counts = np.zeros((_PATTERNS, MOST_COPIES + 1), np.int64)
    choices = np.zeros((*counts.shape, _CHOICES), np.uint8)
    patterns = {copies: _pattern_of(copies) for copies in product(range(3), repeat=SUITS)}
    for held, pattern in patterns.items():
        for chosen in product(*(range(copies + 1) for copies in held)):
            row = pattern, sum(chosen)
            choices[row][counts[row]] = patterns[chosen]
            counts[row] += 1
    # The first fields stay empty, so that a number of cards below zero has no choices.
    return (counts << _COUNT_BITS * (MOST_WILDS + np.arange(MOST_COPIES + 1))).sum(axis=1), choices


_CHOICE_COUNTS, _ALL_CHOICES = _tabulate()
_choice_at = lookup.reader("guandan_suit_choices", _ALL_CHOICES)


@compiled
def _pattern(cards: Cards, rank: int) -> int:
    held = within(cards, rank_slots(rank))
    return kinds(held) >> first_slot(rank) | doubled(held) >> first_slot(rank) << SUITS


@compiled
def _choices(pattern: int, copies: int) -> int:
    return int(_CHOICE_COUNTS[pattern]) >> _COUNT_BITS * (copies + MOST_WILDS) & (1 << _COUNT_BITS) - 1


@compiled
def _nth_choice(cards: Cards, rank: int, copies: int, index: int) -> Cards:
    chosen = _choice_at((_pattern(cards, rank) * (MOST_COPIES + 1) + copies) * _CHOICES + index)
    return (chosen & ALL_SUITS) << first_slot(rank), chosen >> SUITS << first_slot(rank)


@compiled
def _count_sets(cards: Cards, rank: int, width: int, wilds: int) -> int:
    pattern = _pattern(cards, rank)
    with_wilds = _choices(pattern, width - 1) * int(wilds > 0) + _choices(pattern, width - 2) * int(wilds > 1)
    return _choices(pattern, width) + with_wilds


@compiled
def _nth_set(hand: Hand, rank: int, width: int, index: int) -> Cards:
    """Those with fewer wilds come first."""
    pattern, wilds = _pattern(hand.naturals, rank), 0
    while index >= _choices(pattern, width - wilds):
        index, wilds = index - _choices(pattern, width - wilds), wilds + 1
    return plus(_nth_choice(hand.naturals, rank, width - wilds, index), wild_cards(hand.level, wilds))


@compiled
def _wilds_for_set(rules: GuandanRules, hand: Hand, rank: int, width: int) -> int:
    if rank > ACE:
        return 0
    return hand.wilds if rank == hand.level or rules.low_wilds else min(hand.wilds, width - 1)


@compiled
def _count_runs(cards: Cards, start: int, end: int, width: int, wilds: int) -> int:
    """The ways to fill these places: a product of polynomials in the number of wilds used."""
    with_none, with_one, with_two = 1, 0, 0
    for place in range(start, end):
        pattern = _pattern(cards, rank_of_place(place))
        whole, one_short = _choices(pattern, width), _choices(pattern, width - 1)
        with_two = with_two * whole + with_one * one_short + with_none * _choices(pattern, width - 2)
        with_none, with_one = with_none * whole, with_one * whole + with_none * one_short
    return with_none + with_one * int(wilds > 0) + with_two * int(wilds > 1)


@subroutine
def _nth_run(cards: Cards, level: int, wilds: int, shape: int, index: int) -> Cards:
    width, end = width_of(kind_of(shape)), rank_of(shape) + length_of(kind_of(shape))
    chosen = NO_CARDS
    for place in range(rank_of(shape), end):
        rank = rank_of_place(place)
        for used in range(wilds + 1):
            choices = _choices(_pattern(cards, rank), width - used)
            ways = choices * _count_runs(cards, place + 1, end, width, wilds - used) if choices else 0
            if index < ways:
                part = plus(_nth_choice(cards, rank, width - used, index % choices), wild_cards(level, used))
                chosen, index, wilds = plus(chosen, part), index // choices, wilds - used
                break
            index -= ways
    return chosen


@compiled
def _barred_flushes(rules: GuandanRules, hand: Hand, place: int) -> int:
    """The slots of the straight flushes at a place that may not be played as plain straights."""
    slots = 0
    for suit in range(SUITS):
        flush = flush_at(place, suit)
        slots |= flush * int(kinds(hand.naturals) & flush == flush)
    return 0 if rules.flush_as_straight else slots


@compiled
def _nth_straight(rules: GuandanRules, hand: Hand, shape: int, index: int) -> Cards:
    """Each flush that is barred gives its number to one of the ways past the end (cycle walking)."""
    place = rank_of(shape)
    barred = _barred_flushes(rules, hand, place)
    while True:
        cards, earlier = _nth_run(hand.naturals, hand.level, hand.wilds, shape, index), 0
        for suit in range(SUITS):
            if barred & SUITED << suit == kinds(cards):
                break
            earlier += int(barred & SUITED << suit != 0)
        else:
            return cards
        index = _count_plain_runs(rules, hand, shape) + earlier


@compiled
def _count_plain_runs(rules: GuandanRules, hand: Hand, shape: int) -> int:
    kind, place = kind_of(shape), rank_of(shape)
    barred = count_bits(_barred_flushes(rules, hand, place)) // length_of(STRAIGHT) if kind == STRAIGHT else 0
    return _count_runs(hand.naturals, place, place + length_of(kind), width_of(kind), hand.wilds) - barred


@compiled
def _one_suit(hand: Hand, suit: int) -> Cards:
    return singles(kinds(hand.naturals) & SUITED << suit)


@compiled
def _count_flushes_in(hand: Hand, suit: int, place: int) -> int:
    if count_of(flush_starts(hand.naturals, suit, hand.wilds), place) == 0:
        return 0
    return _count_runs(_one_suit(hand, suit), place, place + length_of(FLUSH), 1, hand.wilds)


@compiled
def _count_flushes(hand: Hand, place: int) -> int:
    ways = 0
    for suit in range(SUITS):
        ways += _count_flushes_in(hand, suit, place)
    return ways


@compiled
def _nth_flush(hand: Hand, shape: int, index: int) -> Cards:
    suit = 0
    while index >= _count_flushes_in(hand, suit, rank_of(shape)):
        index, suit = index - _count_flushes_in(hand, suit, rank_of(shape)), suit + 1
    return _nth_run(_one_suit(hand, suit), hand.level, hand.wilds, shape, index)


@compiled
def kickers_for(rules: GuandanRules, hand: Hand, trio: int) -> Cards:
    """The naturals that may be in the pair beside a trio of that rank."""
    return within(hand.naturals, (SUITED_SLOTS | JOKER_SLOTS * rules.joker_pair_kicker) & ~rank_slots(trio))


@compiled
def _count_pairs(cards: Cards, wilds: int) -> int:
    """Of all ranks together."""
    suited = kinds(cards) & SUITED_SLOTS
    ways = count_bits(doubled(cards)) + count_bits(suited) * int(wilds > 0) + int(wilds > 1)
    for gap in range(1, SUITS):
        ways += count_bits(suited & suited >> gap & SUITED * (ALL_SUITS >> gap))
    return ways


@compiled
def _nth_pair(cards: Cards, level: int, wilds: int, index: int) -> Cards:
    width = width_of(PAIR)
    for rank in range(RANKS):
        ways = _count_sets(cards, rank, width, int(wilds > 0 and rank <= ACE))
        if index < ways:
            return _nth_set(Hand(cards, wilds, level, 0, 0), rank, width, index)
        index -= ways
    return wild_cards(level, width)


@compiled
def _count_full_houses(rules: GuandanRules, hand: Hand, rank: int) -> int:
    pattern, kickers, ways = _pattern(hand.naturals, rank), kickers_for(rules, hand, rank), 0
    for used in range(MOST_WILDS + 1):
        if used <= hand.wilds:
            ways += _choices(pattern, width_of(TRIO) - used) * _count_pairs(kickers, hand.wilds - used)
    return ways


@compiled
def _nth_full_house(rules: GuandanRules, hand: Hand, rank: int, index: int) -> Cards:
    pattern, kickers, used = _pattern(hand.naturals, rank), kickers_for(rules, hand, rank), 0
    while True:
        trios = _choices(pattern, width_of(TRIO) - used)
        ways = trios * _count_pairs(kickers, hand.wilds - used)
        if index < ways:
            trio = _nth_choice(hand.naturals, rank, width_of(TRIO) - used, index % trios)
            pair = _nth_pair(kickers, hand.level, hand.wilds - used, index // trios)
            return plus(plus(trio, wild_cards(hand.level, used)), pair)
        index, used = index - ways, used + 1


@compiled
def count_ways(rules: GuandanRules, hand: Hand, shape: int) -> int:
    """For a shape that `playable` gives."""
    kind, rank = kind_of(shape), rank_of_strength(rank_of(shape), hand.level)
    if kind == FOUR_JOKERS:
        return 1
    if kind == FLUSH:
        return _count_flushes(hand, rank_of(shape))
    if is_run(kind):
        return _count_plain_runs(rules, hand, shape)
    if kind == FULL_HOUSE:
        return _count_full_houses(rules, hand, rank)
    return _count_sets(hand.naturals, rank, width_of(kind), _wilds_for_set(rules, hand, rank, width_of(kind)))


@compiled
def nth_way(rules: GuandanRules, hand: Hand, shape: int, index: int) -> Cards:
    """The cards of one of the ways that `count_ways` counts."""
    kind, rank = kind_of(shape), rank_of_strength(rank_of(shape), hand.level)
    if kind == FOUR_JOKERS:
        return pairs(JOKER_SLOTS)
    if kind == FLUSH:
        return _nth_flush(hand, shape, index)
    if kind == STRAIGHT:
        return _nth_straight(rules, hand, shape, index)
    if is_run(kind):
        return _nth_run(hand.naturals, hand.level, hand.wilds, shape, index)
    if kind == FULL_HOUSE:
        return _nth_full_house(rules, hand, rank, index)
    return _nth_set(hand, rank, width_of(kind), index)
