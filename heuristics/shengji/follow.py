"""Following: duck, give points, or take the trick, by the chance that the side wins it."""

from paiju.games.kernel import Move, MoveList, State, add_move, include_move
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.follows import duty_of
from paiju.games.shengji.core.moves import longest
from paiju.games.shengji.core.order import above, points_in
from paiju.games.shengji.core.rules import SEATS, Rules, partner_of, same_team, seat_after
from paiju.games.shengji.core.scoring import WINNING_POINTS
from paiju.games.shengji.core.state import (
    LED_GROUP,
    LED_SHAPE,
    PLAYS_MADE,
    POINTS,
    TRICK_POINTS,
    TURN,
    WINNER,
    WINNING_KEY,
    led_cards,
)
from paiju.games.shengji.core.tricks import key_of
from paiju.games.two_decks.cards import doubled, kinds, minus, pairs, singles, size
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji import parameters
from paiju.heuristics.shengji.cheapest import cheapest_winner, contenders
from paiju.heuristics.shengji.counting import KnownCards, Trick, beat_chance, side_winners, worth_of
from paiju.heuristics.shengji.discard import spare_cards

_SECOND, _THIRD, _FOURTH = range(1, SEATS)


@compiled
def list_usual_follows(rules: Rules, view: State, values: Values, known: KnownCards, moves: MoveList) -> int:
    duty, lead = duty_of(rules, view), led_cards(view)
    if size(duty.pool) == duty.wanted or duty.wanted == 0:
        return add_move(moves, 0, known.hand if duty.wanted else duty.forced)
    count = 0
    for point_cost in (1.0, -1.0):
        count = include_move(moves, count, spare_cards(known, values, duty, point_cost))
    if kinds(lead) != lowest_bit(kinds(lead)):
        winner = cheapest_winner(rules, view)
        return include_move(moves, count, winner) if kinds(winner) else count
    # Against a single or a pair, every way to win is weighed.
    higher = doubled(contenders(view)) if doubled(lead) else kinds(contenders(view))
    higher &= above(known.trump, view[WINNING_KEY])
    while higher:
        slot = lowest_bit(higher)
        count = include_move(moves, count, pairs(slot) if doubled(lead) else singles(slot))
        higher -= slot
    return count


@compiled
def _winning_chance(view: State, values: Values, known: KnownCards, key: int, is_ahead: bool) -> float:
    if view[PLAYS_MADE] == _FOURTH:
        return 1.0 if is_ahead else 0.0
    trick = Trick(view[LED_GROUP], longest(view[LED_SHAPE]), key)
    survives = 1 - beat_chance(view, values, known.unseen, seat_after(view[TURN], 1), trick)
    holds = survives if is_ahead else 0.0
    if view[PLAYS_MADE] == _THIRD:
        return holds
    rescue: float = values[parameters.PARTNER_HELP] * beat_chance(
        view, values, known.unseen, partner_of(view[TURN]), trick
    )
    return holds + (1 - holds) * rescue * (1 + survives) / 2


@compiled
def _overtaking_gain(view: State, values: Values, cards: Move) -> float:
    return float(
        values[parameters.TAKE_SECOND] * (view[PLAYS_MADE] == _SECOND)
        + values[parameters.TAKE_THIRD] * (view[PLAYS_MADE] == _THIRD)
        + values[parameters.RUFF] * (kinds(cards) & view[LED_GROUP] == 0)
        + values[parameters.OVER_PARTNER] * same_team(view[WINNER], view[TURN])
    )


@compiled
def follow_merit(rules: Rules, view: State, values: Values, known: KnownCards, cards: Move) -> float:
    key = key_of(rules, view, cards)
    takes_over = key > view[WINNING_KEY]
    is_ahead = takes_over or same_team(view[WINNER], view[TURN])
    chance = _winning_chance(view, values, known, max(key, view[WINNING_KEY]), is_ahead)
    points, to_come = points_in(known.level, cards), size(cards) * (_FOURTH - view[PLAYS_MADE])
    stake = view[TRICK_POINTS] + points + values[parameters.LATER_POINTS] * to_come + values[parameters.TEMPO]
    if view[POINTS] < WINNING_POINTS <= view[POINTS] + view[TRICK_POINTS] + points:
        stake += values[parameters.DECIDING_TRICK]
    merit: float = (
        (2 * chance - 1) * stake - worth_of(known, values, cards) - values[parameters.HELD_POINTS] * points
    )
    if takes_over:
        merit += chance * values[parameters.TEMPO_PER_WINNER] * size(minus(side_winners(known), cards))
        merit += _overtaking_gain(view, values, cards)
    return merit
