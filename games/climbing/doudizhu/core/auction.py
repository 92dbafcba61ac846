"""The turns before play: bids, calls and robs, and then doubles."""

from paiju.games.climbing.core.moves import BID as BID_KIND
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE, make_shape, rank_of
from paiju.games.climbing.core.state import DOUBLING, PHASE, PLAYING, TURN
from paiju.games.climbing.core.tricks import end_game, next_seat
from paiju.games.climbing.doudizhu.core.dealing import make_landlord, shuffle
from paiju.games.climbing.doudizhu.core.rules import (
    CALLING,
    FIRST_IS_LANDLORD,
    MAX_DEALS,
    POINTS,
    ROBBING,
    TOP_BID,
    Rules,
)
from paiju.games.climbing.doudizhu.core.state import BID, DEALS, DOUBLED, FIRST_BIDDER, LANDLORD, STAKE
from paiju.games.kernel import NOBODY, Move, MoveList, State, add_move
from paiju.games.runtime.jit import compiled, subroutine

AMOUNT, CALL, ROB, DOUBLE, REDOUBLE = range(5)
"""The types of bid. A bid's shape has its type in place of a length, and its amount in place of a rank."""


@compiled
def amount_bid(amount: int) -> Move:
    return 0, make_shape(BID_KIND, AMOUNT, amount)


@compiled
def worded_bid(bid_type: int) -> Move:
    return 0, make_shape(BID_KIND, bid_type, 0)


@compiled
def bid_type_due(rules: Rules, view: State) -> int:
    """The type of bid that the seat to act may make, if it does not pass."""
    if view[PHASE] == DOUBLING:
        return REDOUBLE if view[TURN] == view[LANDLORD] else DOUBLE
    if rules.bidding == POINTS:
        return AMOUNT
    return ROB if view[STAKE] else CALL


@compiled
def list_bids(rules: Rules, view: State, moves: MoveList) -> int:
    count, bid_type = add_move(moves, 0, PASS_MOVE), bid_type_due(rules, view)
    if bid_type != AMOUNT:
        return add_move(moves, count, worded_bid(bid_type))
    for amount in range(view[STAKE] + 1, TOP_BID + 1):
        count = add_move(moves, count, amount_bid(amount))
    return count


@compiled
def stake_after(view: State, shape: int) -> int:
    """The stake after a bid, a call or a rob."""
    return rank_of(shape) if rank_of(shape) else max(2 * int(view[STAKE]), 1)


@subroutine
def apply_bid(rules: Rules, state: State, shape: int) -> None:
    if state[PHASE] == DOUBLING:
        _double(rules, state, shape != NO_SHAPE)
    elif _bid(rules, state, shape):
        _close_bidding(rules, state)


@compiled
def _bid(rules: Rules, state: State, shape: int) -> bool:
    """Make a bid or a pass, and return whether it ends the bidding."""
    seat = state[TURN]
    could_rob_back = state[BID + seat] != 0
    if shape != NO_SHAPE:
        state[BID + seat] = state[STAKE] = stake_after(state, shape)
        state[LANDLORD] = seat
    if could_rob_back or rank_of(shape) == TOP_BID or (rules.bidding == CALLING and shape != NO_SHAPE):
        return True
    state[TURN] = next_seat(rules, seat)
    if state[TURN] != state[FIRST_BIDDER]:
        return False
    if rules.bidding != ROBBING or state[STAKE] <= 1:
        return True
    while state[BID + state[TURN]] == 0:
        state[TURN] = next_seat(rules, state[TURN])
    return False


@compiled
def _close_bidding(rules: Rules, state: State) -> None:
    if state[LANDLORD] != NOBODY or rules.all_pass == FIRST_IS_LANDLORD:
        landlord = state[FIRST_BIDDER] if state[LANDLORD] == NOBODY else state[LANDLORD]
        make_landlord(rules, state, landlord, max(state[STAKE], 1))
    elif state[DEALS] < MAX_DEALS:
        state[DEALS] += 1
        shuffle(rules, state)
    else:
        end_game(state)


@compiled
def _double(rules: Rules, state: State, doubles: bool) -> None:
    seat = state[TURN]
    state[DOUBLED] |= doubles << seat
    state[TURN] = next_seat(rules, seat)
    if seat == state[LANDLORD] or (state[TURN] == state[LANDLORD] and state[DOUBLED] == 0):
        state[PHASE], state[TURN] = PLAYING, state[LANDLORD]
