"""What players remember of each seat's turns: its cards, its passes and its last lead."""

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.core.cards import RANKS
from paiju.games.climbing.core.moves import BOMB as BOMB_KIND
from paiju.games.climbing.core.moves import (
    FOUR_SINGLES,
    KINDS,
    LONGEST,
    NO_SHAPE,
    PASS,
    WIDTH,
    kind_of,
    rank_of,
)
from paiju.games.climbing.core.state import LAST_BY, LAST_SHAPE, MOST_SEATS, PHASE, PLAYING, TURN
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.jit import compiled
from paiju.heuristics.learned.features import Memory

CATEGORIES = 6
SINGLES, PAIRS, TRIPLES, CHAINS, HEAVY, BOMBS = range(CATEGORIES)
"""The categories of play. HEAVY are planes, and fours and rockets with kickers."""
PASSED_CATEGORIES = CHAINS

PLAYED, LED, PASSED = range(0, 3 * MOST_SEATS, MOST_SEATS)
"""By seat: its cards played, and 1 + the category of its last lead. PASSED is read by `passed_at`."""


def _category(kind: int) -> int:
    if kind == PASS or kind >= BOMB_KIND:
        return BOMBS
    if kind >= FOUR_SINGLES:
        return HEAVY
    if LONGEST[kind] == 1:
        return (SINGLES, PAIRS, TRIPLES)[int(WIDTH[kind]) - 1]
    return CHAINS if WIDTH[kind] < 3 else HEAVY


_CATEGORY_OF_KIND = np.array([_category(kind) for kind in range(len(KINDS))])


@compiled
def category_of(shape: int) -> int:
    return int(_CATEGORY_OF_KIND[kind_of(shape)])


@compiled
def passed_at(seat: int, category: int) -> int:
    """The place in the memory for a seat's passes on rivals' plays of one category.

    It holds RANKS less the lowest rank that the seat passed on, or 0 if it never passed.
    """
    return PASSED + seat * PASSED_CATEGORIES + category


@compiled
def remember(rules: AnyRules, view: State, move: Move, memory: Memory) -> None:
    if view[PHASE] != PLAYING:
        return
    (cards, shape), seat, to_beat = move, view[TURN], view[LAST_SHAPE]
    memory[PLAYED + seat] += cards
    if to_beat == NO_SHAPE:
        memory[LED + seat] = 1 + category_of(shape)
    elif (
        shape == NO_SHAPE
        and kernel.are_rivals(rules, view, seat, view[LAST_BY])
        and category_of(to_beat) < PASSED_CATEGORIES
    ):
        place = passed_at(seat, category_of(to_beat))
        memory[place] = max(memory[place], RANKS - rank_of(to_beat))
