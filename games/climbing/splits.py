"""Exact ways to split a hand into plays."""

import functools
from collections.abc import Callable

from paiju.games.climbing.cards import lowest_rank, minus, size
from paiju.games.climbing.plays import PASS_MOVE, is_bomb
from paiju.games.climbing.readings import plays_of
from paiju.games.climbing.rules import Rules
from paiju.games.kernel import Move

Split = tuple[Move, ...]


def _cheapest_split(rules: Rules, hand: int, cost: Callable[[Move], float]) -> Split:
    priced = [(move, cost(move)) for move in plays_of(rules, hand)]

    @functools.cache
    def holding(rank: int) -> list[tuple[Move, float]]:
        return [(move, price) for move, price in priced if lowest_rank(move[0]) == rank]

    @functools.cache
    def best(cards: int) -> tuple[float, Split]:
        if not cards:
            return 0, ()
        # Some play has the lowest card, so trying only those loses nothing.
        options = []
        for move, price in holding(lowest_rank(cards)):
            if not minus(move[0], cards):
                rest_price, rest = best(cards - move[0])
                options.append((price + rest_price, (move, *rest)))
        return min(options)

    return best(hand)[1]


def fewest_plays(rules: Rules, hand: int) -> Split:
    """The hand in as few plays as possible; among such splits, one that keeps the most bombs."""
    bomb_discount = 1 / size(hand)
    return _cheapest_split(rules, hand, lambda move: 1 - bomb_discount * is_bomb(move[1]))


def unstoppable_run(rules: Rules, hand: int, first: Move, unseen: int, longest_hand: int) -> Split | None:
    """The whole hand as plays from `first` on, of which the unseen cards can beat only the last."""

    @functools.cache
    def beatable(shape: int) -> bool:
        return any(0 < size(cards) <= longest_hand for cards, _ in plays_of(rules, unseen, shape))

    if first[0] == hand:
        return (first,)
    if first == PASS_MOVE or beatable(first[1]):
        return None
    rest = _cheapest_split(rules, hand - first[0], lambda move: beatable(move[1]))
    if sum(beatable(shape) for _, shape in rest) > 1:
        return None
    return (first, *sorted(rest, key=lambda move: beatable(move[1])))
