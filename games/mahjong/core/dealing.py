"""A new hand. The whole row is shuffled, and each seat in turn takes its tiles from the head."""

from paiju.games import kernel
from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import Rules, next_seat, tile_count, uses
from paiju.games.mahjong.basics.tiles import COPIES, FLOWER, FULL_HAND, KINDS, NO_TILE, copies, has, size
from paiju.games.mahjong.basics.wilds import pi_of, wild_of
from paiju.games.mahjong.core.state import (
    DEALER,
    EXCHANGED,
    EXCHANGING,
    HAND,
    HEAD,
    INDICATOR,
    LUCK,
    PHASE,
    PI,
    TAIL,
    TILE,
    WILD,
    add_tiles,
    clear,
    hand_of,
    show,
)
from paiju.games.mahjong.core.wall import (
    BONUS_PLACE,
    RESERVE,
    past_flowers,
    put_tile,
    reserve_end,
    row_end,
    share_out,
    take_head,
    take_next,
    tile_at,
    wall_size,
)
from paiju.games.runtime.jit import compiled, entry_point, implements, subroutine
from paiju.games.runtime.rng import Stream, below, next_word


@implements(kernel.deal, Rules)
def deal(rules: Rules, state: State, stream: Stream) -> None:
    dealer = below(stream, rules.seats)
    clear(state, dealer if rules.dealer == NOBODY else rules.dealer)
    state[LUCK], count = next_word(stream), 0
    for kind in range(KINDS):
        for _ in range(COPIES if has(rules.kinds, kind) else 0):
            _shuffle_in(state, count, kind, stream)
            count += 1
    for place in range(count, tile_count(rules)):
        _shuffle_in(state, place, FLOWER, stream)
    _hand_out(rules, state)


@compiled
def _shuffle_in(state: State, count: int, kind: int, stream: Stream) -> None:
    """One step of the inside-out Fisher-Yates shuffle."""
    place = below(stream, count + 1)
    put_tile(state, count, tile_at(state, place))
    put_tile(state, place, kind)


@entry_point
def hand_out(rules: Rules, state: State) -> None:
    """Deal the hands in a cleared state whose row of tiles is already in place."""
    _hand_out(rules, state)


@subroutine
def _hand_out(rules: Rules, state: State) -> None:
    state[TAIL], dealer = row_end(rules), state[DEALER]
    for seat in range(rules.seats):
        for _ in range(FULL_HAND - 1):
            tile = take_head(state)
            add_tiles(state, HAND, seat, copies(tile, 0 if tile == FLOWER else 1))
    share_out(rules, state, dealer)
    seat = dealer
    for _ in range(rules.seats):
        for _ in range(FULL_HAND - 1 - size(hand_of(state, seat))):
            add_tiles(state, HAND, seat, copies(past_flowers(state, seat, FLOWER), 1))
        if seat == dealer:
            state[TILE] = past_flowers(state, seat, take_next(rules, state, seat))
            add_tiles(state, HAND, seat, copies(state[TILE], 1))
        seat = next_seat(rules, seat)
    if uses(rules, features.WILDS):
        indicate(rules, state, take_head(state))
    elif uses(rules, features.BONUS_TILE):
        indicate(rules, state, tile_at(state, BONUS_PLACE))
    if uses(rules, features.EXCHANGE):
        state[PHASE], state[TILE] = EXCHANGING, NO_TILE


@compiled
def indicate(rules: Rules, state: State, tile: int) -> None:
    state[INDICATOR] = tile
    show(state, copies(tile, 1))
    if uses(rules, features.WILDS):
        state[WILD], state[PI] = 1 << wild_of(rules, tile), pi_of(rules, tile)


@implements(kernel.shuffle_wall, Rules)
def shuffle_wall(rules: Rules, state: State, stream: Stream) -> None:
    """With the reserve, but for the tiles that an exchange has put there."""
    count, untouched = wall_size(state), RESERVE
    for seat in range(rules.seats):
        untouched += state[EXCHANGED + seat]
    for index in range(1, count + max(reserve_end(rules) - untouched, 0)):
        other = below(stream, index + 1)
        one_place = state[HEAD] + index if index < count else untouched + index - count
        other_place = state[HEAD] + other if other < count else untouched + other - count
        tile = tile_at(state, one_place)
        put_tile(state, one_place, tile_at(state, other_place))
        put_tile(state, other_place, tile)
    state[LUCK] = next_word(stream)
