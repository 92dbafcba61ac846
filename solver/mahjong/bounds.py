"""What one side can be sure of by doing nothing: it claims no tile, and discards each one that it draws.

The other side then gets none of its tiles. If that side cannot complete a hand even so, only its kongs can
still cost anything. Wins that cost no more than the lone seat can afford need not be ruled out.
"""

from paiju.games.kernel import State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import PUNG, kinds_of_form
from paiju.games.mahjong.basics.rules import SEA_TILES, SEATS, Rules, next_seat, sea_size, uses
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EVERY_KIND,
    KINDS,
    NO_TILE,
    NOTHING,
    PAIR_SIZE,
    SET_SIZE,
    Kinds,
    Tiles,
    at_least,
    kinds_in,
    only,
    plus,
    with_tile,
)
from paiju.games.mahjong.core.reserve import last_chance_place
from paiju.games.mahjong.core.state import (
    AFTER_CLAIM,
    DISCARDS_MADE,
    FOR_KONG,
    HEAD,
    MELDS,
    PI,
    SOLO,
    SOURCE,
    TAIL,
    TILE,
    TREASURE,
    TURN,
    WILD,
    hand_of,
    is_declared,
)
from paiju.games.mahjong.core.wall import tile_at, wall_size
from paiju.games.mahjong.scoring.payment import CONCEALED_KONG_FEE, EXPOSED_KONG_FEE
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine
from paiju.solver.mahjong.chances import Sources, may_complete
from paiju.solver.mahjong.payments import most_paid

_LONGEST_WALL = 20
"""With more tiles to come, any hand could be completed."""


@compiled
def applies(rules: Rules, state: State) -> bool:
    return wall_size(state) <= _LONGEST_WALL and not rules.lucky_percent


@compiled
def _drawable(rules: Rules, state: State) -> Tiles:
    """Wuhan's last ten tiles stay, unless kongs take their replacements from among them."""
    tiles, staying = NOTHING, SEA_TILES - SEATS if uses(rules, features.SEA) else 0
    replacements = wall_size(state) - sea_size(rules)
    for place in range(state[HEAD], state[TAIL]):
        tile, behind = tile_at(state, place), state[TAIL] - place
        if tile < KINDS and (behind > staying or behind <= replacements):
            tiles = with_tile(tiles, tile)
    return tiles


@compiled
def _free_wins(rules: Rules, state: State, seat: int, wall: Tiles) -> Kinds:
    """The winning tiles that come from neither wall nor hand. A drawn treasure stands for any kind."""
    if uses(rules, features.LAST_CHANCE):
        return 1 << min(tile_at(state, last_chance_place(rules, state)), KINDS)
    if not uses(rules, features.TREASURE):
        return 0
    treasure = 0 if state[TREASURE] == NO_TILE else 1 << state[TREASURE]
    # Any tile of the wall may become the treasure, and the fourth tile of a pung counts as one.
    pool = plus(hand_of(state, seat), wall)
    may_draw = kinds_in(pool) & treasure | at_least(wall, PAIR_SIZE) | _kongs_in_reach(state, seat, wall, 0)
    # So does the first discard of all, if it comes with a declaration.
    return EVERY_KIND if may_draw or state[DISCARDS_MADE] == 0 else treasure


@compiled
def _kongs_in_reach(state: State, seat: int, wall: Tiles, offered: Kinds) -> Kinds:
    pool, pungs = plus(hand_of(state, seat), wall), kinds_of_form(state[MELDS + seat], PUNG)
    return at_least(pool, COPIES) | at_least(pool, SET_SIZE) & offered | kinds_in(pool) & pungs


@compiled
def _may_win(
    rules: Rules, state: State, seat: int, wall: Tiles, offered: Kinds, from_left: Kinds, wins: Kinds
) -> bool:
    drawn, wild = kinds_in(wall), int(state[WILD])
    if seat == state[TURN] and state[SOURCE] != AFTER_CLAIM:
        drawn |= 1 << state[TILE]
    if is_declared(state, seat) or wall_size(state) == 0:
        offered = from_left = 0
    pool = only(plus(hand_of(state, seat), wall), EVERY_KIND & ~state[PI])
    sources = Sources(drawn, offered, from_left, wins | _free_wins(rules, state, seat, wall))
    return may_complete(rules, pool, state[MELDS + seat], wild, sources)


@compiled
def _fees(rules: Rules, state: State, seat: int, wall: Tiles, offered: Kinds) -> int:
    """The most that each other seat can have to pay for this one's kongs."""
    if not uses(rules, features.KONG_FEES):
        return 0
    concealed = at_least(plus(hand_of(state, seat), wall), COPIES)
    exposed = _kongs_in_reach(state, seat, wall, offered) & ~concealed
    return CONCEALED_KONG_FEE * count_bits(concealed) + EXPOSED_KONG_FEE * count_bits(exposed)


@subroutine
def gains_less(rules: Rules, state: State, amount: int) -> bool:
    """On the lone seat's turn: whether it cannot win, and its kongs bring it less than that."""
    seat, wall = state[SOLO], _drawable(rules, state)
    fees = (rules.seats - 1) * _fees(rules, state, seat, wall, 0)
    return fees < amount and not _may_win(rules, state, seat, wall, 0, 0, 0)


@compiled
def _held_by_rivals(rules: Rules, state: State, seat: int) -> tuple[Kinds, Kinds]:
    """The kinds that the lone seat's other rivals can discard to this one: all, and those from its left."""
    offered = from_left = 0
    for other in range(rules.seats):
        if other != seat and other != state[SOLO]:
            kinds = kinds_in(hand_of(state, other))
            offered, from_left = offered | kinds, kinds if next_seat(rules, other) == seat else from_left
    return offered, from_left


@subroutine
def loses_at_most(rules: Rules, state: State, amount: int) -> bool:
    """On a rival's turn: whether the lone seat need pay no more than that."""
    wall, has_kongs = _drawable(rules, state), state[SOURCE] == FOR_KONG
    for seat in range(rules.seats):
        if seat != state[SOLO]:
            offered, _ = _held_by_rivals(rules, state, seat)
            amount -= _fees(rules, state, seat, wall, offered)
            has_kongs |= _kongs_in_reach(state, seat, wall, offered) != 0
    for seat in range(rules.seats if amount >= 0 else 0):
        if seat != state[SOLO]:
            offered, from_left = _held_by_rivals(rules, state, seat)
            pool = plus(hand_of(state, seat), wall)
            as_bystander, at_worst = most_paid(rules, pool, state[MELDS + seat], has_kongs)
            wins = offered if as_bystander > amount else 0
            if at_worst > amount and _may_win(rules, state, seat, wall, offered, from_left, wins):
                return False
    return amount >= 0
