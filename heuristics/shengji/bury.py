"""Burying: try each choice of side suits to be void in, and fill up with the cards missed least."""

from paiju.games.kernel import Move, MoveList, include_move
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.follows import Duty
from paiju.games.shengji.core.order import lane_slots, points_in, side_suits, trump_group
from paiju.games.shengji.core.rules import KITTY_SIZE
from paiju.games.two_decks.cards import kinds, minus, size, within
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji import parameters
from paiju.heuristics.shengji.counting import KnownCards, side_winners, worth_of
from paiju.heuristics.shengji.discard import spare_cards


@compiled
def cost_of_a_point(known: KnownCards, values: Values) -> float:
    trumps = size(within(known.hand, trump_group(known.trump)))
    return float(values[parameters.BURY_POINTS] - values[parameters.BURY_BOLDNESS] * trumps)


@subroutine
def add_burials(known: KnownCards, values: Values, point_cost: float, moves: MoveList, count: int) -> int:
    losers = minus(known.hand, side_winners(known))
    for emptied in range(1 << side_suits(known.trump)):
        slots = 0
        for lane in range(side_suits(known.trump)):
            slots |= lane_slots(lane) * (emptied >> lane & 1)
        forced = within(losers, slots)
        if size(forced) <= KITTY_SIZE:
            duty = Duty(forced, minus(known.hand, forced), KITTY_SIZE - size(forced), 0, 0)
            count = include_move(moves, count, spare_cards(known, values, duty, point_cost))
    return count


@subroutine
def burial_merit(known: KnownCards, values: Values, cards: Move) -> float:
    losers = minus(minus(known.hand, cards), side_winners(known))
    merit = -worth_of(known, values, cards) - cost_of_a_point(known, values) * points_in(known.level, cards)
    for lane in range(side_suits(known.trump)):
        merit += 0 if kinds(losers) & lane_slots(lane) else values[parameters.BURY_VOID]
    return merit
