"""The fans of a reading's pungs and kongs, and those that ask something of every set and the pair."""

from typing import NamedTuple

from paiju.games.mahjong.basics.tiles import (
    DRAGONS,
    HAND_SETS,
    NUMBERS,
    ORPHANS,
    RANKS,
    TERMINALS,
    WINDS,
    Kinds,
    has,
    of_ranks,
    suit_kinds,
)
from paiju.games.mahjong.scoring.fans import names as fan
from paiju.games.mahjong.scoring.fans.names import NO_FAN
from paiju.games.mahjong.scoring.fans.tally import Tally, with_fan, with_fan_if, with_times
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled

_FIVES, _EVENS = of_ranks(5), of_ranks(2, 4, 6, 8)
_CHOWS_WITH_FIVE, _OUTSIDE_CHOWS = of_ranks(3, 4, 5), of_ranks(1, 7)

# By the number of such pungs, without and with such a pair.
_WIND_FANS = (
    (NO_FAN, NO_FAN),
    (NO_FAN, NO_FAN),
    (NO_FAN, NO_FAN),
    (fan.BIG_THREE_WINDS, fan.LITTLE_FOUR_WINDS),
    (fan.BIG_FOUR_WINDS, NO_FAN),
)
_DRAGON_FANS = (
    (NO_FAN, NO_FAN),
    (fan.DRAGON_PUNG, fan.DRAGON_PUNG),
    (fan.TWO_DRAGONS_PUNGS, fan.LITTLE_THREE_DRAGONS),
    (fan.BIG_THREE_DRAGONS, NO_FAN),
)
_CONCEALED_PUNG_FANS = (
    NO_FAN,
    NO_FAN,
    fan.TWO_CONCEALED_PUNGS,
    fan.THREE_CONCEALED_PUNGS,
    fan.FOUR_CONCEALED_PUNGS,
)
# By the number of kongs, and then of concealed ones.
_KONG_FANS = (
    (NO_FAN,) * 5,
    (fan.MELDED_KONG, fan.CONCEALED_KONG, NO_FAN, NO_FAN, NO_FAN),
    (fan.TWO_MELDED_KONGS, fan.CONCEALED_KONG_AND_MELDED_KONG, fan.TWO_CONCEALED_KONGS, NO_FAN, NO_FAN),
    (fan.THREE_KONGS,) * 5,
    (fan.FOUR_KONGS,) * 5,
)


class Sets(NamedTuple):
    pair: int
    chows: Kinds
    """The lowest kind of each chow."""
    pungs: Kinds
    """The kinds of the pungs and the kongs."""


@compiled
def with_kongs(tally: Tally, kongs: int, concealed: int) -> Tally:
    return with_fan(tally, _KONG_FANS[kongs][concealed])


@compiled
def with_concealed_pungs(tally: Tally, count: int) -> Tally:
    return with_fan(tally, _CONCEALED_PUNG_FANS[count])


@compiled
def with_orphan_pungs(tally: Tally, sets: Sets, seat_wind: int, round_wind: int) -> Tally:
    """The fans for pungs of terminals and honours. The two winds are given as kinds of tile."""
    winds, dragons = sets.pungs & WINDS, sets.pungs & DRAGONS
    wind_fan = _WIND_FANS[count_bits(winds)][WINDS >> sets.pair & 1]
    tally = with_fan(tally, wind_fan)
    tally = with_fan(tally, _DRAGON_FANS[count_bits(dragons)][DRAGONS >> sets.pair & 1])
    tally = with_fan_if(tally, fan.PREVALENT_WIND, has(winds, round_wind))
    tally = with_fan_if(tally, fan.SEAT_WIND, has(winds, seat_wind))
    unscored_winds = winds & ~(1 << seat_wind | 1 << round_wind) if wind_fan == NO_FAN else 0
    return with_times(
        tally, fan.PUNG_OF_TERMINALS_OR_HONORS, count_bits(sets.pungs & TERMINALS | unscored_winds)
    )


@compiled
def with_all_chows(tally: Tally, sets: Sets) -> Tally:
    return with_fan_if(tally, fan.ALL_CHOWS, sets.pungs == 0 and has(NUMBERS, sets.pair))


@compiled
def with_whole_hand(tally: Tally, sets: Sets) -> Tally:
    """The fans that ask something of all four sets and the pair."""
    alike = sets.pungs | 1 << sets.pair
    tally = with_fan_if(tally, fan.ALL_PUNGS, sets.chows == 0)
    tally = with_fan_if(tally, fan.ALL_EVEN_PUNGS, sets.chows | alike & ~_EVENS == 0)
    tally = with_fan_if(tally, fan.ALL_FIVE, sets.chows & ~_CHOWS_WITH_FIVE | alike & ~_FIVES == 0)
    return with_fan_if(tally, fan.OUTSIDE_HAND, sets.chows & ~_OUTSIDE_CHOWS | alike & ~ORPHANS == 0)


@compiled
def terminal_chows_fan(sets: Sets, doubled: int) -> int:
    """123 and 789 twice, with a pair of fives. `doubled` is the number of Pure Double Chows."""
    if not has(_FIVES, sets.pair):
        return NO_FAN
    suit = suit_kinds(sets.pair // RANKS)
    if sets.chows == _OUTSIDE_CHOWS & ~suit:
        return fan.THREE_SUITED_TERMINAL_CHOWS
    is_pure = sets.chows == _OUTSIDE_CHOWS & suit and doubled * 2 == HAND_SETS
    return fan.PURE_TERMINAL_CHOWS if is_pure else NO_FAN
