"""How many times each fan counts, in two words, and what that comes to."""

import numpy as np

from paiju.games.mahjong.scoring.fans.names import ALL_CHOWS, FANS, NO_FAN
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled

Tally = tuple[int, int]
"""A bit for each of the higher fans, which never count twice, and a count for each of the rest."""
Fans = tuple[int, int, int]
"""A tally and its total."""

EMPTY, NO_FANS = (0, 0), (0, 0, 0)

_FIRST_COUNTED = ALL_CHOWS
_COUNT_BITS = 3
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_POINTS = np.array([fan.points for fan in FANS], np.int64)


@compiled
def total_of(fans: Fans) -> int:
    return fans[2]


@compiled
def times(fans: Tally | Fans, fan: int) -> int:
    if fan < _FIRST_COUNTED:
        return fans[0] >> fan & 1
    return fans[1] >> (fan - _FIRST_COUNTED) * _COUNT_BITS & _COUNT_MASK


@compiled
def with_times(tally: Tally, fan: int, count: int) -> Tally:
    """The tally with the fan counted `count` more times. NO_FAN changes nothing."""
    if fan >= _FIRST_COUNTED:
        return tally[0], tally[1] + (count << (fan - _FIRST_COUNTED) * _COUNT_BITS)
    return tally if fan == NO_FAN else (tally[0] | count << fan, tally[1])


@compiled
def with_fan(tally: Tally, fan: int) -> Tally:
    return with_times(tally, fan, 1)


@compiled
def with_fan_if(tally: Tally, fan: int, applies: bool) -> Tally:
    return with_times(tally, fan, 1 if applies else 0)


@compiled
def merged(tally: Tally, others: Tally) -> Tally:
    return tally[0] | others[0], tally[1] + others[1]


@compiled
def without(tally: Tally, mask: Tally) -> Tally:
    return tally[0] & ~mask[0], tally[1] & ~mask[1]


def mask_of(*fans: int) -> Tally:
    """All the bits of these fans."""
    mask = EMPTY
    for fan in set(fans):
        mask = with_times(mask, fan, 1 if fan < _FIRST_COUNTED else _COUNT_MASK)
    return mask


_MASKS = np.array([mask_of(fan) for fan in range(len(FANS))], np.int64)


@compiled
def take_highest(tally: Tally) -> tuple[int, Tally]:
    """The highest fan of a tally that is not empty, and the other fans."""
    fan = trailing_zeros(tally[0]) if tally[0] else _FIRST_COUNTED + trailing_zeros(tally[1]) // _COUNT_BITS
    return fan, without(tally, (int(_MASKS[fan, 0]), int(_MASKS[fan, 1])))


@compiled
def totalled(tally: Tally) -> Fans:
    total, rest = 0, tally
    while rest[0] | rest[1]:
        fan, rest = take_highest(rest)
        total += int(_POINTS[fan]) * times(tally, fan)
    return tally[0], tally[1], total
