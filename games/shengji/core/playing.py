"""The play of the tricks. Apart from the kitty's bonus, none of it needs a hidden card."""

from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core import clues
from paiju.games.shengji.core.cards import NO_CARDS, Cards, doubled, kinds, size
from paiju.games.shengji.core.moves import is_throw, longest, shape_of
from paiju.games.shengji.core.order import NO_HEIGHT, group_of, points_in
from paiju.games.shengji.core.rules import ATTACKERS, SEATS, Rules, seat_after
from paiju.games.shengji.core.scoring import kitty_multiplier
from paiju.games.shengji.core.state import (
    COUNT,
    HANDS,
    KITTY,
    LEADER,
    LED_GROUP,
    LED_SHAPE,
    LEVEL,
    LIVE,
    PHASE,
    PLAYS_MADE,
    POINTS,
    SETTLED,
    TRICK,
    TRICK_POINTS,
    TRUMP,
    TURN,
    WINNER,
    WINNING_KEY,
    hand_of,
    led_cards,
    of_seat,
    put,
    side_of,
    take_from,
)
from paiju.games.shengji.core.throws import penalty_for
from paiju.games.shengji.core.tricks import key_of


@compiled
def open_trick(state: State, lead: Cards) -> None:
    for seat in range(SEATS):
        put(state, of_seat(TRICK, seat), NO_CARDS)
    put(state, of_seat(TRICK, state[TURN]), lead)
    state[LEADER], state[WINNING_KEY], state[TRICK_POINTS] = state[TURN], NO_HEIGHT, 0
    state[LED_GROUP] = group_of(state[TRUMP], kinds(lead))
    state[LED_SHAPE] = shape_of(state[TRUMP], doubled(lead))


@compiled
def play(rules: Rules, state: State, tried: Cards, cards: Cards) -> None:
    """Lead or follow. The cards played differ from those tried only when a throw fails."""
    seat = state[TURN]
    if state[PLAYS_MADE]:
        clues.note_follow(rules, state, cards)
    else:
        open_trick(state, cards)
        if is_throw(state[TRUMP], tried):
            clues.note_throw(rules.throw_check, state, tried, cards)
            penalty = penalty_for(rules, tried, cards)
            state[POINTS] += -penalty if side_of(state, seat) == ATTACKERS else penalty
    clues.note_play(state, cards)
    take_from(state, of_seat(HANDS, seat), cards)
    take_from(state, LIVE, cards)
    put(state, of_seat(TRICK, seat), cards)
    state[COUNT + seat] -= size(cards)
    state[TRICK_POINTS] += points_in(state[LEVEL], cards)
    key = key_of(rules, state, cards)
    if key > state[WINNING_KEY]:
        state[WINNER], state[WINNING_KEY] = seat, key
    state[TURN] = seat_after(seat, 1)
    state[PLAYS_MADE] += 1
    if state[PLAYS_MADE] == SEATS:
        _close_trick(rules, state)


@compiled
def last_trick_multiplier(rules: Rules, state: State) -> int:
    return kitty_multiplier(rules, longest(state[LED_SHAPE]), size(led_cards(state)))


@compiled
def kitty_bonus(rules: Rules, state: State) -> int:
    """What the attackers get for the kitty if they take this trick and it is the last."""
    return points_in(state[LEVEL], hand_of(state, KITTY)) * last_trick_multiplier(rules, state)


@compiled
def _close_trick(rules: Rules, state: State) -> None:
    is_last = state[COUNT + state[WINNER]] == 0
    if side_of(state, state[WINNER]) == ATTACKERS:
        state[POINTS] += state[TRICK_POINTS] + (kitty_bonus(rules, state) if is_last else 0)
    state[TURN], state[PLAYS_MADE] = state[WINNER], 0
    if is_last:
        state[PHASE], state[TURN] = SETTLED, NOBODY
