"""Drawing a tile, with the flowers, the sea and the last chance."""

from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong import luck
from paiju.games.mahjong.rules import SEA_TILES, SEATS, TWO_PLAYER, WUHAN, Rules, sea_size
from paiju.games.mahjong.state import (
    ACTING,
    ASIDE,
    FIRST_DECLARED,
    FLOWER_COUNT,
    FOR_KONG,
    FROM_SEA,
    FROM_WALL,
    GIVER,
    HAND,
    PHASE,
    SOURCE,
    TILE,
    TURN,
    add_tiles,
    is_declared,
    put_tiles,
)
from paiju.games.mahjong.tiles import FLOWER, NO_TILE, NOTHING, copies
from paiju.games.mahjong.wall import take_head, take_tail, tile_at, wall_size
from paiju.games.mahjong.winning import end_hand
from paiju.games.runtime.jit import compiled, subroutine


@compiled
def past_flowers(state: State, seat: int, tile: int) -> int:
    """Lay out flowers until a replacement is none, and return that; or NO_TILE if the wall runs out."""
    while tile == FLOWER:
        state[FLOWER_COUNT + seat] += 1
        tile = take_tail(state) if wall_size(state) else NO_TILE
    return tile


@subroutine
def _receive(state: State, seat: int, drawn: int, source: int) -> None:
    tile = past_flowers(state, seat, drawn)
    state[PHASE], state[TURN], state[GIVER], state[TILE] = ACTING, seat, NOBODY, tile
    state[SOURCE] = FROM_WALL if drawn == FLOWER else source
    if tile == NO_TILE:
        end_hand(state)
    else:
        add_tiles(state, HAND, seat, copies(tile, 1))


@compiled
def draw(rules: Rules, state: State, seat: int) -> None:
    if wall_size(state) > sea_size(rules):
        _receive(state, seat, take_head(state), FROM_WALL)
        if rules.lucky_percent and not is_declared(state, seat):
            luck.try_for_swap(rules, state)
    elif rules.rule_set == WUHAN and wall_size(state) > SEA_TILES - SEATS:
        _receive(state, seat, take_head(state), FROM_SEA)
    elif rules.rule_set == TWO_PLAYER and state[FIRST_DECLARED] != NOBODY and state[SOURCE] != FROM_SEA:
        # The tile may be one that was given up.
        put_tiles(state, ASIDE, 0, NOTHING)
        put_tiles(state, ASIDE, 1, NOTHING)
        _receive(state, state[FIRST_DECLARED], tile_at(state, luck.last_chance_place(rules, state)), FROM_SEA)
    else:
        _receive(state, seat, NO_TILE, FROM_WALL)


@compiled
def draw_replacement(state: State, seat: int) -> None:
    """A treasure may have taken the last tile since the kong was claimed."""
    _receive(state, seat, take_tail(state) if wall_size(state) else NO_TILE, FOR_KONG)
