"""Users' arrays of hands and wins, checked and handed to compiled code."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.errors import InputError, quote
from paiju.games.mahjong import RULE_SETS, WIND_NAMES, shapes
from paiju.games.mahjong.counts import NO_HAND, Counts, Numbers, measure_all, packed, unpacked
from paiju.games.mahjong.fans.count import Circumstances, count_fans
from paiju.games.mahjong.fans.tally import total_of
from paiju.games.mahjong.melds import (
    CHOW,
    CONCEALED_KONG,
    NO_MELDS,
    Melds,
    meld_at,
    meld_count,
    new_meld,
    tiles_of,
    with_meld,
)
from paiju.games.mahjong.notation import read_tile, read_tiles
from paiju.games.mahjong.rules import shapes_of
from paiju.games.mahjong.shanten import Terms
from paiju.games.mahjong.tiles import (
    CHOW_STARTS,
    COPIES,
    EVERY_KIND,
    FULL_HAND,
    HAND_SETS,
    KINDS,
    SET_SIZE,
    Tiles,
    count_of,
    has,
    size,
    with_tile,
)
from paiju.games.runtime.jit import compiled, entry_point
from paiju.games.text.values import read_list, read_name

_SHAPES = {
    "standard": shapes.STANDARD,
    "seven_pairs": shapes.SEVEN_PAIRS,
    "distinct_pairs": shapes.DISTINCT_PAIRS,
    "thirteen_orphans": shapes.THIRTEEN_ORPHANS,
    "knitted": shapes.KNITTED,
    "knitted_straight": shapes.KNITTED_STRAIGHT,
    **{f"mahjong-{name}": shapes_of(rule_set) for rule_set, name in enumerate(RULE_SETS)},
}
_FORM, _KIND = range(2)
_NO_WIN = -1
_FOR_NUMBA: Any = ("C_CONTIGUOUS", "WRITEABLE")
"""Any other array would compile again."""


@dataclass(frozen=True)
class Measured:
    shantens: Numbers
    effective: Numbers
    is_single: bool


def read_shapes(names: object) -> shapes.Shapes:
    allowed = shapes.STANDARD
    for name in read_list("shapes", names):
        allowed |= _SHAPES[read_name("shape", name, _SHAPES)]
    return allowed & ~shapes.DISTINCT_PAIRS if allowed & shapes.SEVEN_PAIRS else allowed


def _numbers(name: str, value: Any, most: int) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length. Make them an array.") from None
    is_whole = array.dtype.kind in "biu" or (array.dtype.kind == "f" and (array == array.round()).all())
    if not is_whole or (array.size and not 0 <= array.min() <= array.max() <= most):
        raise InputError(f"{name} must be whole numbers from 0 to {most}, not {quote(value)}.")
    return array


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (
        isinstance(value, list | tuple) and bool(value) and isinstance(value[0], str)
    )


def read_counts(name: str, value: Any) -> Counts:
    array = _numbers(name, unpacked(read_tiles(name, value)) if _is_text(value) else value, COPIES)
    if array.ndim not in (1, 2) or array.shape[-1] != KINDS:
        raise InputError(f"{name} must have {KINDS} counts, or rows of as many; its shape is {array.shape}.")
    return np.require(array.reshape(-1, KINDS), np.uint8, _FOR_NUMBA)


def measure(hand: Any, melds: Any, shape_names: object, wild: object, with_kinds: bool) -> Measured:
    hands, wilds = read_counts("hand", hand), 0 if wild is None else 1 << read_tile("wild", wild)
    melded = hands[:0] if melds is None or not len(melds) else read_counts("melds", melds)
    if len(melded) and (len(melded) != len(hands) or (hands + melded).max() > COPIES):
        raise InputError(
            "each hand takes one row of melds, and the two hold at most four of a kind. Check them."
        )
    if with_kinds:
        _refuse_rows(
            hands.sum(axis=1) % SET_SIZE != 1, "must have 1, 4, 7, 10 or 13 tiles here. Discard one."
        )
    shantens, effective = np.empty(len(hands), np.int64), np.empty(len(hands) * with_kinds, np.int64)
    measure_all(hands, melded, Terms(read_shapes(shape_names), EVERY_KIND, wilds), shantens, effective)
    _refuse_rows(shantens == NO_HAND, f"must have 3k+1 or 3k+2 tiles, and at most {FULL_HAND}. Count them.")
    return Measured(shantens, effective, _is_text(hand) or np.ndim(hand) == 1)


def _refuse_rows(is_wrong: NDArray[np.bool_], fault: str) -> None:
    if is_wrong.any():
        raise InputError(f"{'the hand' if len(is_wrong) == 1 else f'hand {is_wrong.argmax()}'} {fault}")


def count_all(
    hand: Any, win_tiles: Any, melds: Any, flags: Mapping[str, Any], winds: Mapping[str, Any]
) -> Numbers:
    hands = read_counts("hands", hand)
    columns = [
        _numbers("win_tiles", win_tiles, KINDS - 1),
        *(_numbers(name, flag, 1) for name, flag in flags.items()),
    ]
    columns += [_numbers(name, wind, len(WIND_NAMES) - 1) for name, wind in winds.items()]
    sets = np.zeros((len(hands), 0, 2)) if melds is None else _numbers("melds", melds, KINDS - 1)
    fits = sets.ndim == 3 and sets.shape[::2] == (len(hands), 2) and sets.shape[1] <= HAND_SETS
    if not fits or any(column.shape not in ((), (len(hands),)) for column in columns):
        raise InputError(
            "give one entry for each hand in every argument, and melds in the shape (hands, 4, 2)."
        )
    details = np.stack([np.broadcast_to(column, len(hands)) for column in columns], axis=1).astype(np.int64)
    totals = np.empty(len(hands), np.int64)
    _count_all(hands, np.require(sets, np.int64, _FOR_NUMBA), details, totals)
    _refuse_rows(
        totals == _NO_WIN, "does not make 14 tiles with its melds and win tile, or has a fifth copy."
    )
    return totals


@entry_point
def _count_all(hands: Counts, sets: Numbers, details: Numbers, totals: Numbers) -> None:
    for row in range(len(hands)):
        tile, self_drawn, last_copy, kong_win, last_wall_tile, seat_wind, round_wind = details[row]
        how = Circumstances(
            self_drawn != 0, last_copy != 0, kong_win != 0, last_wall_tile != 0, seat_wind, round_wind
        )
        hand = with_tile(packed(hands[row]), tile)
        melds = _melds_beside(hand, sets[row])
        is_whole = melds != _NO_WIN and size(hand) + SET_SIZE * meld_count(melds) == FULL_HAND
        totals[row] = total_of(count_fans(hand, melds, tile, how)) if is_whole else _NO_WIN


@compiled
def _melds_beside(hand: Tiles, sets: Numbers) -> Melds:
    """Or _NO_WIN, if one is no set or there is a fifth copy."""
    melds = NO_MELDS
    for index in range(len(sets)):
        form, kind = sets[index, _FORM], sets[index, _KIND]
        if form > CONCEALED_KONG or (form == CHOW and not has(CHOW_STARTS, kind)):
            return _NO_WIN
        melds = with_meld(melds, new_meld(form, kind, 0)) if form else melds
    for kind in range(KINDS):
        count = count_of(hand, kind)
        for index in range(meld_count(melds)):
            count += count_of(tiles_of(meld_at(melds, index)), kind)
        if count > COPIES:
            return _NO_WIN
    return melds
