"""Exact ways to split a hand into plays. Each gives up, with None, on a hand that has too many."""

import functools
from collections.abc import Callable, Iterator, Sequence

from paiju.games.climbing.core.cards import lowest_rank, minus, size, wilds_in
from paiju.games.climbing.core.moves import is_bomb
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.readings import plays_of
from paiju.games.kernel import Move

Split = tuple[Move, ...]

_MOST_TRIES = 100_000
"""About a tenth of a second."""
_PER_DOUBLING, _PER_LOSER = -100, 10_000
"""The costs in a run, where a play costs 1."""


class _TooManyError(Exception):
    pass


def _splitter(
    rules: ClimbingRules, hand: int, wild: int, cost: Callable[[Move], float]
) -> Callable[[int], Split | None]:
    """A function that gives the cheapest split of some of the hand's cards."""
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

    def cheapest(cards: int) -> Split | None:
        try:
            return best(cards)[1]
        except _TooManyError:
            return None

    return cheapest


def fewest_plays(rules: ClimbingRules, hand: int, wild: int = 0) -> Split | None:
    """The hand in as few plays as possible; among such splits, one that keeps the most bombs."""
    return fewest_plays_within(rules, hand, wild)(hand)


def fewest_plays_within(rules: ClimbingRules, hand: int, wild: int) -> Callable[[int], Split | None]:
    """A function that does the same for any part of the hand."""
    bomb_discount = 1 / size(hand)
    return _splitter(rules, hand, wild, lambda move: 1 - bomb_discount * is_bomb(move[1]))


def unstoppable_runs(
    rules: ClimbingRules,
    hand: int,
    wild: int,
    firsts: Sequence[Move],
    others: tuple[int, int],
    doublings: Callable[[Move], int],
) -> Iterator[Split]:
    """The whole hand as plays, of which only the last can be beaten, for each of the `firsts` that has a way.

    `others` has the unseen cards and the size of the longest other hand. Of the splits with the fewest
    beatable plays, a run is the one with the most `doublings`, and then the shortest.
    """
    unseen, longest_hand = others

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

    def cost(move: Move) -> int:
        return 1 + _PER_DOUBLING * doublings(move) + _PER_LOSER * is_loser(move)

    yield from ((first,) for first in firsts if first[0] == hand)
    winners = [first for first in firsts if first[0] not in (0, hand) and not is_loser(first)]
    if not winners:
        return
    split = _splitter(rules, hand, wild, cost)
    for first in winners:
        rest = split(hand - first[0])
        if rest is not None and sum(map(is_loser, rest)) <= 1:
            yield (first, *sorted(rest, key=is_loser))
