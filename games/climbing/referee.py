"""The course of a game: dealing, bidding, play and payment."""

from paiju.games import kernel
from paiju.games.climbing import plays
from paiju.games.climbing.cards import DECK, draw, minus, size
from paiju.games.climbing.movegen import list_plays
from paiju.games.climbing.plays import NO_SHAPE, PASS_MOVE, is_bomb, make_shape, rank_of
from paiju.games.climbing.rules import (
    BOTTOM_SIZE,
    FIRST_IS_LANDLORD,
    HAND_SIZE,
    MAX_DEALS,
    NO_BIDDING,
    TOP_BID,
    Rules,
    next_seat,
)
from paiju.games.climbing.state import (
    BID,
    BIDDING,
    BOMBS,
    BOTTOM,
    COUNT,
    DEALS,
    FIRST_BIDDER,
    HAND,
    LANDLORD,
    LANDLORD_SIDE,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    NO_LANDLORD_PLAY,
    NO_PEASANT_PLAY,
    NO_SECOND_LANDLORD_PLAY,
    OVER,
    PEASANT_SIDE,
    PHASE,
    PLAYING,
    REDEAL_STREAM,
    SHOWN,
    SPRINGS,
    STAKE,
    STATE_SIZE,
    TURN,
    UNPLAYED,
)
from paiju.games.jit import compiled, implements
from paiju.games.kernel import NOBODY, Move, MoveList, State, add_move
from paiju.games.rng import Stream, below, next_word


@compiled
def set_table(rules: Rules, state: State) -> None:
    """Fill in what everybody knows before the first bid, with seat 0 to speak."""
    for field in range(STATE_SIZE):
        state[field] = 0
    for seat in range(rules.seats):
        state[COUNT + seat] = HAND_SIZE
    state[PHASE] = BIDDING
    state[LANDLORD] = state[LAST_BY] = NOBODY
    state[LIVE] = DECK
    state[SPRINGS] = UNPLAYED if rules.spring else 0
    state[DEALS] = 1


@implements(kernel.deal, Rules)
def deal(rules: Rules, state: State, stream: Stream) -> None:
    set_table(rules, state)
    state[REDEAL_STREAM] = next_word(stream)
    _shuffle(rules, state)
    if rules.bidding == NO_BIDDING:
        start_play(state, 0, 1)


@compiled
def _shuffle(rules: Rules, state: State) -> None:
    stream = state[REDEAL_STREAM:]
    pool = DECK
    for seat in range(rules.seats):
        state[HAND + seat] = draw(pool, HAND_SIZE, stream)
        pool -= state[HAND + seat]
    state[BOTTOM] = pool
    state[TURN] = state[FIRST_BIDDER] = below(stream, rules.seats)


@compiled
def start_play(state: State, landlord: int, stake: int) -> None:
    state[PHASE] = PLAYING
    state[TURN] = state[LANDLORD] = landlord
    state[STAKE] = stake
    state[HAND + landlord] += state[BOTTOM]
    state[COUNT + landlord] += BOTTOM_SIZE
    state[SHOWN] = state[BOTTOM]
    state[BOTTOM] = state[REDEAL_STREAM] = 0


@implements(kernel.to_act, Rules)
def to_act(rules: Rules, view: State) -> int:
    return view[TURN]  # type: ignore[no-any-return]


@implements(kernel.sets_stake, Rules)
def sets_stake(rules: Rules, view: State) -> bool:
    return bool(view[PHASE] == BIDDING)


@compiled
def bid_move(amount: int) -> Move:
    return 0, make_shape(plays.BID, 0, amount)


@implements(kernel.list_moves, Rules)
def list_moves(rules: Rules, view: State, moves: MoveList) -> int:
    if view[PHASE] == PLAYING:
        return list_plays(rules, view[HAND + view[TURN]], view[LAST_SHAPE], moves)
    count = 0
    if view[PHASE] == BIDDING:
        count = add_move(moves, count, PASS_MOVE)
        for amount in range(view[STAKE] + 1, TOP_BID + 1):
            count = add_move(moves, count, bid_move(amount))
    return count


