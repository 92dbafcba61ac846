"""`rule` takes the best of a few usual moves. A search looks at the best of many more."""

from paiju.games.kernel import Move, MoveList, State, add_move, include_move, move_at
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.follows import duty_of
from paiju.games.shengji.core.order import group_number, side_suits
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import BURYING, PHASE, PLAYS_MADE
from paiju.games.two_decks.cards import doubled, kinds, pairs, singles
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji.bury import add_burials, burial_merit, cost_of_a_point
from paiju.heuristics.shengji.counting import KnownCards, known_cards
from paiju.heuristics.shengji.equals import list_follows, repeats_in
from paiju.heuristics.shengji.follow import follow_merit, list_usual_follows
from paiju.heuristics.shengji.lead import add_lead, lead_merit, list_leads, throw_in

SEARCHED, RATED = 10, 32
"""The most moves for a search by rules of thumb, and for the evaluator."""
_MOST_FOLLOWS = 200
_MERIT_STEPS = 1 << 32
_THROW_RISKS = 2
_OTHER_POINT_COSTS = (2.0, 0.0, -0.5)


@compiled
def _merit(rules: Rules, view: State, values: Values, known: KnownCards, cards: Move) -> float:
    if view[PHASE] == BURYING:
        return burial_merit(known, values, cards)
    if view[PLAYS_MADE]:
        return follow_merit(rules, view, values, known, cards)
    return lead_merit(rules, view, values, known, cards)


@compiled
def _list_usual(rules: Rules, view: State, values: Values, known: KnownCards, moves: MoveList) -> int:
    if view[PHASE] == BURYING:
        return add_burials(known, values, cost_of_a_point(known, values), moves, 0)
    if view[PLAYS_MADE]:
        return list_usual_follows(rules, view, values, known, moves)
    return list_leads(rules, view, known, moves)


@compiled
def _swap(moves: MoveList, one: int, two: int) -> None:
    kept = move_at(moves, one)
    add_move(moves, one, move_at(moves, two))
    add_move(moves, two, kept)


@subroutine
def _bring_best_forward(
    rules: Rules, view: State, values: Values, known: KnownCards, moves: MoveList
) -> None:
    best, best_merit = 0, 0.0
    for index in range(len(moves) if len(moves) > 1 else 0):
        merit = _merit(rules, view, values, known, move_at(moves, index))
        if index == 0 or merit > best_merit:
            best, best_merit = index, merit
    _swap(moves, 0, best)


@subroutine
def list_usual(rules: Rules, view: State, values: Values, moves: MoveList) -> int:
    """List the usual moves, with the choice of `rule` first."""
    known = known_cards(view, values)
    count = _list_usual(rules, view, values, known, moves)
    _bring_best_forward(rules, view, values, known, moves[:count])
    return count


@compiled
def _add_other_leads(rules: Rules, view: State, known: KnownCards, moves: MoveList, count: int) -> int:
    slots = kinds(known.hand) & ~repeats_in(view, kinds(known.hand), kinds(known.unseen))
    while slots:
        slot = lowest_bit(slots)
        count = add_lead(moves, count, singles(slot))
        count = add_lead(moves, count, pairs(slot & doubled(known.hand)))
        slots -= slot
    for number in range(side_suits(known.trump) + 1):
        group = group_number(known.trump, number)
        count = add_lead(moves, count, throw_in(rules.throw_check, view, known, group, _THROW_RISKS))
    return count


@compiled
def _add_other_follows(rules: Rules, view: State, known: KnownCards, moves: MoveList, count: int) -> int:
    duty, others = duty_of(rules, view), moves[count : count + _MOST_FOLLOWS]
    listed = list_follows(view, duty, repeats_in(view, kinds(duty.pool), kinds(known.unseen)), others)
    for index in range(listed if listed <= len(others) else 0):
        count = include_move(moves, count, move_at(others, index))
    return count


@compiled
def _sort_front(
    rules: Rules, view: State, values: Values, known: KnownCards, moves: MoveList, merits: State, wanted: int
) -> None:
    """Bring the `wanted` best forward. The unused end of the list has room for their `merits`."""
    for index in range(len(moves)):
        merits[index] = int(_merit(rules, view, values, known, move_at(moves, index)) * _MERIT_STEPS)
    for place in range(wanted):
        best = place
        for index in range(place + 1, len(moves)):
            best = index if merits[index] > merits[best] else best
        _swap(moves, place, best)
        merits[best] = merits[place]


@subroutine
def list_promising(rules: Rules, view: State, values: Values, moves: MoveList, most: int) -> int:
    """The usual moves, every single and pair as a lead, and every follow, but for equal cards."""
    count, known = list_usual(rules, view, values, moves), known_cards(view, values)
    if view[PHASE] == BURYING:
        for point_cost in _OTHER_POINT_COSTS:
            count = add_burials(known, values, point_cost, moves, count)
    elif view[PLAYS_MADE]:
        count = _add_other_follows(rules, view, known, moves, count)
    else:
        count = _add_other_leads(rules, view, known, moves, count)
    if count > most:
        _sort_front(rules, view, values, known, moves[1:count], moves[count:, 0], most - 1)
    return min(count, most)
