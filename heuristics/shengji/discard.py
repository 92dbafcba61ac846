"""Meeting a duty with the cards that the hand misses least."""

from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.follows import Duty
from paiju.games.shengji.core.moves import cut_tractors
from paiju.games.shengji.core.order import fives, group_of, points_in, ten_pointers
from paiju.games.two_decks.cards import Cards, doubled, kinds, minus, pairs, plus, singles, size
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji.counting import KnownCards, worth_of


@compiled
def _alike(known: KnownCards, slot: int) -> int:
    """Slots that differ from this one only in height, so that the lowest is the one to spare."""
    alike = group_of(known.trump, slot)
    for trait in (fives(known.level), ten_pointers(known.level), doubled(known.hand)):
        alike &= trait if slot & trait else ~trait
    return alike


@compiled
def _least_missed(known: KnownCards, values: Values, slots: int, as_pair: bool, point_cost: float) -> Cards:
    best, least = singles(0), 0.0
    while slots:
        slot = lowest_bit(slots)
        cards = pairs(slot) if as_pair else singles(slot)
        cost = worth_of(known, values, cards) + point_cost * points_in(known.level, cards)
        if kinds(best) == 0 or cost < least:
            best, least = cards, cost
        slots &= ~_alike(known, slot)
    return best


@subroutine
def spare_cards(known: KnownCards, values: Values, duty: Duty, point_cost: float) -> Cards:
    """The cards that meet a duty at the least loss. A negative `point_cost` gives points away."""
    chosen = pairs(cut_tractors(known.trump, doubled(duty.pool), duty.tractors))
    while size(chosen) < duty.wanted:
        left = minus(duty.pool, chosen)
        as_pair = count_bits(doubled(chosen)) < duty.pairs
        hand = minus(known.hand, plus(duty.forced, chosen))
        rest = KnownCards(known.trump, known.level, hand, known.unseen, known.kitty_points)
        slots = doubled(left) if as_pair else kinds(left)
        chosen = plus(chosen, _least_missed(rest, values, slots, as_pair, point_cost))
    return plus(duty.forced, chosen)
