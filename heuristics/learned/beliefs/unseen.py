"""What the beliefs ask of a game. A family implements these in `paiju.heuristics.<family>`.

A *holder* is a place that unseen cards can be in: a seat, or a pile such as the kitty. Cards of one *kind*
are alike. The game numbers both as it likes, and `Unseen` lists them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import AnyRules, State
from paiju.games.past import Past
from paiju.games.runtime.jit import TwoD, compiled, optional_game_function
from paiju.games.runtime.rng import Stream
from paiju.heuristics.learned.features import FeatureMatrix

MOST_HOLDERS, MOST_KINDS = 4, 54
HOLDERS, KINDS = _SIZES = range(2)

Counts = NDArray[np.int64]


class Unseen(NamedTuple):
    """The cards that a view leaves to be placed. Its arrays are indexed by the places in its two lists."""

    known: State
    """The view, with the cards put in whose holders are known."""
    sizes: Counts
    """How many HOLDERS and KINDS are listed."""
    holders: Counts
    room: Counts
    kinds: Counts
    """In the order of dealing, from the highest down. Neighbours in rank differ by one."""
    suits: Counts
    copies: Counts
    most: TwoD[Counts]
    """By kind and holder, the most copies that the clues let it take."""


def new_unseen(state: State) -> Unseen:
    shapes = len(_SIZES), *[MOST_HOLDERS] * 2, *[MOST_KINDS] * 3, (MOST_KINDS, MOST_HOLDERS)
    return Unseen(state, *(np.zeros(shape, np.int64) for shape in shapes))


@compiled
def add_holder(unseen: Unseen, holder: int, room: int) -> None:
    """One with no room is left out."""
    if room:
        unseen.holders[unseen.sizes[HOLDERS]], unseen.room[unseen.sizes[HOLDERS]] = holder, room
        unseen.sizes[HOLDERS] += 1


@compiled
def add_kind(unseen: Unseen, kind: int, suit: int, copies: int) -> int:
    """List a kind that every holder may take, and return its place."""
    place = int(unseen.sizes[KINDS])
    unseen.kinds[place], unseen.suits[place], unseen.copies[place] = kind, suit, copies
    for holder in range(MOST_HOLDERS):
        unseen.most[place, holder] = copies
    unseen.sizes[KINDS] += 1
    return place


@optional_game_function
def list_unseen(rules: AnyRules, unseen: Unseen) -> None:
    """`unseen.known` is a view. Place its known cards, and list the holders and then the kinds."""


@optional_game_function
def describe_holder(
    rules: AnyRules, view: State, past: Past, unseen: Unseen, holder: int, matrix: FeatureMatrix
) -> None:
    """Describe the holder at this place in vector BASE, and start a vector for each kind that it may take."""


@optional_game_function
def forget_table(rules: AnyRules, view: State) -> None:
    """Take out of a view what a user who gives no turns may leave out too. This is for training."""


@optional_game_function
def copies_dealt(rules: AnyRules, known: State, world: State, holder: int, kind: int) -> int:
    """How many of a kind a holder has in a world, beyond those that were known."""
    return 0


@optional_game_function
def give(rules: AnyRules, world: State, holder: int, kind: int) -> None:
    """Add one card to what a holder has."""


@optional_game_function
def complete(rules: AnyRules, world: State, stream: Stream) -> bool:
    """Finish a world in which all cards are placed. False if it goes against a clue about several cards."""
    return True
