"""Edge Wait, Closed Wait and Single Wait."""

from paiju.games.mahjong.basics.tiles import (
    COPIES,
    HONOURS,
    NO_TILE,
    NUMBERS,
    PAIR_SIZE,
    SET_SIZE,
    Kinds,
    Tiles,
    copies,
    count_of,
    has,
    kinds_in,
    minus,
    of_ranks,
    plus,
    with_tile,
    without_tile,
)
from paiju.games.mahjong.scoring.fans.names import CLOSED_WAIT, EDGE_WAIT, NO_FAN, SINGLE_WAIT
from paiju.games.mahjong.scoring.fans.shapes import seven_pairs_wait
from paiju.games.mahjong.shanten.readings import first_reading
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled

_LOW_CHOWS, _HIGH_CHOWS = of_ranks(1), of_ranks(7)


@compiled
def wait_fan(hand: Tiles, tile: int, pair: int, held_chows: Kinds) -> int:
    """`hand` is what was read as sets and this pair."""
    if has((held_chows & _LOW_CHOWS) << SET_SIZE - 1 | held_chows & _HIGH_CHOWS, tile):
        found = EDGE_WAIT
    elif has(held_chows << 1, tile):
        found = CLOSED_WAIT
    elif tile == pair:
        found = SINGLE_WAIT
    else:
        return NO_FAN
    return NO_FAN if _has_other_wait(without_tile(hand, tile), tile) else found


@compiled
def _has_other_wait(ready: Tiles, tile: int) -> bool:
    kinds = kinds_in(ready)
    if seven_pairs_wait(ready) & ~(1 << tile):
        return True
    # A tile that completes a hand is like one that is held, or next to one.
    near = (kinds | (kinds << 1 | kinds >> 1) & NUMBERS) & ~(1 << tile)
    while near:
        if _completes(ready, trailing_zeros(near)):
            return True
        near &= near - 1
    return False


@compiled
def _completes(ready: Tiles, kind: int) -> bool:
    if count_of(ready, kind) < COPIES:
        return _is_complete(with_tile(ready, kind))
    # A fifth copy counts as a wait, but five alike cannot be read. They must hold a pung, which is
    # left out, or the pair, for which an unused honour stands in.
    stand_in = copies(trailing_zeros(HONOURS & ~kinds_in(ready)), PAIR_SIZE)
    as_pung, as_pair = minus(ready, copies(kind, SET_SIZE - 1)), plus(without_tile(ready, kind), stand_in)
    return _is_complete(as_pung) or _is_complete(as_pair)


@compiled
def _is_complete(hand: Tiles) -> bool:
    return first_reading(hand).pair != NO_TILE
