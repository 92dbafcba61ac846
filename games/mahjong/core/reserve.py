"""What two players draw from the reserve: the opening exchange, the lucky swaps, and the last chance."""

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics.rules import PERCENT, Rules, next_seat
from paiju.games.mahjong.basics.tiles import (
    KINDS,
    NO_TILE,
    NOTHING,
    SET_SIZE,
    Tiles,
    at_least,
    copies,
    count_of,
    kinds_in,
    with_tile,
    without_tile,
)
from paiju.games.mahjong.core.moves import EXCHANGE, SWAP, TRADE, traded_tiles
from paiju.games.mahjong.core.state import (
    ACTING,
    ASIDE,
    DEALER,
    EXCHANGED,
    HEAD,
    LUCK,
    OFFER,
    PHASE,
    SWAPPING,
    TAIL,
    TILE,
    TRADING,
    TURN,
    add_tiles,
    hand_of,
    put_tiles,
    set_hand,
    tiles_at,
)
from paiju.games.mahjong.core.wall import RESERVE, put_tile, reserve_end, tile_at, wall_size
from paiju.games.mahjong.scoring.fans.shapes import is_nine_gates
from paiju.games.runtime.bits import highest_index
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.runtime.rng import below, random_member


@compiled
def last_chance_place(rules: Rules, state: State) -> int:
    return RESERVE + int(state[LUCK]) % (reserve_end(rules) - RESERVE)


@compiled
def _swap_at(state: State, seat: int, given: int, place: int) -> int:
    """Put a tile in that place, and take the one that was there into the hand."""
    taken = tile_at(state, place)
    put_tile(state, place, given)
    set_hand(state, seat, with_tile(hand_of(state, seat), taken))
    return taken


@subroutine
def exchange(rules: Rules, state: State, move: Move) -> None:
    """Tiles are set aside one by one, and a pass draws as many. They lie where neither seat can draw them."""
    seat, dealer = state[TURN], state[DEALER]
    if move[0] == EXCHANGE:
        set_hand(state, seat, without_tile(hand_of(state, seat), move[1]))
        add_tiles(state, ASIDE, seat, copies(move[1], 1))
        state[EXCHANGED + seat] += 1
        return
    aside, first = (
        tiles_at(state, ASIDE, seat),
        RESERVE + (0 if seat == dealer else state[EXCHANGED + dealer]),
    )
    for place in range(first, first + state[EXCHANGED + seat]):
        given = highest_index(kinds_in(aside))
        aside = without_tile(aside, given)
        _swap_at(state, seat, given, place)
    if rules.lucky_percent:
        # A swap can bring them back into play, so that they are no longer known to be out.
        put_tiles(state, ASIDE, seat, NOTHING)
    state[TURN] = next_seat(rules, seat)
    if seat != dealer:
        state[PHASE], state[TILE] = ACTING, _as_last_drawn(hand_of(state, dealer))


@compiled
def _as_last_drawn(hand: Tiles) -> int:
    """The opening tiles came together. Which one counts as the winning tile matters only to Nine Gates."""
    for kind in range(KINDS):
        if count_of(hand, kind) and is_nine_gates(hand, kind):
            return kind
    return highest_index(kinds_in(hand))


@compiled
def _is_lucky(rules: Rules, state: State) -> bool:
    return below(state[LUCK : LUCK + 1], PERCENT) < rules.lucky_percent


@compiled
def _hidden_count(rules: Rules, state: State) -> int:
    return wall_size(state) + reserve_end(rules) - RESERVE


@compiled
def _hidden_place(state: State, index: int) -> int:
    """The place of a hidden tile, counting through the wall and then the reserve."""
    place = int(state[HEAD]) + index
    return place if place < state[TAIL] else place - int(state[TAIL]) + RESERVE


@subroutine
def try_for_swap(rules: Rules, state: State) -> None:
    if _is_lucky(rules, state):
        state[PHASE] = SWAPPING
    else:
        _try_for_pung(rules, state)


@subroutine
def _try_for_pung(rules: Rules, state: State) -> None:
    state[PHASE], hidden = ACTING, NOTHING
    for index in range(_hidden_count(rules, state) if _is_lucky(rules, state) else 0):
        hidden = with_tile(hidden, tile_at(state, _hidden_place(state, index)))
    if at_least(hidden, SET_SIZE):
        state[PHASE], state[OFFER] = (
            TRADING,
            random_member(at_least(hidden, SET_SIZE), state[LUCK : LUCK + 1]),
        )


@subroutine
def _fetch(rules: Rules, state: State, given: int, wanted: int) -> None:
    """Swap `given` for a hidden copy of `wanted`. Nothing happens if neither wall nor reserve has one."""
    seat, count = state[TURN], _hidden_count(rules, state)
    start = below(state[LUCK : LUCK + 1], count)
    for index in range(count):
        place = _hidden_place(state, (start + index) % count)
        if tile_at(state, place) == wanted:
            set_hand(state, seat, without_tile(hand_of(state, seat), given))
            _swap_at(state, seat, given, place)
            if state[PHASE] == SWAPPING or not count_of(hand_of(state, seat), state[TILE]):
                state[TILE] = wanted
            return


@subroutine
def use_luck(rules: Rules, state: State, move: Move) -> None:
    if move[0] == SWAP:
        _fetch(rules, state, state[TILE], move[1])
    given = traded_tiles(move[1]) if move[0] == TRADE else NOTHING
    while given != NOTHING:
        kind = highest_index(kinds_in(given))
        given = without_tile(given, kind)
        _fetch(rules, state, kind, state[OFFER])
    if state[PHASE] == SWAPPING:
        _try_for_pung(rules, state)
    else:
        state[PHASE], state[OFFER] = ACTING, NO_TILE
