"""The course of a deal of Guandan, and the levels that it pays."""

from paiju.games import kernel
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE
from paiju.games.climbing.core.partners import partner_of, team_of, team_out
from paiju.games.climbing.core.state import COUNT, LAST_BY, OVER, PHASE, PLAYING, TURN
from paiju.games.climbing.core.tricks import end_game, next_in_trick
from paiju.games.guandan.core.constants import MOST_GAIN, SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of, shape_of
from paiju.games.guandan.core.state import (
    FIRST_OUT,
    cards_shown,
    live_cards,
    own_cards,
    put_held,
    put_last,
    put_live,
    put_shown,
)
from paiju.games.guandan.core.tribute import give
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.jit import compiled, implements
from paiju.games.two_decks.cards import kinds, minus, size


@implements(kernel.to_act, GuandanRules)
def to_act(rules: GuandanRules, view: State) -> int:
    return int(view[TURN])


@implements(kernel.side, GuandanRules)
def side(rules: GuandanRules, view: State, seat: int) -> int:
    return team_of(seat)


@implements(kernel.sets_stake, GuandanRules)
def sets_stake(rules: GuandanRules, view: State) -> bool:
    return bool(view[FIRST_OUT] != NOBODY)


@compiled
def _lay_down(state: State, move: Move) -> None:
    seat, cards = state[TURN], cards_of(move)
    put_held(state, seat, minus(own_cards(state), cards))
    put_shown(state, seat, minus(cards_shown(state, seat), cards))
    put_live(state, minus(live_cards(state), cards))
    put_last(state, move)
    state[COUNT + seat] -= size(cards)
    state[LAST_BY] = seat


@compiled
def _pass(rules: GuandanRules, state: State) -> None:
    seat = state[TURN] = next_in_trick(rules, state, state[TURN])
    if seat == state[LAST_BY]:
        put_last(state, PASS_MOVE)
        state[LAST_BY] = NOBODY
        state[TURN] = seat if state[COUNT + seat] else partner_of(seat)


@implements(kernel.apply, GuandanRules)
def apply(rules: GuandanRules, state: State, move: Move) -> None:
    if state[PHASE] != PLAYING:
        give(rules, state, kinds(cards_of(move)))
    elif shape_of(move) == NO_SHAPE:
        _pass(rules, state)
    else:
        seat = state[TURN]
        _lay_down(state, move)
        state[TURN] = next_in_trick(rules, state, seat)
        if state[COUNT + seat] == 0:
            if state[FIRST_OUT] == NOBODY:
                state[FIRST_OUT] = seat
            if team_out(state) != NOBODY:
                end_game(state)


@compiled
def most_gain(state: State) -> int:
    """Once a seat is out, the levels that its team can still gain; and in the end those that it does."""
    rival = 1 - team_of(state[FIRST_OUT])
    return MOST_GAIN - int(state[COUNT + rival] == 0) - int(state[COUNT + partner_of(rival)] == 0)


@compiled
def gain_range(state: State, team: int) -> tuple[int, int]:
    """The least and the most that a team can still gain. A loss is a negative gain."""
    if state[FIRST_OUT] == NOBODY:
        return -MOST_GAIN, MOST_GAIN
    most = most_gain(state)
    least = most if state[PHASE] == OVER else 1
    return (least, most) if team_of(state[FIRST_OUT]) == team else (-most, -least)


@implements(kernel.has_won, GuandanRules)
def has_won(rules: GuandanRules, state: State, seat: int) -> bool:
    return team_of(seat) == team_of(state[FIRST_OUT])


@implements(kernel.payoff, GuandanRules)
def payoff(rules: GuandanRules, state: State, seat: int) -> int:
    return most_gain(state) if has_won(rules, state, seat) else -most_gain(state)


def places(end: State) -> list[int]:
    """The seats in the order of going out. Two losers have no order, and come in that of play."""
    first = int(end[FIRST_OUT])
    others = ((first + steps) % SEATS for steps in range(1, SEATS))
    return [first, *sorted(others, key=lambda seat: (bool(end[COUNT + seat]), seat == end[LAST_BY]))]
