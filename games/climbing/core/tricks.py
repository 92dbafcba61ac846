"""The turns of a trick, as every climbing game has them."""

from paiju.games.climbing.core.cards import size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import (
    COUNT,
    HAND,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    OVER,
    PHASE,
    TURN,
)
from paiju.games.kernel import NOBODY, AnyRules, State
from paiju.games.runtime.jit import compiled


@compiled
def own_hand(view: State) -> int:
    hand: int = view[HAND + view[TURN]]
    return hand


@compiled
def next_seat(rules: AnyRules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.seats else 0


@compiled
def steps_to(rules: AnyRules, seat: int, later: int) -> int:
    """How many seats on from one seat another is."""
    return later - seat + (rules.seats if later < seat else 0)


@compiled
def next_in_trick(rules: AnyRules, state: State, seat: int) -> int:
    """The next seat that holds cards, or that made the last play."""
    seat = next_seat(rules, seat)
    while state[COUNT + seat] == 0 and seat != state[LAST_BY]:
        seat = next_seat(rules, seat)
    return seat


@compiled
def lay_down(state: State, cards: int, shape: int) -> None:
    seat = state[TURN]
    state[HAND + seat] -= cards
    state[COUNT + seat] -= size(cards)
    state[LIVE] -= cards
    state[LAST_CARDS], state[LAST_SHAPE], state[LAST_BY] = cards, shape, seat


@compiled
def clear_table(state: State) -> None:
    state[LAST_CARDS], state[LAST_SHAPE] = PASS_MOVE
    state[LAST_BY] = NOBODY


@compiled
def end_game(state: State) -> None:
    state[PHASE] = OVER
    state[TURN] = NOBODY
