"""What Wuhan's indicator makes wild and pi."""

from paiju.games.mahjong.basics.tiles import EAST, GREEN, KINDS, NORTH, RANKS, RED, SOUTH, WEST, WHITE, Kinds
from paiju.games.runtime.jit import compiled

_CYCLES = (
    *(tuple(range(first, first + RANKS)) for first in range(0, EAST, RANKS)),
    (EAST, SOUTH, WEST, NORTH, RED, GREEN, WHITE),
)
_FOLLOWERS = {kind: cycle[(place + 1) % len(cycle)] for cycle in _CYCLES for place, kind in enumerate(cycle)}
_AFTER = tuple(_FOLLOWERS[kind] for kind in range(KINDS))
_BEFORE = tuple(_AFTER.index(kind) for kind in range(KINDS))


@compiled
def wild_of(indicator: int) -> int:
    return _AFTER[indicator]


@compiled
def pi_of(indicator: int) -> Kinds:
    return 1 << indicator | 1 << _BEFORE[indicator]
