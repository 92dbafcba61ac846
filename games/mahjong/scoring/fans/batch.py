"""The total fan of each win in a numpy batch."""

from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    NO_MELDS,
    Melds,
    meld_at,
    meld_count,
    new_meld,
    tiles_of,
    with_meld,
)
from paiju.games.mahjong.basics.tiles import (
    CHOW_STARTS,
    COPIES,
    FULL_HAND,
    KINDS,
    SET_SIZE,
    Tiles,
    count_of,
    has,
    size,
    with_tile,
)
from paiju.games.mahjong.scoring.fans.count import Circumstances, count_fans
from paiju.games.mahjong.scoring.fans.tally import total_of
from paiju.games.mahjong.shanten.counts import Counts, Numbers, packed
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point

_FORM, _KIND = range(2)
NO_WIN = -1


@entry_point
def count_batch(hands: Counts, sets: ThreeD[Numbers], details: TwoD[Numbers], totals: Numbers) -> None:
    for row in range(len(hands)):
        tile, self_drawn, last_copy, kong_win, last_wall_tile, seat_wind, round_wind = details[row]
        how = Circumstances(
            self_drawn != 0, last_copy != 0, kong_win != 0, last_wall_tile != 0, seat_wind, round_wind
        )
        hand = with_tile(packed(hands[row]), tile)
        melds = _melds_beside(hand, sets[row])
        is_whole = melds != NO_WIN and size(hand) + SET_SIZE * meld_count(melds) == FULL_HAND
        totals[row] = total_of(count_fans(hand, melds, tile, how)) if is_whole else NO_WIN


@compiled
def _melds_beside(hand: Tiles, sets: Numbers) -> Melds:
    """The melds of one row; or NO_WIN, if one is no set or there is a fifth copy."""
    melds = NO_MELDS
    for index in range(len(sets)):
        form, kind = sets[index, _FORM], sets[index, _KIND]
        if form > CONCEALED_KONG or (form == CHOW and not has(CHOW_STARTS, kind)):
            return NO_WIN
        melds = with_meld(melds, new_meld(form, kind, 0)) if form else melds
    for kind in range(KINDS):
        count = count_of(hand, kind)
        for index in range(meld_count(melds)):
            count += count_of(tiles_of(meld_at(melds, index)), kind)
        if count > COPIES:
            return NO_WIN
    return melds
