"""The course of a game of Dou Dizhu."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import minus
from paiju.games.climbing.core.movegen import list_own_plays
from paiju.games.climbing.core.moves import NO_SHAPE, is_bomb
from paiju.games.climbing.core.state import BIDDING, COUNT, LAST_BY, MOST_SEATS, PHASE, PLAYING, TURN
from paiju.games.climbing.core.tricks import clear_table, end_game, lay_down, next_seat
from paiju.games.climbing.doudizhu.core import wild_movegen  # noqa: F401
from paiju.games.climbing.doudizhu.core.auction import apply_bid, list_bids
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.scoring import doublings_of
from paiju.games.climbing.doudizhu.core.state import (
    BOMBS,
    DRAWN,
    LANDLORD,
    LANDLORD_SIDE,
    NO_LANDLORD_PLAY,
    NO_PEASANT_PLAY,
    NO_SECOND_LANDLORD_PLAY,
    PEASANT_SIDE,
    SHOWN,
    SPRINGS,
)
from paiju.games.kernel import NOBODY, Move, MoveList, State
from paiju.games.runtime.jit import compiled, implements

# `wild_movegen` is imported for the move generator that it registers.


@implements(kernel.to_act, Rules)
def to_act(rules: Rules, view: State) -> int:
    return view[TURN]  # type: ignore[no-any-return]


@implements(kernel.sets_stake, Rules)
def sets_stake(rules: Rules, view: State) -> bool:
    return bool(view[PHASE] < PLAYING)


@implements(kernel.list_moves, Rules)
def list_moves(rules: Rules, view: State, moves: MoveList) -> int:
    if view[PHASE] == PLAYING:
        return list_own_plays(rules, view, False, moves, 0)
    return list_bids(rules, view, moves) if view[PHASE] < PLAYING else 0


@implements(kernel.nth_move, Rules)
def nth_move(rules: Rules, view: State, index: int, scratch: MoveList) -> Move:
    if view[PHASE] == PLAYING:
        list_own_plays(rules, view, False, scratch, -index)
        return kernel.move_at(scratch, 0)
    list_bids(rules, view, scratch)
    return kernel.move_at(scratch, index)


@implements(kernel.apply, Rules)
def apply(rules: Rules, state: State, move: Move) -> None:
    cards, shape = move
    if state[PHASE] < PLAYING:
        apply_bid(rules, state, shape)
    elif shape == NO_SHAPE:
        _pass(rules, state)
    else:
        _play(rules, state, cards, shape)


@compiled
def _pass(rules: Rules, state: State) -> None:
    state[TURN] = next_seat(rules, state[TURN])
    if state[TURN] == state[LAST_BY]:
        clear_table(state)


@compiled
def _play(rules: Rules, state: State, cards: int, shape: int) -> None:
    seat = state[TURN]
    lay_down(state, cards, shape)
    if is_bomb(shape):
        state[BOMBS] += doublings_of(rules, shape)
    if seat == state[LANDLORD]:
        _spend_known_cards(rules, state, cards)
        first = state[SPRINGS] & NO_LANDLORD_PLAY
        state[SPRINGS] &= ~(NO_LANDLORD_PLAY if first else NO_SECOND_LANDLORD_PLAY)
    else:
        state[SPRINGS] &= ~NO_PEASANT_PLAY
    state[TURN] = next_seat(rules, seat)
    if state[COUNT + seat] == 0:
        end_game(state)


@compiled
def _spend_known_cards(rules: Rules, state: State, cards: int) -> None:
    state[SHOWN] = minus(state[SHOWN], cards)
    if rules.draws:
        for seat in range(MOST_SEATS):
            state[DRAWN + seat] = minus(state[DRAWN + seat], cards)


@implements(kernel.side, Rules)
def side(rules: Rules, view: State, seat: int) -> int:
    if view[PHASE] == BIDDING or view[LANDLORD] == NOBODY:
        return NOBODY
    return LANDLORD_SIDE if seat == view[LANDLORD] else PEASANT_SIDE


@implements(kernel.are_rivals, Rules)
def are_rivals(rules: Rules, view: State, seat: int, other: int) -> bool:
    """Quicker than comparing the two seats' sides, which matters to the solver."""
    return bool(
        (seat != other) & ((view[PHASE] == BIDDING) | (seat == view[LANDLORD]) | (other == view[LANDLORD]))
    )
