"""The mahjong hand solver, for single hands and numpy batches.

A hand is text such as "123m456p789s1122z", or a count for each of the 34 kinds. A batch is an array with a
hand in each row, and gets an array of answers. A hand has 3k+1 or 3k+2 tiles; the other sets are melds.
"""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paiju.games.mahjong import batches
from paiju.games.mahjong.basics.rule_sets import Shapes
from paiju.games.mahjong.basics.tiles import KINDS
from paiju.games.mahjong.shanten.counts import NO_HAND, single_shanten
from paiju.games.mahjong.text.tiles import write_kinds

__all__ = ["counts", "effective_tiles", "is_complete", "shanten", "total_fans", "waits"]

Hands = str | ArrayLike
ShapeNames = str | Sequence[str]


def counts(tiles: str) -> list[int]:
    """How many of each kind: 1m to 9m, 1p to 9p, 1s to 9s, and 1z to 7z."""
    return batches.read_counts("tiles", tiles)[0].tolist()  # type: ignore[no-any-return]


@functools.lru_cache
def _known_shapes(names: str) -> Shapes:
    return batches.read_shapes(names)


def shanten(
    hand: Hands, melds: Hands | None = None, *, shapes: ShapeNames = "standard", wild: str | None = None
) -> Any:
    """-1 for a complete hand, 0 for a ready one, and so on.

    `melds` has the melded tiles, whose copies the hand cannot use. `shapes` names those allowed beside the
    standard one, or a game. `wild` names the wild kind.
    """
    if melds is None and wild is None and isinstance(hand, list) and isinstance(shapes, str):
        try:
            found = single_shanten(bytes(hand), _known_shapes(shapes))
        except (TypeError, ValueError):
            found = NO_HAND
        if found != NO_HAND:
            return found
    measured = batches.measure(hand, melds, shapes, wild, with_kinds=False)
    return int(measured.shantens[0]) if measured.is_single else measured.shantens


def is_complete(
    hand: Hands, melds: Hands | None = None, *, shapes: ShapeNames = "standard", wild: str | None = None
) -> Any:
    return shanten(hand, melds, shapes=shapes, wild=wild) < 0


def effective_tiles(
    hand: Hands, melds: Hands | None = None, *, shapes: ShapeNames = "standard", wild: str | None = None
) -> Any:
    """The kinds whose draw lowers the shanten of 3k+1 tiles: by name, or for a batch as rows of 34 flags."""
    measured = batches.measure(hand, melds, shapes, wild, with_kinds=True)
    return _as_given(measured, measured.effective)


def waits(
    hand: Hands, melds: Hands | None = None, *, shapes: ShapeNames = "standard", wild: str | None = None
) -> Any:
    """The effective tiles of a ready hand, and none for any other."""
    measured = batches.measure(hand, melds, shapes, wild, with_kinds=True)
    return _as_given(measured, measured.effective * (measured.shantens == 0))


def _as_given(measured: batches.Measured, kinds: NDArray[np.int64]) -> Any:
    return write_kinds(int(kinds[0])) if measured.is_single else kinds[:, None] >> np.arange(KINDS) & 1 == 1


def total_fans(
    hands: ArrayLike,
    win_tiles: ArrayLike,
    melds: ArrayLike | None = None,
    *,
    self_drawn: ArrayLike = False,
    last_copy: ArrayLike = False,
    kong_win: ArrayLike = False,
    last_wall_tile: ArrayLike = False,
    seat_wind: ArrayLike = 0,
    round_wind: ArrayLike = 0,
) -> NDArray[np.int64]:
    """The MCR fan of a batch of wins, without flowers; 0 where the tiles make no winning shape.

    `hands` lack their `win_tiles`, which are kinds from 0 to 33. `melds` has up to four pairs for each win:
    the form (0 none, 1 chow, 2 pung, 3 exposed kong, 4 concealed kong) and the lowest kind. The others take
    one value, or one for each win. Winds run from 0, East, to 3.
    """
    flags = {"self_drawn": self_drawn, "last_copy": last_copy, "kong_win": kong_win}
    flags |= {"last_wall_tile": last_wall_tile}
    return batches.count_all(
        hands, win_tiles, melds, flags, {"seat_wind": seat_wind, "round_wind": round_wind}
    )
