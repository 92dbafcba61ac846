"""What a seat can see."""

from paiju.games import kernel
from paiju.games.kernel import NOBODY, Move, State, copy_state
from paiju.games.mahjong.melds import (
    CONCEALED_KONG,
    UNSEEN_KIND,
    Melds,
    form_of,
    kinds_of_form,
    meld_at,
    meld_count,
    new_meld,
    with_meld_at,
)
from paiju.games.mahjong.moves import CLAIM_CHOW, CLAIM_PUNG, DECLARE, DISCARD, LAY_OUT, PASS
from paiju.games.mahjong.rules import Rules
from paiju.games.mahjong.state import (
    ACTING,
    ASIDE,
    CLAIM,
    CLAIM_KIND,
    CLAIMER,
    CLAIMING,
    GIVER,
    LUCK,
    MELDS,
    OFFER,
    OVER,
    PHASE,
    STATE_SIZE,
    SWAPPING,
    TILE,
    TRADING,
    TREASURE,
    TURN,
    WALL,
    hand_of,
    in_sight,
    is_declared,
    put_tiles,
    set_hand,
    tiles_at,
)
from paiju.games.mahjong.tiles import COPIES, NO_TILE, NOTHING, Tiles, each, minus, plus, with_tile
from paiju.games.runtime.jit import compiled, implements


@implements(kernel.observe, Rules)
def observe(rules: Rules, state: State, seat: int, view: State) -> None:
    copy_state(state, view)
    hide_from(rules, view, seat)


@compiled
def hide_from(rules: Rules, view: State, seat: int) -> None:
    for field in range(WALL, STATE_SIZE):
        view[field] = 0
    view[LUCK], view[CLAIMER], view[CLAIM], view[CLAIM_KIND] = 0, NOBODY, PASS, 0
    if view[PHASE] == OVER:
        return
    for other in range(rules.seats):
        if other != seat:
            set_hand(view, other, NOTHING)
            put_tiles(view, ASIDE, other, NOTHING)
            view[MELDS + other] = _face_down(int(view[MELDS + other]), other)
    if view[TREASURE] != NO_TILE and not is_declared(view, seat):
        view[TREASURE] = UNSEEN_KIND
    if seat != view[TURN]:
        _hide_turn(view)


@compiled
def _hide_turn(view: State) -> None:
    """That a seat is asked for a claim, or has been lucky, is its own secret."""
    if view[PHASE] == CLAIMING:
        view[TURN] = view[GIVER]
        return
    view[TILE] = view[OFFER] = NO_TILE
    if view[PHASE] in (SWAPPING, TRADING):
        view[PHASE] = ACTING


@compiled
def _face_down(melds: Melds, owner: int) -> Melds:
    for index in range(meld_count(melds)):
        if form_of(meld_at(melds, index)) == CONCEALED_KONG:
            melds = with_meld_at(melds, index, new_meld(CONCEALED_KONG, UNSEEN_KIND, owner))
    return melds


@implements(kernel.is_secret_turn, Rules)
def is_secret_turn(rules: Rules, state: State) -> bool:
    return state[PHASE] in (CLAIMING, SWAPPING, TRADING)


@implements(kernel.as_shown, Rules)
def as_shown(rules: Rules, view: State, move: Move) -> Move:
    return move if move[0] in (DISCARD, DECLARE, LAY_OUT, CLAIM_CHOW, CLAIM_PUNG) else (move[0], 0)


@compiled
def unseen_by(rules: Rules, view: State, seat: int) -> Tiles:
    """The live copies of each kind. Flowers are left out."""
    kongs = each(kinds_of_form(int(view[MELDS + seat]), CONCEALED_KONG), COPIES)
    seen = plus(plus(in_sight(view), hand_of(view, seat)), plus(kongs, tiles_at(view, ASIDE, seat)))
    if is_declared(view, seat) and view[TREASURE] != NO_TILE:
        seen = with_tile(seen, int(view[TREASURE]))
    return minus(each(rules.kinds, COPIES), seen)
