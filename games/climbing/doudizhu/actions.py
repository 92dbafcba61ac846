"""The action numbers of the classic games: RLCard's, then the bids, and then any plays that RLCard lacks."""

import functools

import numpy as np

from paiju.games.climbing.core import moves as shapes
from paiju.games.climbing.core.cards import DECK, JOKERS, RANKS, count_of
from paiju.games.climbing.core.movegen import all_leads
from paiju.games.climbing.core.moves import (
    PASS_MOVE,
    SHORTEST,
    STRAIGHT,
    body_of,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.doudizhu.core.auction import CALL, REDOUBLE, amount_bid, worded_bid
from paiju.games.climbing.doudizhu.core.rules import HOUSE_TYPES, SHUTTLES, STRICT, TOP_BID, Rules
from paiju.games.kernel import Move, MoveList, as_moves

_RLCARD_CARDS = 20
_BIDS = (*map(amount_bid, range(1, TOP_BID + 1)), *map(worded_bid, range(CALL, REDOUBLE + 1)))
_DISTINCT, _TRIPLE, _WITH_PAIR = range(3)


@functools.cache
def numbered_moves(rules: Rules) -> MoveList:
    rlcard = rules._replace(
        kickers=STRICT,
        banned=SHUTTLES | HOUSE_TYPES,
        most_cards=_RLCARD_CARDS,
        shortest_straight=int(SHORTEST[STRAIGHT]),
    )
    known = sorted(as_moves(all_leads(rlcard, DECK)), key=_place_in_rlcard)
    others = sorted(as_moves(all_leads(rules, rules.deck)), key=lambda move: move[::-1])
    return np.array(list(dict.fromkeys([*known, PASS_MOVE, *_BIDS, *others])), np.int64)


def _place_in_rlcard(move: Move) -> tuple[int, ...]:
    cards, shape = move
    spare = cards - body_of(shape)
    kickers = [rank for rank in range(RANKS) for _copy in range(count_of(spare, rank))]
    if kind_of(shape) == shapes.PLANE_SINGLES and len(kickers) == 3:
        kickers = _by_pattern(*kickers)
    elif kind_of(shape) == shapes.PLANE_SINGLES and len(kickers) > 3:
        kickers = [not spare & JOKERS, *kickers]
    return kind_of(shape), length_of(shape), rank_of(shape), *kickers


def _by_pattern(low: int, middle: int, high: int) -> list[int]:
    if low < middle < high:
        return [_DISTINCT, low, middle, high]
    return [_TRIPLE, low] if low == high else [_WITH_PAIR, middle, low + high - middle]
