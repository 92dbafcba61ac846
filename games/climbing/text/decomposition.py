"""Exact ways to split a hand into plays. Each gives up, with None, on a hand that has too many."""

import functools
from collections.abc import Callable

from paiju.games.climbing.core.cards import lowest_rank, minus, size, wilds_in
from paiju.games.climbing.core.moves import PASS_MOVE, is_bomb
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.readings import plays_of
from paiju.games.kernel import Move

Split = tuple[Move, ...]

_MOST_TRIES = 100_000
"""About a tenth of a second."""


class _TooManyError(Exception):
    pass


def _cheapest_split(
    rules: ClimbingRules, hand: int, wild: int, cost: Callable[[Move], float]
) -> Split | None:
    plays, tries = plays_of(rules, hand, wild=wild), 0

    def key_rank(cards: int) -> int:
        return lowest_rank(cards - wilds_in(cards, wild) or cards)

    @functools.cache
    def holding(rank: int) -> list[tuple[Move, float]]:
        return [(move, cost(move)) for move in plays if key_rank(move[0]) == rank]

    @functools.cache
    def best(cards: int) -> tuple[float, Split]:
        nonlocal tries
        if not cards:
            return 0, ()
        # Some play has the lowest card, so trying only those loses nothing.
        priced, options = holding(key_rank(cards)), []
        if (tries := tries + len(priced)) > _MOST_TRIES:
            raise _TooManyError
        for move, price in priced:
            if not minus(move[0], cards):
                rest_price, rest = best(cards - move[0])
                options.append((price + rest_price, (move, *rest)))
        return min(options)

    try:
        return best(hand)[1]
    except _TooManyError:
        return None


def fewest_plays(rules: ClimbingRules, hand: int, wild: int = 0) -> Split | None:
    """The hand in as few plays as possible; among such splits, one that keeps the most bombs."""
    bomb_discount = 1 / size(hand)
    return _cheapest_split(rules, hand, wild, lambda move: 1 - bomb_discount * is_bomb(move[1]))


def unstoppable_run(
    rules: ClimbingRules, hand: int, wild: int, first: Move, unseen: int, longest_hand: int
) -> Split | None:
    """The whole hand as plays from `first` on, of which the unseen cards can beat only the last."""

    @functools.cache
    def beatable(shape: int, cards: int) -> bool:
        # Too short a hand can only bomb, and the thrifty list has a bomb if there is any.
        lists = (True, False) if wild and cards <= longest_hand else (True,)
        return any(
            0 < size(answer) <= longest_hand
            for thrifty in lists
            for answer, _ in plays_of(rules, unseen, shape, wild, thrifty)
        )

    def is_loser(move: Move) -> bool:
        return beatable(move[1], size(move[0]))

    if first[0] == hand:
        return (first,)
    if first == PASS_MOVE or is_loser(first):
        return None
    rest = _cheapest_split(rules, hand - first[0], wild, is_loser)
    if rest is None or sum(map(is_loser, rest)) > 1:
        return None
    return (first, *sorted(rest, key=is_loser))
