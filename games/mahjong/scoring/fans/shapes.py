"""The winning shapes other than four sets and a pair, and Nine Gates. Each looks at the held tiles alone."""

from paiju.games.mahjong.basics.tiles import (
    COPIES,
    FULL_HAND,
    HONOURS,
    NUMBER_SUITS,
    ORPHANS,
    PAIR_SIZE,
    RANKS,
    SET_SIZE,
    TERMINALS,
    Kinds,
    Tiles,
    at_least,
    each,
    is_one_suit,
    kinds_in,
    plus,
    suit_kinds,
    without_tile,
)
from paiju.games.mahjong.scoring.fans import names as fan
from paiju.games.mahjong.scoring.fans.tally import EMPTY, Tally, with_fan, with_fan_if
from paiju.games.mahjong.shanten.shapes import KNITS
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled

_PAIRS = FULL_HAND // PAIR_SIZE
_SEVEN_IN_A_ROW = (1 << _PAIRS) - 1
_GATES = tuple(
    plus(each(suit_kinds(suit), 1), each(suit_kinds(suit) & TERMINALS, SET_SIZE - 1))
    for suit in range(NUMBER_SUITS)
)


@compiled
def knitted_straight_in(kinds: Kinds) -> Kinds:
    """The nine kinds of a knitted straight among these, or none."""
    for straight in KNITS:
        if kinds & straight == straight:
            return straight
    return 0


@compiled
def is_nine_gates(hand: Tiles, tile: int) -> bool:
    suit = tile // RANKS
    return suit < NUMBER_SUITS and without_tile(hand, tile) == _GATES[suit]


@compiled
def _pairs_in(hand: Tiles) -> int:
    return count_bits(at_least(hand, PAIR_SIZE)) + count_bits(at_least(hand, COPIES))


@compiled
def seven_pairs_wait(ready: Tiles) -> Kinds:
    """The kind that would make a seventh pair, or none."""
    if _pairs_in(ready) != _PAIRS - 1:
        return 0
    return kinds_in(ready) & ~at_least(ready, PAIR_SIZE) | at_least(ready, SET_SIZE) & ~at_least(
        ready, COPIES
    )


@compiled
def setless_shape(hand: Tiles) -> Tally:
    """The fans for the shape of fourteen tiles that win without sets, or none."""
    kinds = kinds_in(hand)
    if _pairs_in(hand) == _PAIRS:
        is_shifted = is_one_suit(kinds) and kinds >> trailing_zeros(kinds) == _SEVEN_IN_A_ROW
        return with_fan_if(with_fan(EMPTY, fan.SEVEN_PAIRS), fan.SEVEN_SHIFTED_PAIRS, is_shifted)
    if count_bits(kinds) == FULL_HAND:
        return _honours_and_knitted(kinds)
    return with_fan_if(EMPTY, fan.THIRTEEN_ORPHANS, kinds == ORPHANS)


@compiled
def _honours_and_knitted(kinds: Kinds) -> Tally:
    for straight in KNITS:
        if kinds & ~(straight | HONOURS) == 0:
            tally = with_fan(EMPTY, fan.LESSER_HONORS_AND_KNITTED_TILES)
            tally = with_fan_if(tally, fan.GREATER_HONORS_AND_KNITTED_TILES, kinds & HONOURS == HONOURS)
            return with_fan_if(tally, fan.KNITTED_STRAIGHT, kinds & straight == straight)
    return EMPTY
