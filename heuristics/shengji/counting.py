"""Card counting: what the cards of the hand are worth, and how likely another seat is to beat a play."""

from typing import NamedTuple

import numpy as np

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.moves import PAIR, SINGLE, unit_tops
from paiju.games.shengji.core.order import (
    above,
    group_of,
    lane_slots,
    points_in,
    side_suits,
    top_height,
    trump_group,
    unbeaten,
)
from paiju.games.shengji.core.rules import KITTY_SIZE
from paiju.games.shengji.core.state import COUNT, KITTY, LACKS, LEVEL, PAIRLESS, TRUMP, hand_of, own_hand
from paiju.games.shengji.hidden.views import unseen_cards
from paiju.games.two_decks.cards import DECK, Cards, doubled, kinds, size, within
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji import parameters

_SHARE_STEPS = 32
_SHARES, _COUNTS = np.linspace(0, 1, _SHARE_STEPS + 1)[:, None], np.arange(size(DECK) + 1)
_NO_CARD, _NO_PAIR, _NO_TRACTOR = ((1 - _SHARES**cards) ** _COUNTS for cards in (1, 2, 4))
"""The chance that a seat with a share of the unseen cards has none of a number of them."""


class KnownCards(NamedTuple):
    trump: int
    level: int
    hand: Cards
    unseen: Cards
    kitty_points: float
    """The points in the kitty: known to the banker, and guessed by the others."""


class Trick(NamedTuple):
    """What a later seat has to beat."""

    group: int
    length: int
    key: int


@compiled
def known_cards(view: State, values: Values) -> KnownCards:
    level, unseen, kitty = view[LEVEL], unseen_cards(view), hand_of(view, KITTY)
    share = points_in(level, unseen) * KITTY_SIZE / max(size(unseen), KITTY_SIZE)
    buried = float(points_in(level, kitty)) if kinds(kitty) else values[parameters.KITTY_GUESS] * share
    return KnownCards(view[TRUMP], level, own_hand(view), unseen, buried)


@compiled
def _has_unit(trump: int, cards: Cards, length: int, share: int) -> float:
    if length == SINGLE:
        return float(1 - _NO_CARD[share, size(cards)])
    units = count_bits(unit_tops(trump, doubled(cards), length))
    return float(1 - (_NO_PAIR[share, units] if length == PAIR else _NO_TRACTOR[share, units]))


@compiled
def beat_chance(view: State, values: Values, unseen: Cards, seat: int, trick: Trick) -> float:
    trump, possible = view[TRUMP], within(unseen, ~view[LACKS + seat])
    share = min(view[COUNT + seat] * _SHARE_STEPS // max(size(possible), 1), _SHARE_STEPS)
    higher = within((kinds(possible), doubled(possible) & ~view[PAIRLESS + seat]), above(trump, trick.key))
    in_suit = _has_unit(trump, within(higher, trick.group), trick.length, share)
    if trick.group == trump_group(trump):
        return in_suit
    void = float(_NO_CARD[share, size(within(possible, trick.group))])
    void += (1 - void - in_suit) * float(values[parameters.VOID_FEAR])
    return in_suit + void * _has_unit(trump, within(higher, trump_group(trump)), trick.length, share)


@compiled
def side_winners(known: KnownCards) -> Cards:
    slots = 0
    for lane in range(side_suits(known.trump)):
        slots |= unbeaten(known.trump, lane_slots(lane), kinds(known.unseen))
    return within(known.hand, slots)


@compiled
def _card_worth(known: KnownCards, values: Values, group: int, higher: int) -> float:
    if group == trump_group(known.trump):
        top = values[parameters.TRUMP_TOP] + values[parameters.KITTY_FIGHT] * known.kitty_points / size(
            known.hand
        )
        worth = values[parameters.TRUMP_BASE] + top / (1 + values[parameters.TRUMP_FADE] * higher)
    else:
        worth = values[parameters.SIDE_HIGH] / higher if higher else values[parameters.SIDE_TOP]
        worth -= values[parameters.SHORT_SUIT] / size(within(known.hand, group))
    return float(worth)


@compiled
def worth_of(known: KnownCards, values: Values, cards: Cards) -> float:
    """What the hand loses with these cards. A pair is lost with its first card."""
    worth, slots = 0.0, kinds(cards)
    while slots:
        slot = lowest_bit(slots)
        group = group_of(known.trump, slot)
        higher = within(known.unseen, group & above(known.trump, top_height(known.trump, slot)))
        worth += size(within(cards, slot)) * _card_worth(known, values, group, size(higher))
        if slot & doubled(known.hand):
            worth += values[parameters.PAIR_BASE] + values[parameters.PAIR_TOP] / (
                1 + count_bits(doubled(higher))
            )
            worth += values[parameters.TRUMP_PAIR] if slot & trump_group(known.trump) else 0
        slots -= slot
    return worth
