"""A hand's best arrangement (理牌) as plays."""

import functools

from paiju.games.climbing.core.cards import count_of
from paiju.games.guandan.core.arrangement import RUN_BITS, arrange, first_run, first_suit, is_burden
from paiju.games.guandan.core.cards import (
    JOKER_SLOTS,
    RANKS,
    as_hand,
    wild_slot,
)
from paiju.games.guandan.core.playable import flush_at, has_four_jokers
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    FLUSH,
    FULL_HOUSE,
    PAIR,
    TRIO,
    bomb_kind,
    cards_of,
    kind_of,
    make_move,
    make_shape,
    rank_of,
    shape_of,
)
from paiju.games.guandan.text.cards import NAME_BY_SLOT, from_slots, slots_in
from paiju.games.guandan.text.readings import body_ranks, readings_of
from paiju.games.kernel import Move
from paiju.games.runtime.jit import entry_point
from paiju.games.two_decks.cards import ALL_SLOTS, Cards, kinds, minus, pairs, plus, within


@entry_point
def _arrange(first: int, second: int, level: int) -> tuple[int, int]:
    arranged = arrange(as_hand((first, second), level))
    return arranged.sets, arranged.runs


def _shapes(cards: Cards, level: int) -> list[tuple[int, int]]:
    """Each with the slots that it may take. Straight flushes come first."""
    sets, runs = _arrange(*cards, level)
    shapes = []
    while runs:
        shape = first_run(runs)
        shapes.append(
            (shape, flush_at(rank_of(shape), first_suit(runs)) if kind_of(shape) == FLUSH else ALL_SLOTS)
        )
        runs >>= RUN_BITS
    widths = ((count_of(sets, strength), strength) for strength in range(RANKS))
    return shapes + [
        (make_shape(width if width <= TRIO else bomb_kind(width), strength), ALL_SLOTS)
        for width, strength in widths
        if width
    ]


def _take(cards: Cards, shape: int, allowed: int, level: int) -> Cards:
    naturals, taken = slots_in(within(cards, allowed & ~wild_slot(level))), []
    for rank in body_ranks(shape, level):
        taken.append(next((slot for slot in naturals if NAME_BY_SLOT[slot][0] == rank), wild_slot(level)))
        if taken[-1] in naturals:
            naturals.remove(taken[-1])
    return from_slots(taken)


def _with_full_houses(plays: list[Move]) -> list[Move]:
    trios, spare = ([move for move in plays if kind_of(shape_of(move)) == kind] for kind in (TRIO, PAIR))
    for trio, pair in zip(trios, spare, strict=False):
        if is_burden(rank_of(shape_of(pair))):
            house = make_move(
                plus(cards_of(trio), cards_of(pair)), make_shape(FULL_HOUSE, rank_of(shape_of(trio)))
            )
            plays = [*(move for move in plays if move not in (trio, pair)), house]
    return plays


@functools.lru_cache(maxsize=1024)
def arranged(rules: GuandanRules, cards: Cards, level: int) -> tuple[Move, ...]:
    """By type and then by rank, so that the bombs come last."""
    if not kinds(cards) or (whole := readings_of(rules, cards, level)):
        return whole[:1] if kinds(cards) else ()
    plays = list(readings_of(rules, pairs(JOKER_SLOTS), level)) if has_four_jokers(cards) else []
    left = minus(cards, pairs(JOKER_SLOTS)) if plays else cards
    for shape, allowed in _shapes(left, level):
        plays.append(make_move(_take(left, shape, allowed, level), shape))
        left = minus(left, cards_of(plays[-1]))
    return tuple(sorted(_with_full_houses(plays), key=shape_of))
