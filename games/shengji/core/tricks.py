"""Playing to a trick, and who wins it. Apart from the kitty's bonus, none of it needs a hidden card.

A play's *key* is a height, and a strictly greater key takes the trick over.
"""

from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits, highest_bit, highest_index, lowest_bits, next_subset
from paiju.games.runtime.jit import compiled, entry_point, subroutine
from paiju.games.shengji.core import clues
from paiju.games.shengji.core.moves import (
    PAIR,
    SINGLE,
    holds_tractors,
    is_throw,
    longest,
    one_unit,
    shape_of,
    tractors_in,
    unit_at,
    unit_tops,
)
from paiju.games.shengji.core.order import NO_HEIGHT, group_of, points_in, top_height, trump_group
from paiju.games.shengji.core.rules import (
    ATTACKERS,
    CUT_TO_SHAPE,
    OWN_SHAPE,
    PAIR_ONLY,
    SEATS,
    Rules,
    seat_after,
)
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
from paiju.games.two_decks.cards import NO_CARDS, Cards, doubled, kinds, size


@compiled
def key_of(rules: Rules, view: State, cards: Cards) -> int:
    """The key of a play to this trick, or NO_HEIGHT if it does not contend.

    Given more cards of one group than were led, it is the best key of any play among them.
    """
    trump, lead, shape = view[TRUMP], led_cards(view), view[LED_SHAPE]
    follows_suit = kinds(cards) & ~view[LED_GROUP] == 0
    if size(cards) < size(lead) or (not follows_suit and kinds(cards) & ~trump_group(trump)):
        return NO_HEIGHT
    match = CUT_TO_SHAPE if follows_suit else rules.ruff
    if match == OWN_SHAPE and size(lead) > 1:
        return _own_shape_key(trump, lead, shape, cards)
    if longest(shape) == SINGLE or (match == PAIR_ONLY and count_bits(kinds(lead)) > 1):
        return top_height(trump, kinds(cards))
    if count_bits(doubled(cards)) < count_bits(doubled(lead)):
        return NO_HEIGHT
    if longest(shape) == PAIR:
        return top_height(trump, doubled(cards))
    return _paired_key(trump, shape, doubled(cards))


@subroutine
def _paired_key(trump: int, shape: int, paired: int) -> int:
    """The highest top of a longest unit that leaves the shape's other tractors."""
    length = longest(shape)
    others = tractors_in(shape - one_unit(length))
    tops = unit_tops(trump, paired, length)
    while tops:
        if holds_tractors(trump, paired - unit_at(trump, paired, highest_index(tops), length), others):
            return highest_index(tops)
        tops -= highest_bit(tops)
    return NO_HEIGHT


@subroutine
def _own_shape_key(trump: int, lead: Cards, shape: int, cards: Cards) -> int:
    """The best key of a ruff whose own split has the shape of the lead."""
    if count_bits(kinds(cards)) < count_bits(kinds(lead)):
        return NO_HEIGHT
    if shape == 0:
        return top_height(trump, kinds(cards))
    best, paired = NO_HEIGHT, lowest_bits(doubled(cards), count_bits(doubled(lead)))
    while paired:
        if shape_of(trump, paired) == shape:
            best = max(best, _paired_key(trump, shape, paired))
        paired = next_subset(doubled(cards), paired)
    return best


@entry_point
def trick_key(rules: Rules, view: State, cards: Cards) -> int:
    """`key_of`, for Python."""
    return key_of(rules, view, cards)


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


@entry_point
def enter_play(rules: Rules, state: State, tried: Cards, cards: Cards) -> None:
    """Make a play whose result is given, so that no other hand is needed."""
    play(rules, state, tried, cards)
