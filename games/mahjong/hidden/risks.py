"""Tests of many sampled worlds at once: whether a discard deals in, and whether a rival is ready."""

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import Move, State, Worlds, copy_state
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import Melds
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import NO_TILE, Tiles, count_of
from paiju.games.mahjong.core.claims import may_claim_win
from paiju.games.mahjong.core.moves import DECLARE, DISCARD, MAKE_KONG
from paiju.games.mahjong.core.referee import offer
from paiju.games.mahjong.core.state import ACTING, INDICATOR, MELDS, PHASE, TURN, hand_of
from paiju.games.mahjong.scoring import wuhan
from paiju.games.mahjong.shanten.waits import waits_of
from paiju.games.runtime.jit import compiled, entry_point

Answers = NDArray[np.bool_]


@entry_point
def mark_deal_ins(rules: Rules, worlds: Worlds, move: Move, scratch: State, answers: Answers) -> None:
    """Whether another seat could win on the tile that the move offers."""
    for number in range(len(worlds)):
        copy_state(worlds[number], scratch)
        giver, answers[number] = scratch[TURN], False
        offer(scratch, giver, move)
        for seat in range(rules.seats):
            answers[number] |= seat != giver and may_claim_win(rules, scratch, seat)


@compiled
def is_ready(rules: Rules, view: State, hand: Tiles, melds: Melds) -> bool:
    """Whether one more tile would give the shape of a win, whatever its value."""
    if uses(rules, features.WILDS):
        return wuhan.is_ready(rules, hand, melds, view[INDICATOR])
    return waits_of(rules, hand, melds) != 0


@entry_point
def mark_ready(rules: Rules, worlds: Worlds, seat: int, answers: Answers) -> None:
    for number in range(len(worlds)):
        world = worlds[number]
        answers[number] = is_ready(rules, world, hand_of(world, seat), world[MELDS + seat])


@compiled
def offered_tile(view: State, move: Move) -> int:
    """The tile that a move lets the others win on, or NO_TILE."""
    action, kind = move
    is_added = (
        action == MAKE_KONG and view[PHASE] == ACTING and count_of(hand_of(view, view[TURN]), kind) == 1
    )
    return kind if action in (DISCARD, DECLARE) or is_added else NO_TILE
