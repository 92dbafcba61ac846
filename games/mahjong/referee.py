"""Making a move, and the result of a hand."""

from paiju.games import kernel
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.mahjong import claims, luck, melds, treasure
from paiju.games.mahjong.draws import draw, draw_replacement
from paiju.games.mahjong.melds import CHOW, CONCEALED_KONG, KONG, PUNG
from paiju.games.mahjong.moves import CLAIM_CHOW, CLAIM_PUNG, DECLARE, LAY_OUT, MAKE_KONG, PASS, WIN
from paiju.games.mahjong.rules import QIQIHAR, Rules, next_seat, steps_between
from paiju.games.mahjong.scoring.qiqihar import CONCEALED_KONG_PAYS, EXPOSED_KONG_PAYS
from paiju.games.mahjong.scoring.win import TREASURE_IN_TREASURE
from paiju.games.mahjong.state import (
    ACTING,
    ADDED_TO_PUNG,
    AFTER_CLAIM,
    CLAIM,
    CLAIM_KIND,
    CLAIMER,
    CLAIMING,
    DEALER,
    DISCARDED,
    DISCARDS,
    DISCARDS_MADE,
    EXCHANGING,
    GAIN,
    GIVER,
    IS_DECLARING,
    MELDS,
    OVER,
    PASSED,
    PHASE,
    PI_KONGS,
    SOLO,
    SOURCE,
    TILE,
    TURN,
    WILD,
    WILD_KONGS,
    WIN_MARKS,
    WINNER,
    add_tiles,
    hand_of,
    is_declared,
    set_hand,
    show,
)
from paiju.games.mahjong.tiles import COPIES, NO_TILE, Tiles, copies, count_of, has, minus, without_tile
from paiju.games.mahjong.winning import current_win, finish
from paiju.games.runtime.jit import compiled, implements, subroutine


@implements(kernel.to_act, Rules)
def to_act(rules: Rules, view: State) -> int:
    return int(view[TURN])


@implements(kernel.side, Rules)
def side(rules: Rules, view: State, seat: int) -> int:
    """Each seat is a side, from the dealer on; unless a solver has set one against the rest."""
    if view[SOLO] != NOBODY:
        return 0 if seat == view[SOLO] else 1
    return steps_between(rules, view[DEALER], seat)


@implements(kernel.payoff, Rules)
def payoff(rules: Rules, state: State, seat: int) -> int:
    return int(state[GAIN + seat] * rules.stake)


@implements(kernel.has_won, Rules)
def has_won(rules: Rules, state: State, seat: int) -> bool:
    return bool(state[WINNER] == seat)


@implements(kernel.apply, Rules)
def apply(rules: Rules, state: State, move: Move) -> None:
    _apply(rules, state, move)


@subroutine
def _apply(rules: Rules, state: State, move: Move) -> None:
    if state[PHASE] == EXCHANGING:
        luck.exchange(rules, state, move)
    elif state[PHASE] < ACTING:
        luck.use_luck(rules, state, move)
    elif state[PHASE] == ACTING:
        _take_turn(rules, state, state[TURN], move)
    elif claims.strength(rules, state, state[TURN], move[0]) > claims.strength_so_far(rules, state):
        state[CLAIMER], state[CLAIM], state[CLAIM_KIND] = state[TURN], move[0], move[1]
    if state[PHASE] == CLAIMING:
        state[TURN] = claims.next_to_ask(rules, state)
        if state[TURN] == NOBODY:
            _resolve(rules, state)


@compiled
def _give_up(state: State, seat: int, tiles: Tiles) -> None:
    set_hand(state, seat, minus(hand_of(state, seat), tiles))


