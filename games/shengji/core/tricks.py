"""Who wins a trick. A play's *key* is a height, and a strictly greater key takes the trick over."""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, highest_bit, highest_index, lowest_bits, next_subset
from paiju.games.runtime.jit import compiled, entry_point, subroutine
from paiju.games.shengji.core.cards import Cards, doubled, kinds, size
from paiju.games.shengji.core.moves import (
    PAIR,
    SINGLE,
    holds_tractors,
    longest,
    one_unit,
    shape_of,
    tractors_in,
    unit_at,
    unit_tops,
)
from paiju.games.shengji.core.order import NO_HEIGHT, top_height, trump_group
from paiju.games.shengji.core.rules import CUT_TO_SHAPE, OWN_SHAPE, PAIR_ONLY, Rules
from paiju.games.shengji.core.state import LED_GROUP, LED_SHAPE, TRUMP, led_cards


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
