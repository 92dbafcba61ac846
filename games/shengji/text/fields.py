"""The parts that the different ways of giving a position share."""

import numpy as np

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.shengji.core import dealing
from paiju.games.shengji.core.order import POINT_UNIT, points_in
from paiju.games.shengji.core.rules import NO_PENALTY, SEATS, Rules
from paiju.games.shengji.core.state import (
    BANKER,
    COUNT,
    HANDS,
    KITTY,
    LEVEL,
    LIVE,
    PHASE,
    PLAYING,
    POINTS,
    STATE_SIZE,
    TRUMP,
    TURN,
    cards_at,
    of_seat,
    put,
)
from paiju.games.shengji.text.moves import check_names
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_int
from paiju.games.two_decks.cards import DECK, Cards, minus, size
from paiju.games.two_decks.names import Names, read_level

_MAX_POINTS = 1_000_000


def new_table(rules: Rules, fields: Fields) -> State:
    state = np.zeros(STATE_SIZE, np.int64)
    level = read_level(fields["level"]) if "level" in fields else rules.level
    dealing.set_table(state, level, seat_field(fields, "banker", max(rules.banker, 0), SEATS))
    return state


def table_in_play(rules: Rules, fields: Fields, trump: int) -> State:
    """A table at a lead, with no cards in any hand yet."""
    state = new_table(rules, fields)
    state[PHASE], state[TURN], state[COUNT + KITTY] = PLAYING, state[BANKER], 0
    state[TRUMP] = dealing.trump_for(rules, trump)
    return state


def give(state: State, holder: int, cards: Cards) -> None:
    put(state, of_seat(HANDS, holder), cards)
    state[COUNT + holder] = size(cards)


def read_points(fields: Fields) -> int:
    points = read_int("points", fields.get("points", 0), -_MAX_POINTS, _MAX_POINTS)
    if points % POINT_UNIT:
        raise InputError(_("points come in fives, so {points} cannot be. Correct the points.", points=points))
    return points


def set_points(rules: Rules, state: State, fields: Fields) -> None:
    """Read and check the attackers' points. Call this before the plays of the current trick are made."""
    state[POINTS] = read_points(fields)
    won = points_in(int(state[LEVEL]), minus(DECK, cards_at(state, LIVE)))
    if rules.throw_penalty == NO_PENALTY and not 0 <= state[POINTS] <= won:
        raise InputError(
            _(
                "the finished tricks hold {most} points at most, not {points}. Correct the points.",
                most=won,
                points=state[POINTS],
            )
        )


def check_alone(rules: Rules, view: State, hand: Cards, names: Names) -> Cards:
    """The cards of a play, if they would be legal for the seat to act with this hand."""
    trial = view.copy()
    put(trial, of_seat(HANDS, int(view[TURN])), hand)
    return check_names(rules, trial, names)