@compiled
def _take_turn(rules: Rules, state: State, seat: int, move: Move) -> None:
    action, kind = move
    if action == WIN:
        finish(rules, state, current_win(rules, state, seat))
    elif action == PASS:
        _give_up(state, seat, copies(state[TILE], 1))
        _leave_on_table(state, seat, state[TILE])
        draw(rules, state, next_seat(rules, seat))
    elif action == LAY_OUT:
        _give_up(state, seat, copies(kind, 1))
        show(state, copies(kind, 1))
        state[(WILD_KONGS if has(state[WILD], kind) else PI_KONGS) + seat] += 1
        draw_replacement(state, seat)
    elif action == MAKE_KONG and count_of(hand_of(state, seat), kind) == COPIES:
        _give_up(state, seat, copies(kind, COPIES))
        state[MELDS + seat] = melds.with_meld(state[MELDS + seat], melds.new_meld(CONCEALED_KONG, kind, seat))
        _after_kong(rules, state, seat, CONCEALED_KONG_PAYS)
    else:
        offer(state, seat, move)


@compiled
def offer(state: State, seat: int, move: Move) -> None:
    action, kind = move
    _give_up(state, seat, copies(kind, 1))
    state[PHASE], state[GIVER], state[TILE], state[IS_DECLARING] = CLAIMING, seat, kind, action == DECLARE
    state[SOURCE] = ADDED_TO_PUNG if action == MAKE_KONG else DISCARDED
    state[DISCARDS_MADE] += action != MAKE_KONG
    if not is_declared(state, seat):
        state[PASSED + seat] = 0


@compiled
def _leave_on_table(state: State, seat: int, tile: int) -> None:
    add_tiles(state, DISCARDS, seat, copies(tile, 1))
    show(state, copies(tile, 1))


@compiled
def _resolve(rules: Rules, state: State) -> None:
    """Every claim on the tile is in."""
    giver, tile, claimer, claim = state[GIVER], state[TILE], state[CLAIMER], (state[CLAIM], state[CLAIM_KIND])
    state[CLAIMER], state[CLAIM], state[CLAIM_KIND] = NOBODY, PASS, 0
    if claim[0] == WIN:
        finish(rules, state, current_win(rules, state, claimer))
        return
    for seat in range(rules.seats):
        state[PASSED + seat] |= 1 << tile
    if state[IS_DECLARING]:
        treasure.declare(rules, state)
    if state[PHASE] == OVER:
        if state[WIN_MARKS] & TREASURE_IN_TREASURE:
            _leave_on_table(state, giver, tile)
    elif state[SOURCE] == ADDED_TO_PUNG:
        show(state, copies(tile, 1))
        state[MELDS + giver] = melds.with_fourth(state[MELDS + giver], tile)
        _after_kong(rules, state, giver, EXPOSED_KONG_PAYS)
    elif claim[0] != PASS:
        _meld(rules, state, claimer, claim)
    else:
        _leave_on_table(state, giver, tile)
        if treasure.renew_treasure(rules, state, giver):
            draw(rules, state, next_seat(rules, giver))


@compiled
def claimed_meld(view: State, claim: Move) -> melds.Meld:
    form = CHOW if claim[0] == CLAIM_CHOW else PUNG if claim[0] == CLAIM_PUNG else KONG
    return melds.new_meld(form, claim[1], view[GIVER])


@compiled
def _meld(rules: Rules, state: State, seat: int, claim: Move) -> None:
    meld = claimed_meld(state, claim)
    _give_up(state, seat, without_tile(melds.tiles_of(meld), state[TILE]))
    show(state, melds.tiles_of(meld))
    state[MELDS + seat] = melds.with_meld(state[MELDS + seat], meld)
    if claim[0] == MAKE_KONG:
        _after_kong(rules, state, seat, EXPOSED_KONG_PAYS)
    elif treasure.renew_treasure(rules, state, seat):
        state[PHASE], state[TURN], state[SOURCE] = ACTING, seat, AFTER_CLAIM
        state[GIVER], state[TILE] = NOBODY, NO_TILE


@subroutine
def _after_kong(rules: Rules, state: State, seat: int, fee: int) -> None:
    for other in range(rules.seats if rules.rule_set == QIQIHAR else 0):
        state[GAIN + other] -= fee
        state[GAIN + seat] += fee
    if treasure.renew_treasure(rules, state, seat):
        draw_replacement(state, seat)