@implements(kernel.apply, Rules)
def apply(rules: Rules, state: State, move: Move) -> None:
    cards, shape = move
    if state[PHASE] == BIDDING:
        _bid(rules, state, rank_of(shape))
    elif shape == NO_SHAPE:
        _pass(rules, state)
    else:
        _play(rules, state, cards, shape)


@compiled
def _bid(rules: Rules, state: State, amount: int) -> None:
    seat = state[TURN]
    if amount:
        state[BID + seat] = state[STAKE] = amount
        state[LANDLORD] = seat
    state[TURN] = next_seat(rules, seat)
    if amount < TOP_BID and state[TURN] != state[FIRST_BIDDER]:
        return
    if state[LANDLORD] != NOBODY:
        start_play(state, state[LANDLORD], state[STAKE])
    elif rules.all_pass == FIRST_IS_LANDLORD:
        start_play(state, state[FIRST_BIDDER], 1)
    elif state[DEALS] < MAX_DEALS:
        state[DEALS] += 1
        _shuffle(rules, state)
    else:
        _end(state)


@compiled
def _pass(rules: Rules, state: State) -> None:
    state[TURN] = next_seat(rules, state[TURN])
    if state[TURN] == state[LAST_BY]:
        state[LAST_CARDS], state[LAST_SHAPE] = PASS_MOVE
        state[LAST_BY] = NOBODY


@compiled
def _play(rules: Rules, state: State, cards: int, shape: int) -> None:
    seat = state[TURN]
    state[HAND + seat] -= cards
    state[COUNT + seat] -= size(cards)
    state[LIVE] -= cards
    state[LAST_CARDS], state[LAST_SHAPE], state[LAST_BY] = cards, shape, seat
    state[BOMBS] += is_bomb(shape)
    if seat == state[LANDLORD]:
        state[SHOWN] = minus(state[SHOWN], cards)
        first = state[SPRINGS] & NO_LANDLORD_PLAY
        state[SPRINGS] &= ~(NO_LANDLORD_PLAY if first else NO_SECOND_LANDLORD_PLAY)
    else:
        state[SPRINGS] &= ~NO_PEASANT_PLAY
    state[TURN] = next_seat(rules, seat)
    if state[COUNT + seat] == 0:
        _end(state)


@compiled
def _end(state: State) -> None:
    state[PHASE] = OVER
    state[TURN] = NOBODY


@implements(kernel.side, Rules)
def side(rules: Rules, view: State, seat: int) -> int:
    if view[PHASE] == BIDDING or view[LANDLORD] == NOBODY:
        return NOBODY
    return LANDLORD_SIDE if seat == view[LANDLORD] else PEASANT_SIDE


@compiled
def landlord_won(state: State) -> bool:
    return bool(state[COUNT + state[LANDLORD]] == 0)


@compiled
def is_spring(state: State) -> bool:
    """Whether a finished game shut its losers out."""
    return bool(state[SPRINGS] & (NO_PEASANT_PLAY if landlord_won(state) else NO_SECOND_LANDLORD_PLAY))


@compiled
def payment(rules: Rules, state: State, seat: int, to_landlord: bool, doublings: int) -> int:
    amount: int = state[STAKE] << doublings
    if not to_landlord:
        amount = -amount
    return amount * (rules.seats - 1) if seat == state[LANDLORD] else -amount


@implements(kernel.payoff, Rules)
def payoff(rules: Rules, state: State, seat: int) -> int:
    if state[LANDLORD] == NOBODY:
        return 0
    return payment(rules, state, seat, landlord_won(state), state[BOMBS] + is_spring(state))


@implements(kernel.has_won, Rules)
def has_won(rules: Rules, state: State, seat: int) -> bool:
    return bool(state[LANDLORD] != NOBODY and landlord_won(state) == (seat == state[LANDLORD]))
