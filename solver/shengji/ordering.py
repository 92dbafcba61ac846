"""Which play to try first: a weighted sum of facts, with weights for each place in the trick."""

from typing import NamedTuple

from paiju.games import kernel
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import count_bits, highest_bit, highest_index
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import mix
from paiju.games.shengji.core.moves import SINGLE, deciding_unit, longest, unit_tops
from paiju.games.shengji.core.order import NO_HEIGHT, POINT_UNIT, group_of, points_in, top_height, trump_group
from paiju.games.shengji.core.rules import SEATS, Rules, same_team, seat_after
from paiju.games.shengji.core.state import (
    KITTY,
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
from paiju.games.two_decks.cards import Cards, doubled, kinds, minus, size, unpaired, within
from paiju.solver import hooks
from paiju.solver.hooks import Numbers
from paiju.solver.shengji.moves import in_all_hands
from paiju.solver.weights import by_role, weighed


class Turn(NamedTuple):
    """What all the moves of a turn share."""

    trump: int
    level: int
    place: int
    hand: Cards
    held: int
    """The slots of all four hands."""
    last_trick_card: int
    """The top card, if the kitty has points; or 0."""
    fives_on_table: int
    later_key: int
    is_later_key_partners: bool


class Facts(NamedTuple):
    side_wins: int
    fives_won: int
    fives_lost: int
    fives_taken_from_table: int
    takes: int
    """Whether a follow takes the trick over, or a lead holds to the end."""
    is_trump: int
    cards_above: int
    cards_above_taker: int
    pairs: int
    broken_pairs: int
    empties_group: int
    spends_last_trick: int
    cards_led: int
    cards_led_to_win: int
    rivals_choices: int


# By the place in the trick. They are fitted to the sizes of proofs in endings of six and seven cards.
_WEIGHTS = by_role(
    Facts,
    side_wins=(0, 330, 250, 275),
    fives_won=(105, 155, 110, 160),
    fives_lost=(30, -120, -60, -95),
    fives_taken_from_table=(0, 40, 130, 100),
    takes=(55, 160, 175, 100),
    is_trump=(90, -45, -130, -60),
    cards_above=(7, 6, 11, 9),
    cards_above_taker=(-13, -20, -17, -1),
    pairs=(210, 65, -110, -10),
    broken_pairs=(-120, -195, -125, -100),
    empties_group=(115, 25, 70, 25),
    spends_last_trick=(-150, -65, -160, -60),
    cards_led=(150, 0, 0, 0),
    cards_led_to_win=(195, 0, 0, 0),
    rivals_choices=(-41, 0, 0, 0),
)


@compiled
def _best_key(state: State, seat: int, group: int, length: int) -> int:
    """Roughly the best that a seat can do, going by the longest unit alone."""
    trump, hand = state[TRUMP], hand_of(state, seat)
    cards = within(hand, group if kinds(hand) & group else trump_group(trump))
    if length == SINGLE:
        return top_height(trump, kinds(cards))
    return highest_index(unit_tops(trump, doubled(cards), length))


@compiled
def _best_to_come(state: State, group: int, length: int) -> tuple[int, bool]:
    """The best key of the seats that play later, and whether it is the partner's."""
    key, is_partners = NO_HEIGHT, False
    for steps in range(1, SEATS - state[PLAYS_MADE]):
        seat = seat_after(state[TURN], steps)
        best = _best_key(state, seat, group, length)
        if best > key:
            key, is_partners = best, same_team(seat, state[TURN])
    return key, is_partners


@compiled
def _rivals_choices(state: State, lead: Move) -> int:
    """About how many ways the rivals have to follow. The fewer, the smaller the proof."""
    group, choices = group_of(state[TRUMP], kinds(lead)), 0
    for steps in range(1, SEATS, 2):
        hand = hand_of(state, seat_after(state[TURN], steps))
        if doubled(lead) and doubled(hand) & group:
            choices += count_bits(doubled(hand) & group)
        else:
            choices += count_bits(kinds(hand) & group or kinds(hand)) * min(size(lead), 2)
    return choices


@compiled
def _look_around(state: State) -> Turn:
    hand, place = own_hand(state), int(state[PLAYS_MADE])
    held = in_all_hands(state)
    later, is_partners = (
        _best_to_come(state, state[LED_GROUP], longest(state[LED_SHAPE])) if place else (0, False)
    )
    return Turn(
        trump=int(state[TRUMP]),
        level=int(state[LEVEL]),
        place=place,
        hand=hand,
        held=held,
        last_trick_card=highest_bit(held) if points_in(state[LEVEL], hand_of(state, KITTY)) else 0,
        fives_on_table=int(state[TRICK_POINTS]) // POINT_UNIT,
        later_key=later,
        is_later_key_partners=is_partners,
    )


@compiled
def _weigh(turn: Turn, cards: Move, side_wins: bool, takes: bool, contends: bool, choices: int) -> int:
    top = highest_bit(kinds(cards))
    group, fives = group_of(turn.trump, top), points_in(turn.level, cards) // POINT_UNIT
    cards_above, rest = count_bits(turn.held & group & -2 * top), kinds(minus(turn.hand, cards))
    facts = Facts(
        side_wins=int(side_wins),
        fives_won=side_wins * fives,
        fives_lost=(not side_wins) * fives,
        fives_taken_from_table=side_wins * turn.fives_on_table,
        takes=int(takes),
        is_trump=int(group == trump_group(turn.trump)),
        cards_above=cards_above,
        cards_above_taker=contends * cards_above,
        pairs=count_bits(doubled(cards)),
        broken_pairs=count_bits(unpaired(cards) & doubled(turn.hand)),
        empties_group=int(rest & group == 0),
        spends_last_trick=int(turn.last_trick_card & kinds(cards) & ~rest != 0),
        cards_led=size(cards),
        cards_led_to_win=side_wins * size(cards),
        rivals_choices=choices,
    )
    return weighed(facts, _WEIGHTS, turn.place)


@compiled
def _priority(rules: Rules, state: State, turn: Turn, cards: Move) -> int:
    if turn.place:
        key = key_of(rules, state, cards)
        takes, is_overtaken = key > state[WINNING_KEY], turn.later_key > max(key, state[WINNING_KEY])
        is_ahead = takes | same_team(state[WINNER], state[TURN])
        return _weigh(turn, cards, turn.is_later_key_partners if is_overtaken else is_ahead, takes, takes, 0)
    (length, key), group = deciding_unit(turn.trump, cards), group_of(turn.trump, kinds(cards))
    later, is_partners = _best_to_come(state, group, length)
    holds, is_trump = key >= later, group == trump_group(turn.trump)
    return _weigh(turn, cards, holds | is_partners, holds, is_trump, _rivals_choices(state, cards))


@implements(hooks.rate_moves, Rules)
def rate_moves(rules: Rules, state: State, moves: MoveList, priorities: Numbers) -> None:
    turn = _look_around(state)
    for index in range(len(moves)):
        priorities[index] = _priority(rules, state, turn, kernel.move_at(moves, index))


@implements(hooks.move_priority, Rules)
def move_priority(rules: Rules, state: State, move: Move) -> int:
    return _priority(rules, state, _look_around(state), move)


@implements(hooks.situation, Rules)
def situation(rules: Rules, state: State) -> int:
    """The same hand, facing the same trick."""
    hand = own_hand(state)
    trick = state[LED_GROUP] + mix(state[WINNING_KEY] * SEATS + state[WINNER]) if state[PLAYS_MADE] else 0
    return int(mix(kinds(hand) ^ mix(doubled(hand) + state[PLAYS_MADE])) ^ trick)
