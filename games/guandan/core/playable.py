"""The shapes that a hand can make, whatever its suits, as sets of strengths or of places."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import (
    MOST_COPIES,
    at_least,
    card,
    highest_rank,
    lowest_rank,
    over,
    run,
    shift_down,
    under,
)
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.guandan.core.cards import (
    JOKER_SLOTS,
    JOKERS,
    LEVEL_STRENGTH,
    PLACES,
    SMALL_JOKER,
    SUITED,
    SUITS,
    Hand,
    by_place,
    from_places,
)
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    BOMB4,
    FLUSH,
    FOUR_JOKERS,
    PASS,
    STRAIGHT,
    bomb_kind,
    is_run,
    kind_of,
    length_of,
    make_shape,
    rank_of,
    width_of,
)
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled
from paiju.games.two_decks.cards import Cards, doubled, kinds

STRAIGHT_LENGTH, SMALLEST_BOMB = length_of(STRAIGHT), width_of(BOMB4)
LARGEST_BOMB = width_of(FOUR_JOKERS - 1)
_ORDINARY_KINDS = (1 << BOMB4) - (1 << PASS + 1)


@compiled
def window_sums(counts: int, length: int) -> int:
    """At each place where a run of that length can start, the sum of the counts along it."""
    total = counts
    for step in range(1, STRAIGHT_LENGTH):
        total += shift_down(counts, step) * int(step < length)
    return under(total, PLACES + 1 - length)


@compiled
def run_starts(counts: int, kind: int, wilds: int) -> int:
    """Of counts by place."""
    width, length = width_of(kind), length_of(kind)
    useful = at_least(counts, 1) + at_least(counts, 2) * int(width > 1) + at_least(counts, 3) * int(width > 2)
    return at_least(window_sums(useful, length), width * length - wilds)


@compiled
def flush_starts(naturals: Cards, suit: int, wilds: int) -> int:
    held = by_place(kinds(naturals) >> suit & SUITED)
    return at_least(window_sums(held, STRAIGHT_LENGTH), STRAIGHT_LENGTH - wilds)


@compiled
def any_flush_starts(naturals: Cards, wilds: int) -> int:
    starts = 0
    for suit in range(SUITS):
        starts |= flush_starts(naturals, suit, wilds)
    return starts


@compiled
def flush_at(place: int, suit: int) -> int:
    """The slots of a straight flush."""
    return from_places(run(place, STRAIGHT_LENGTH)) << suit


@compiled
def flush_slots(naturals: Cards, wilds: int) -> int:
    """The slots of all straight flushes that the cards can make with that many wilds."""
    slots = 0
    for suit in range(SUITS):
        starts = flush_starts(naturals, suit, wilds)
        while starts:
            slots |= flush_at(lowest_rank(starts), suit)
            starts &= starts - 1
    return slots


@compiled
def has_four_jokers(cards: Cards) -> bool:
    return doubled(cards) & JOKER_SLOTS == JOKER_SLOTS


@compiled
def _sets(rules: GuandanRules, hand: Hand, width: int) -> int:
    """The strengths at which the hand has that many cards alike."""
    needed = max(width - hand.wilds, 1)
    strengths = at_least(hand.by_strength, needed) & SUITED if needed <= MOST_COPIES else 0
    if width <= hand.wilds:
        strengths |= SUITED if rules.low_wilds else card(LEVEL_STRENGTH)
    return strengths | (at_least(hand.by_strength, width) & JOKERS if width < SMALLEST_BOMB else 0)


@compiled
def playable(rules: GuandanRules, hand: Hand, kind: int, to_beat: int) -> int:
    """Where the hand has a kind that is not below `to_beat`'s. A full house may still lack its pair."""
    if kind == FOUR_JOKERS:
        found = card(SMALL_JOKER) * int(has_four_jokers(hand.naturals))
    elif kind == FLUSH:
        found = any_flush_starts(hand.naturals, hand.wilds)
    elif is_run(kind):
        found = run_starts(hand.by_place, kind, hand.wilds)
    else:
        found = _sets(rules, hand, width_of(kind))
    return over(found, rank_of(to_beat)) if kind == kind_of(to_beat) else found


@compiled
def most_alike(hand: Hand) -> int:
    """The size of the largest bomb of one rank, or a number below SMALLEST_BOMB."""
    needed, counts = SMALLEST_BOMB - hand.wilds, under(hand.by_strength, SMALL_JOKER)
    while needed <= MOST_COPIES and at_least(counts, needed):
        needed += 1
    return needed - 1 + hand.wilds


@compiled
def _kinds_to_try(hand: Hand, to_beat: int) -> int:
    """A bit for each kind that could follow `to_beat`, less the bombs that the hand plainly lacks."""
    bombs = (2 << bomb_kind(most_alike(hand))) - (1 << BOMB4) | 1 << FLUSH
    bombs |= int(has_four_jokers(hand.naturals)) << FOUR_JOKERS
    ordinary = _ORDINARY_KINDS if to_beat == NO_SHAPE else _ORDINARY_KINDS & 1 << kind_of(to_beat)
    return ordinary | bombs & -(1 << kind_of(to_beat))


class Walk(NamedTuple):
    """A place among the shapes with which a hand may follow a play, or lead, in rising order."""

    shape: int
    """NO_SHAPE after the last."""
    to_beat: int
    later_kinds: int
    later_ranks: int
    """Those of the shape's own kind."""


@compiled
def next_shape(rules: GuandanRules, hand: Hand, walk: Walk) -> Walk:
    kind, later, ranks = kind_of(walk.shape), walk.later_kinds, walk.later_ranks
    while later and not ranks:
        kind, later = trailing_zeros(later), later & (later - 1)
        ranks = playable(rules, hand, kind, walk.to_beat)
    shape = make_shape(kind, lowest_rank(ranks)) if ranks else NO_SHAPE
    return Walk(shape, walk.to_beat, later, ranks & (ranks - 1))


@compiled
def first_shape(rules: GuandanRules, hand: Hand, to_beat: int) -> Walk:
    return next_shape(rules, hand, Walk(NO_SHAPE, to_beat, _kinds_to_try(hand, to_beat), 0))


@compiled
def top_bomb(hand: Hand, most_cards: int) -> int:
    """The shape of the highest bomb of at most that many cards, or NO_SHAPE."""
    alike, top = min(most_alike(hand), most_cards), NO_SHAPE
    if alike >= SMALLEST_BOMB:
        strengths = at_least(hand.by_strength, alike - hand.wilds) & SUITED
        top = make_shape(bomb_kind(alike), highest_rank(strengths))
    starts = any_flush_starts(hand.naturals, hand.wilds) if most_cards >= STRAIGHT_LENGTH else 0
    if starts:
        top = max(top, make_shape(FLUSH, highest_rank(starts)))
    if has_four_jokers(hand.naturals) and most_cards >= SMALLEST_BOMB:
        top = make_shape(FOUR_JOKERS, SMALL_JOKER)
    return top
