"""A move is an action and a kind of tile. A chow names its lowest kind, and a trade packs three kinds."""

from paiju.games.mahjong.basics.tiles import NOTHING, SET_SIZE, Tiles, with_tile
from paiju.games.runtime.jit import compiled

ACTIONS = ("pass", "discard", "ready", "win", "chow", "pung", "kong", "kong", "exchange", "swap", "trade")
PASS, DISCARD, DECLARE, WIN, CLAIM_CHOW, CLAIM_PUNG, MAKE_KONG, LAY_OUT, EXCHANGE, SWAP, TRADE = range(
    len(ACTIONS)
)
"""LAY_OUT is a kong of one pi or wild."""
PASS_MOVE, WIN_MOVE = (PASS, 0), (WIN, 0)
MOVE_ROWS = 368
"""More than any turn has moves. The most are for a lucky pung, which any three of 14 tiles can go for."""
SPARE_ROWS = 16

_KIND_BITS = 6


@compiled
def three_kinds(first: int, second: int, third: int) -> int:
    """Pack the three kinds of a trade, which must be given in rising order."""
    return (first << _KIND_BITS | second) << _KIND_BITS | third


@compiled
def traded_kind(kinds: int, place: int) -> int:
    return kinds >> (SET_SIZE - 1 - place) * _KIND_BITS & (1 << _KIND_BITS) - 1


@compiled
def traded_tiles(kinds: int) -> Tiles:
    tiles = NOTHING
    for place in range(SET_SIZE):
        tiles = with_tile(tiles, traded_kind(kinds, place))
    return tiles
