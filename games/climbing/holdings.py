"""The chances that the hidden hands hold each rank, a bomb or the rocket."""

import numpy as np
from numpy.typing import NDArray

from paiju.games.climbing.cards import COPIES, JOKERS, RANK_LETTERS, at_least, count_of
from paiju.games.climbing.state import HAND, LIVE, TURN
from paiju.games.kernel import State


def tests_of(view: State, worlds: NDArray[np.int64], seat: int) -> dict[str, NDArray[np.bool_]]:
    hands: int = worlds[:, HAND + seat]  # type: ignore[assignment]
    unseen = int(view[LIVE] - view[HAND + view[TURN]])
    tests = {
        letter: count_of(hands, rank) > 0
        for rank, letter in enumerate(RANK_LETTERS)
        if count_of(unseen, rank)
    }
    tests |= {"bomb": at_least(hands, COPIES) != 0, "rocket": hands & JOKERS == JOKERS}
    return {name: np.asarray(test) for name, test in tests.items()}
