"""The fans that do not count beside a higher one."""

import numpy as np

from paiju.games.mahjong.scoring.fans import names as fan
from paiju.games.mahjong.scoring.fans.tally import Tally, mask_of, take_highest, times, with_times, without
from paiju.games.runtime.jit import compiled

_CONCEALED = (fan.CONCEALED_HAND, fan.FULLY_CONCEALED_HAND)
_ORPHAN_PUNGS = (fan.ALL_PUNGS, fan.OUTSIDE_HAND, fan.PUNG_OF_TERMINALS_OR_HONORS)

# A fan that is itself excluded still excludes the fans of its own row.
_EXCLUDES: dict[int, tuple[int, ...]] = {
    fan.BIG_FOUR_WINDS: (fan.ALL_PUNGS, fan.PREVALENT_WIND, fan.SEAT_WIND),
    fan.ALL_GREEN: (fan.HALF_FLUSH,),
    fan.NINE_GATES: (fan.FULL_FLUSH, *_CONCEALED),
    fan.FOUR_KONGS: (fan.ALL_PUNGS, fan.SINGLE_WAIT),
    fan.SEVEN_SHIFTED_PAIRS: (fan.SEVEN_PAIRS, fan.FULL_FLUSH),
    fan.THIRTEEN_ORPHANS: (fan.ALL_TERMINALS_AND_HONORS, fan.ALL_TYPES, *_CONCEALED),
    fan.ALL_TERMINALS: (fan.ALL_TERMINALS_AND_HONORS, fan.DOUBLE_PUNG, fan.NO_HONORS),
    fan.LITTLE_FOUR_WINDS: (fan.BIG_THREE_WINDS,),
    fan.LITTLE_THREE_DRAGONS: (fan.TWO_DRAGONS_PUNGS,),
    fan.ALL_HONORS: (fan.ALL_TERMINALS_AND_HONORS, fan.HALF_FLUSH),
    fan.FOUR_CONCEALED_PUNGS: (fan.ALL_PUNGS, *_CONCEALED),
    fan.PURE_TERMINAL_CHOWS: (fan.FULL_FLUSH, fan.ALL_CHOWS, fan.PURE_DOUBLE_CHOW, fan.TWO_TERMINAL_CHOWS),
    fan.QUADRUPLE_CHOW: (fan.TILE_HOG,),
    fan.FOUR_PURE_SHIFTED_PUNGS: (fan.ALL_PUNGS,),
    fan.ALL_TERMINALS_AND_HONORS: _ORPHAN_PUNGS,
    fan.SEVEN_PAIRS: _CONCEALED,
    fan.GREATER_HONORS_AND_KNITTED_TILES: (fan.LESSER_HONORS_AND_KNITTED_TILES,),
    fan.ALL_EVEN_PUNGS: (fan.ALL_PUNGS, fan.ALL_SIMPLES),
    fan.FULL_FLUSH: (fan.HALF_FLUSH, fan.NO_HONORS),
    fan.UPPER_TILES: (fan.UPPER_FOUR,),
    fan.MIDDLE_TILES: (fan.ALL_SIMPLES,),
    fan.LOWER_TILES: (fan.LOWER_FOUR,),
    fan.THREE_SUITED_TERMINAL_CHOWS: (fan.ALL_CHOWS, fan.MIXED_DOUBLE_CHOW, fan.TWO_TERMINAL_CHOWS),
    fan.ALL_FIVE: (fan.ALL_SIMPLES,),
    fan.LESSER_HONORS_AND_KNITTED_TILES: (fan.ALL_TYPES, *_CONCEALED),
    fan.UPPER_FOUR: (fan.NO_HONORS,),
    fan.LOWER_FOUR: (fan.NO_HONORS,),
    fan.REVERSIBLE_TILES: (fan.ONE_VOIDED_SUIT,),
    fan.LAST_TILE_DRAW: (fan.SELF_DRAWN,),
    fan.OUT_WITH_REPLACEMENT_TILE: (fan.SELF_DRAWN,),
    fan.ROBBING_THE_KONG: (fan.LAST_TILE,),
    fan.HALF_FLUSH: (fan.ONE_VOIDED_SUIT,),
    fan.TWO_CONCEALED_KONGS: (fan.TWO_CONCEALED_PUNGS,),
    fan.MELDED_HAND: (fan.SINGLE_WAIT,),
    fan.ALL_CHOWS: (fan.NO_HONORS,),
    fan.ALL_SIMPLES: (fan.NO_HONORS,),
}
_MASKS = np.array([mask_of(*_EXCLUDES.get(number, ())) for number in range(len(fan.FANS))], np.int64)
_SELF_DRAWN = mask_of(fan.SELF_DRAWN)


@compiled
def after_exclusions(tally: Tally) -> Tally:
    rest = tally
    while rest[0] | rest[1]:
        higher, rest = take_highest(rest)
        tally = without(tally, (int(_MASKS[higher, 0]), int(_MASKS[higher, 1])))
    # Nine Gates takes in one of its pungs, and leaves the other to count.
    tally = with_times(tally, fan.PUNG_OF_TERMINALS_OR_HONORS, -times(tally, fan.NINE_GATES))
    # Self-Drawn stays where a higher fan has excluded Fully Concealed Hand.
    return without(tally, _SELF_DRAWN) if times(tally, fan.FULLY_CONCEALED_HAND) else tally
