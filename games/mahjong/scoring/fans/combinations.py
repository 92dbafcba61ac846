"""The fans that two or more chows, or two or more pungs, make by their ranks and suits."""

import numpy as np

from paiju.games.mahjong.basics.melds import CHOW, Melds, form_of, kind_of, meld_at
from paiju.games.mahjong.basics.tiles import EAST, HAND_SETS, NUMBER_SUITS, RANKS
from paiju.games.mahjong.scoring.fans import names as fan
from paiju.games.mahjong.scoring.fans.tally import Tally, with_fan
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled

_CHOWS, _PUNGS = range(2)

# The fan; what it is made of; how many, and in how many suits; and the step from each rank to the next.
_COMBINATIONS = (
    (fan.QUADRUPLE_CHOW, _CHOWS, 4, 1, 0),
    (fan.FOUR_PURE_SHIFTED_PUNGS, _PUNGS, 4, 1, 1),
    (fan.FOUR_PURE_SHIFTED_CHOWS, _CHOWS, 4, 1, 1),
    (fan.FOUR_PURE_SHIFTED_CHOWS, _CHOWS, 4, 1, 2),
    (fan.PURE_TRIPLE_CHOW, _CHOWS, 3, 1, 0),
    (fan.PURE_SHIFTED_PUNGS, _PUNGS, 3, 1, 1),
    (fan.PURE_STRAIGHT, _CHOWS, 3, 1, 3),
    (fan.PURE_SHIFTED_CHOWS, _CHOWS, 3, 1, 1),
    (fan.PURE_SHIFTED_CHOWS, _CHOWS, 3, 1, 2),
    (fan.TRIPLE_PUNG, _PUNGS, 3, 3, 0),
    (fan.MIXED_STRAIGHT, _CHOWS, 3, 3, 3),
    (fan.MIXED_TRIPLE_CHOW, _CHOWS, 3, 3, 0),
    (fan.MIXED_SHIFTED_PUNGS, _PUNGS, 3, 3, 1),
    (fan.MIXED_SHIFTED_CHOWS, _CHOWS, 3, 3, 1),
    (fan.DOUBLE_PUNG, _PUNGS, 2, 2, 0),
    (fan.PURE_DOUBLE_CHOW, _CHOWS, 2, 1, 0),
    (fan.MIXED_DOUBLE_CHOW, _CHOWS, 2, 2, 0),
    (fan.SHORT_STRAIGHT, _CHOWS, 2, 1, 3),
    (fan.TWO_TERMINAL_CHOWS, _CHOWS, 2, 1, 6),
)

# A set's traits are a bit for its rank, one for its suit and one for its form. Those of several are or-ed.
_SUITS_AT, _FORMS_AT = RANKS, RANKS + NUMBER_SUITS
_RANK_MASK, _SUIT_MASK = (1 << RANKS) - 1, (1 << NUMBER_SUITS) - 1
_EITHER_FORM = 1 << _CHOWS | 1 << _PUNGS
_HONOUR_TRAITS = _EITHER_FORM << _FORMS_AT | 1
"""An honour set counts as both forms at once, so that it fits no combination."""
_Traits = tuple[int, int, int, int]

_NONE = len(fan.FANS)
"""No combination. Its number is above every fan's, so that any fan beats it."""
_CHOICES = tuple(chosen for chosen in range(1 << HAND_SETS) if count_bits(chosen) > 1)


def _tabulate() -> np.typing.NDArray[np.int8]:
    table = np.full((_EITHER_FORM + 1, HAND_SETS + 1, NUMBER_SUITS + 1, 1 << RANKS), _NONE, np.int8)
    for number, form, sets, suits, step in _COMBINATIONS:
        table[1 << form, sets, suits, sum({1 << step * index for index in range(sets)})] = number
    return table


_TABLE = _tabulate()


@compiled
def with_combinations(tally: Tally, sets: Melds) -> Tally:
    """Add the combinations, the highest first. Sets once joined, even through others, do not join again."""
    traits = _traits(sets, 0), _traits(sets, 1), _traits(sets, 2), _traits(sets, 3)
    # Four sets have room for two groups.
    group = other_group = 0
    while True:
        best, joined = _best_combination(traits, group, other_group)
        if best == _NONE:
            return tally
        tally = with_fan(tally, best)
        if joined & group:
            group |= joined | other_group
        else:
            group, other_group = joined, group


@compiled
def _traits(sets: Melds, index: int) -> int:
    meld = meld_at(sets, index)
    kind, form = kind_of(meld), _CHOWS if form_of(meld) == CHOW else _PUNGS
    if kind >= EAST:
        return _HONOUR_TRAITS
    return 1 << kind % RANKS | 1 << _SUITS_AT + kind // RANKS | 1 << _FORMS_AT + form


@compiled
def _best_combination(traits: _Traits, group: int, other_group: int) -> tuple[int, int]:
    best, joined = _NONE, 0
    for chosen in _CHOICES:
        if count_bits(chosen & group) <= 1 and count_bits(chosen & other_group) <= 1:
            found = _combination(traits, chosen)
            if found < best:
                best, joined = found, chosen
    return best, joined


@compiled
def _combination(traits: _Traits, chosen: int) -> int:
    shared = 0
    for index in range(HAND_SETS):
        shared |= traits[index] * (chosen >> index & 1)
    ranks, suits = shared & _RANK_MASK, count_bits(shared >> _SUITS_AT & _SUIT_MASK)
    return int(_TABLE[shared >> _FORMS_AT, count_bits(chosen), suits, ranks >> trailing_zeros(ranks)])
