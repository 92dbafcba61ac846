"""Which play to try first: the one that wins the trick for the side, with most points and least waste."""

from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import count_bits, highest_bit, highest_index
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.cards import doubled, kinds, size, within
from paiju.games.shengji.core.moves import SINGLE, deciding_unit, longest, unit_tops
from paiju.games.shengji.core.order import group_of, points_in, step_of, top_height, trump_group
from paiju.games.shengji.core.rules import SEATS, Rules, same_team, seat_after
from paiju.games.shengji.core.state import (
    LED_GROUP,
    LED_SHAPE,
    LEVEL,
    PLAYS_MADE,
    TRICK_POINTS,
    TRUMP,
    TURN,
    WINNER,
    WINNING_KEY,
    hand_of,
    own_hand,
)
from paiju.games.shengji.core.tricks import key_of

_WON_TRICK, _PER_POINT, _PER_CARD_LED = 30, 4, 20
_TRUMP_COST, _BROKEN_PAIR = 14, 8


@compiled
def _best_key(state: State, seat: int, group: int, length: int) -> int:
    """Roughly the best that a seat can do, going by the longest unit alone."""
    trump, hand = state[TRUMP], hand_of(state, seat)
    cards = within(hand, group if kinds(hand) & group else trump_group(trump))
    if length == SINGLE:
        return top_height(trump, kinds(cards))
    return highest_index(unit_tops(trump, doubled(cards), length))


@compiled
def _side_wins(state: State, group: int, length: int, key: int, is_ahead: bool) -> bool:
    for steps in range(1, SEATS - state[PLAYS_MADE]):
        seat = seat_after(state[TURN], steps)
        best = _best_key(state, seat, group, length)
        if best > key:
            key, is_ahead = best, same_team(seat, state[TURN])
    return is_ahead


@compiled
def _waste(state: State, cards: Move) -> int:
    trump = state[TRUMP]
    is_trump = kinds(cards) & trump_group(trump) != 0
    step = step_of(trump, highest_bit(kinds(cards)))
    broken = count_bits(kinds(cards) & ~doubled(cards) & doubled(own_hand(state)))
    return step + (_TRUMP_COST if is_trump else 0) + _BROKEN_PAIR * broken


@compiled
def move_priority(rules: Rules, state: State, cards: Move) -> int:
    trump, points, bonus = state[TRUMP], points_in(state[LEVEL], cards), 0
    if state[PLAYS_MADE]:
        key = key_of(rules, state, cards)
        is_ahead = key > state[WINNING_KEY] or same_team(state[WINNER], state[TURN])
        wins = _side_wins(
            state, state[LED_GROUP], longest(state[LED_SHAPE]), max(key, state[WINNING_KEY]), is_ahead
        )
        points += state[TRICK_POINTS]
    else:
        length, top = deciding_unit(trump, cards)
        wins = _side_wins(state, group_of(trump, kinds(cards)), length, top, True)
        bonus = _PER_CARD_LED * size(cards)
    stake = _PER_POINT * points + bonus
    return (_WON_TRICK + stake if wins else -stake) - _waste(state, cards)
