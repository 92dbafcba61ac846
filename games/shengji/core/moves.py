"""Singles, pairs and tractors. Every function here takes the cards of one group.

A unit's *length* is its number of pairs, so 0 for a single. A *shape* counts the units of each
length from 1 up, four bits to a length. Singles are what a number of cards leaves over.
"""

from paiju.games.runtime.bits import count_bits, highest_bit, highest_index
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.order import between, heights_of, linked_heights, tied_slots, top_height
from paiju.games.two_decks.cards import Cards, doubled, kinds, unpaired

SINGLE, PAIR, SHORTEST_TRACTOR = range(3)
_COUNT_BITS = 4
_COUNT_MASK = (1 << _COUNT_BITS) - 1


@compiled
def one_unit(length: int) -> int:
    """The shape of a lone pair or tractor."""
    return 1 << (length - 1) * _COUNT_BITS


@compiled
def units_of_length(shape: int, length: int) -> int:
    return shape >> (length - 1) * _COUNT_BITS & _COUNT_MASK


@compiled
def longest(shape: int) -> int:
    return highest_index(shape) // _COUNT_BITS + 1


@compiled
def tractors_in(shape: int) -> int:
    return shape & ~_COUNT_MASK


@compiled
def unit_tops(trump: int, paired: int, length: int) -> int:
    """A bit for each height at which these pairs have the top of a unit of this length."""
    tops = heights_of(trump, paired)
    while tops and length > PAIR:
        tops, length = tops & tops << 1 & linked_heights(trump), length - 1
    return tops


@compiled
def unit_at(trump: int, paired: int, top: int, length: int) -> int:
    """The slots of the unit with that top and length. Of tied pairs it takes the highest suit."""
    span = paired & between(trump, top - length + 1, top)
    return span & ~tied_slots(trump) | highest_bit(span & tied_slots(trump))


@compiled
def holds_unit(trump: int, cards: Cards, length: int) -> bool:
    return (kinds(cards) if length == SINGLE else unit_tops(trump, doubled(cards), length)) != 0


@compiled
def first_unit(trump: int, paired: int) -> int:
    """The slots of the unit that the split takes first: the longest, and of those the highest."""
    tops, length, links = heights_of(trump, paired), PAIR, linked_heights(trump)
    while tops & tops << 1 & links:
        tops, length = tops & tops << 1 & links, length + 1
    return unit_at(trump, paired, highest_index(tops), length)


@compiled
def deciding_unit(trump: int, lead: Cards) -> tuple[int, int]:
    """The length and the top of the unit that a follower has to beat."""
    slots = first_unit(trump, doubled(lead)) if doubled(lead) else kinds(lead)
    return count_bits(slots & doubled(lead)), top_height(trump, slots)


@compiled
def shape_of(trump: int, paired: int) -> int:
    shape = 0
    while paired:
        unit = first_unit(trump, paired)
        shape += one_unit(count_bits(unit))
        paired -= unit
    return shape


@compiled
def is_throw(trump: int, cards: Cards) -> bool:
    if doubled(cards):
        return unpaired(cards) != 0 or first_unit(trump, doubled(cards)) != doubled(cards)
    return count_bits(kinds(cards)) > 1


@subroutine
def _cut_tractors(trump: int, paired: int, tractors: int) -> int:
    length = longest(tractors)
    others = tractors - one_unit(length)
    tops = unit_tops(trump, paired, length)
    while tops:
        unit = unit_at(trump, paired, highest_index(tops), length)
        if others == 0:
            return unit
        rest = _cut_tractors(trump, paired - unit, others)
        if rest:
            return unit | rest
        tops -= highest_bit(tops)
    return 0


@compiled
def cut_tractors(trump: int, paired: int, tractors: int) -> int:
    """The slots of disjoint tractors in this shape, the longest as high as can be; 0 if there are none."""
    return _cut_tractors(trump, paired, tractors) if tractors and paired else 0


@compiled
def holds_tractors(trump: int, paired: int, tractors: int) -> bool:
    return tractors == 0 or cut_tractors(trump, paired, tractors) != 0
