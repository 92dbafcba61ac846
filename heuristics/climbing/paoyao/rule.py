"""Paoyao's rules of thumb: each play gets a cost, and the cheapest is made."""

import math

from paiju.games.climbing.core.cards import RANKS, size
from paiju.games.climbing.core.movegen import list_own_plays
from paiju.games.climbing.core.moves import NO_SHAPE, PAIR, PASS_MOVE, is_bomb, kind_of, rank_of
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.state import TRICK
from paiju.games.kernel import Move, MoveList, State, move_at
from paiju.games.runtime.jit import compiled, implements, on_demand
from paiju.heuristics import policies
from paiju.heuristics.climbing.hand import strength_spent
from paiju.heuristics.climbing.hooks import HandSummary
from paiju.heuristics.climbing.paoyao import parameters as p
from paiju.heuristics.climbing.paoyao.hand import sort_hand
from paiju.heuristics.parameters import Values

_NEVER = math.inf
_LAST_RESORT = 1e4
"""A cost above that of any play but a bomb."""


@implements(policies.rule_move, PaoyaoRules)
@on_demand
def rule_move(rules: PaoyaoRules, view: State, values: Values, scratch: MoveList) -> Move:
    is_lead, hand = view[LAST_SHAPE] == NO_SHAPE, own_hand(view)
    plays = scratch[: list_own_plays(rules, view, True, scratch, 0) - (0 if is_lead else 1)]
    best, lowest_cost, held = PASS_MOVE, _NEVER, sort_hand(rules, hand)
    for index in range(len(plays)):
        move = move_at(plays, index)
        if move[0] == hand:
            return move
        rest = sort_hand(rules, hand - move[0])
        added, lost = rest.plays - held.plays + (not is_bomb(move[1])), held.power - rest.power
        cost = values[p.BREAK_COST] * added + values[p.POWER_COST] * lost
        if is_lead:
            cost += _lead_cost(rules, view, values, move, held)
        elif is_bomb(move[1]):
            cost += _LAST_RESORT if _is_worth_a_bomb(view, values, held, lost) else _NEVER
        else:
            cost += _follow_cost(rules, view, values, move, added, lost)
        if cost < lowest_cost:
            best, lowest_cost = move, cost
    return best


@compiled
def _lead_cost(rules: PaoyaoRules, view: State, values: Values, move: Move, held: HandSummary) -> float:
    (cards, shape), seat = move, view[TURN]
    if is_bomb(shape) != (held.plays == 0):
        return _LAST_RESORT
    count, rank, rival = size(cards), rank_of(shape), next_seat(rules, seat)
    cost: float = rank + values[p.POINT_COST] * points_in(rules, cards) - values[p.LENGTH_BONUS] * count
    if count <= values[p.GUARD_CARDS] and count in (view[COUNT + rival], view[COUNT + partner_of(rival)]):
        return cost + 2 * (RANKS - rank)
    feeds = kind_of(shape) <= PAIR and count == view[COUNT + partner_of(seat)] <= values[p.FEED_CARDS]
    return cost - RANKS * feeds


@compiled
def _is_partners_trick(view: State) -> bool:
    return bool(view[LAST_BY] == partner_of(view[TURN]))


@compiled
def _in_danger(view: State, values: Values) -> bool:
    return bool(not _is_partners_trick(view) and 0 < view[COUNT + view[LAST_BY]] <= values[p.DANGER_CARDS])


@compiled
def _follow_cost(rules: PaoyaoRules, view: State, values: Values, move: Move, added: int, lost: int) -> float:
    rank, covers = rank_of(move[1]), view[TRICK] >= values[p.COVER_POINTS]
    is_tidy = lost <= 0 and added <= values[p.BREAK_LIMIT] + (rank >= values[p.SPLIT_FROM])
    if not is_tidy and not _in_danger(view, values):
        return _NEVER
    if (
        _is_partners_trick(view)
        and (rank_of(view[LAST_SHAPE]) if covers else rank) >= values[p.OVERTAKE_BELOW]
    ):
        return _NEVER
    cost: float = values[p.POINT_COST] * points_in(rules, move[0])
    return cost + (RANKS - rank if covers or _in_danger(view, values) else rank)


@compiled
def _is_worth_a_bomb(view: State, values: Values, held: HandSummary, lost: int) -> bool:
    if _is_partners_trick(view):
        return False
    for_points = view[TRICK] >= values[p.BOMB_POINTS] + values[p.TIER_POINTS] * lost
    return bool(for_points or _in_danger(view, values) or held.plays - held.bombs <= values[p.BOMB_PLAYS])


implements(policies.strength_spent, PaoyaoRules)(strength_spent)
