"""Guandan by rules of thumb. Each candidate is judged by the arrangement of the hand that it leaves."""

import math

from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, PHASE, PLAYING, TURN, WILD
from paiju.games.guandan.core.arrangement import LEAD, Arrangement, arrange, count_plays
from paiju.games.guandan.core.cards import RANKS, as_hand, rank_in
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.movegen import own_hand
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import FULL_HOUSE, cards_of, is_bomb, kind_of, rank_of, shape_of, size_of
from paiju.games.guandan.core.state import level_of, own_cards
from paiju.games.guandan.core.tribute import payer_of
from paiju.games.kernel import Move, MoveList, State, move_at
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.two_decks.cards import kinds, minus, size, within
from paiju.heuristics import policies
from paiju.heuristics.guandan import parameters
from paiju.heuristics.guandan.candidates import list_choices
from paiju.heuristics.guandan.threats import Threats, answers_to, unseen_threats
from paiju.heuristics.parameters import Values

_DECISIVE, _NEVER = 20.0, -100.0
_LAST_RESORT = 0.01
"""A bomb that is due counts this much, so that it comes after any ordinary play that is worth making."""


@compiled
def _lowness(shape: int) -> float:
    return 1 - rank_of(shape) / RANKS


@compiled
def _is_danger(view: State, values: Values, seat: int) -> bool:
    return bool(0 < view[COUNT + seat] <= values[parameters.DANGER_CARDS])


@compiled
def _fits(view: State, seat: int, shape: int) -> bool:
    """Whether a seat could go out on a play of this kind."""
    return bool(view[COUNT + seat] == size_of(kind_of(shape))) and not is_bomb(shape)


@compiled
def _rate_lead(view: State, values: Values, threats: Threats, shape: int, gain: float) -> float:
    seat = view[TURN]
    merit: float = gain + values[parameters.LONG_LEAD] * size_of(kind_of(shape))
    for rival in ((seat + 1) % SEATS, (seat - 1) % SEATS):
        if _is_danger(view, values, rival) and _fits(view, rival, shape) and answers_to(threats, shape):
            # A seat with one card left is sure to hold a single, but five cards are seldom a play.
            merit -= values[parameters.DANGER_COST] * (1 + 2 * _lowness(shape)) / size_of(kind_of(shape))
    if _fits(view, partner_of(seat), shape) and kind_of(shape) <= FULL_HOUSE:
        merit += values[parameters.FEED_GAIN] * _lowness(shape)
    return merit


@compiled
def _rate_bomb(view: State, values: Values, rest: Arrangement, gain: float) -> float:
    plays, bombs = count_plays(rest)
    is_urgent = view[COUNT + view[LAST_BY]] <= values[parameters.BOMB_CARDS]
    is_due = is_urgent or plays <= values[parameters.BOMB_PLAYS] * (bombs + 1)
    return _LAST_RESORT * math.exp(gain) if is_due else _NEVER


@compiled
def _rate_follow(view: State, values: Values, threats: Threats, shape: int, gain: float) -> float:
    """Against a pass, which counts 0."""
    maker, after = view[LAST_BY], (view[TURN] + 1) % SEATS
    must_cover = (
        _is_danger(view, values, after) and _fits(view, after, shape) and size_of(kind_of(shape)) <= 2
    )
    cover: float = must_cover * values[parameters.BLOCK_GAIN] * 2 * (1 - _lowness(shape))
    if maker != partner_of(view[TURN]):
        control: float = values[parameters.CONTROL_GAIN] * (answers_to(threats, shape) == 0)
        block: float = values[parameters.BLOCK_GAIN] * _is_danger(view, values, maker)
        return gain + float(values[parameters.FOLLOW_GAIN]) + control + block + cover
    if must_cover and answers_to(threats, view[LAST_SHAPE]) and _lowness(view[LAST_SHAPE]) > 1 / 3:
        return gain + cover
    is_cheap = rank_of(shape) < values[parameters.OVERTAKE_RANK] and kind_of(shape) <= FULL_HOUSE
    return gain if is_cheap and view[COUNT + maker] > values[parameters.DANGER_CARDS] else _NEVER


@compiled
def _rate_gift(view: State, values: Values, move: Move, gain: float) -> float:
    to_partner = payer_of(view, view[TURN]) == partner_of(view[TURN])
    height: float = values[parameters.RETURN_LOW] * rank_in(kinds(cards_of(move)))
    return gain + height if to_partner else gain - height


@compiled
def _rate(view: State, values: Values, threats: Threats, cost: int, move: Move) -> float:
    cards, shape = cards_of(move), shape_of(move)
    if shape == NO_SHAPE:
        return 0.0
    rest = arrange(as_hand(minus(own_cards(view), cards), level_of(view)))
    gain, (plays, bombs) = (cost - rest.cost) / LEAD, count_plays(rest)
    if view[PHASE] != PLAYING:
        return _rate_gift(view, values, move, gain)
    if plays + bombs == 0:
        return 2 * _DECISIVE
    if plays <= 1 and not is_bomb(shape) and answers_to(threats, shape) == 0:
        return _DECISIVE + gain
    if not is_bomb(shape):
        gain -= values[parameters.WILD_COST] * size(within(cards, view[WILD]))
    if view[LAST_SHAPE] == NO_SHAPE:
        return _rate_lead(view, values, threats, shape, gain)
    if is_bomb(shape):
        return _NEVER if view[LAST_BY] == partner_of(view[TURN]) else _rate_bomb(view, values, rest, gain)
    return _rate_follow(view, values, threats, shape, gain)


@implements(policies.rule_move, GuandanRules)
@subroutine
def rule_move(rules: GuandanRules, view: State, values: Values, scratch: MoveList) -> Move:
    count, best, highest = list_choices(rules, view, scratch), 0, -math.inf
    if count > 1:
        cost, threats = arrange(own_hand(view)).cost, unseen_threats(view)
        for index in range(count):
            merit = _rate(view, values, threats, cost, move_at(scratch, index))
            if merit > highest:
                best, highest = index, merit
    return move_at(scratch, best)
