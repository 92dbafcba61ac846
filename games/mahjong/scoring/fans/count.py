"""The fans of a win, in the reading that pays most."""

from typing import NamedTuple

from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    KONG,
    PUNG,
    Melds,
    kinds_of_form,
    meld_count,
    melded_tiles,
    with_meld,
)
from paiju.games.mahjong.basics.tiles import (
    EAST,
    HAND_SETS,
    NO_TILE,
    SET_SIZE,
    Kinds,
    Tiles,
    count_of,
    each,
    has,
    kinds_in,
    minus,
    plus,
)
from paiju.games.mahjong.scoring.fans import names as fan
from paiju.games.mahjong.scoring.fans.combinations import with_combinations
from paiju.games.mahjong.scoring.fans.contents import with_contents
from paiju.games.mahjong.scoring.fans.exclusions import after_exclusions
from paiju.games.mahjong.scoring.fans.sets import (
    Sets,
    terminal_chows_fan,
    with_all_chows,
    with_concealed_pungs,
    with_kongs,
    with_orphan_pungs,
    with_whole_hand,
)
from paiju.games.mahjong.scoring.fans.shapes import is_nine_gates, knitted_straight_in, setless_shape
from paiju.games.mahjong.scoring.fans.tally import (
    EMPTY,
    NO_FANS,
    Fans,
    Tally,
    merged,
    times,
    total_of,
    totalled,
    with_fan,
    with_fan_if,
)
from paiju.games.mahjong.scoring.fans.waits import wait_fan
from paiju.games.mahjong.shanten.readings import Reading, first_reading, next_reading
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, subroutine


class Circumstances(NamedTuple):
    self_drawn: bool
    last_copy: bool
    """The winning tile's other three copies are in discards or exposed melds."""
    kong_win: bool
    """The win is on a kong's replacement if self-drawn, and otherwise by robbing a kong."""
    last_wall_tile: bool
    seat_wind: int
    """Winds run from 0, East, to 3."""
    round_wind: int


@subroutine
def count_fans(hand: Tiles, melds: Melds, tile: int, how: Circumstances) -> Fans:
    """`hand` has the winning tile. Flowers are left out. The total is 0 for tiles of no winning shape."""
    straight = knitted_straight_in(kinds_in(hand))
    rest = minus(hand, each(straight, 1))
    shape, reading = setless_shape(hand), first_reading(rest)
    if shape == EMPTY and reading.pair == NO_TILE:
        return NO_FANS
    common = _in_every_reading(hand, melds, tile, how)
    best, best_pair = NO_FANS if shape == EMPTY else _settled(merged(common, shape)), NO_TILE
    while reading.pair != NO_TILE:
        fans = _settled(_with_reading(common, reading, rest, straight, melds, tile, how))
        # A tie goes to the higher pair and then to chows, as it nearly always does in PyMahjongGB.
        if (total_of(fans), reading.pair) > (total_of(best), best_pair):
            best, best_pair = fans, reading.pair
        reading = next_reading(rest, reading)
    return best


@subroutine
def _settled(tally: Tally) -> Fans:
    return totalled(after_exclusions(with_fan_if(tally, fan.CHICKEN_HAND, tally == EMPTY)))


@compiled
def _in_every_reading(hand: Tiles, melds: Melds, tile: int, how: Circumstances) -> Tally:
    melded, concealed_kongs = melded_tiles(melds), kinds_of_form(melds, CONCEALED_KONG)
    kongs = concealed_kongs | kinds_of_form(melds, KONG)
    tally = with_contents(EMPTY, plus(hand, melded), kongs)
    tally = with_kongs(tally, count_bits(kongs), count_bits(concealed_kongs))
    tally = with_fan_if(tally, fan.NINE_GATES, is_nine_gates(hand, tile))
    # The tiles overrule a circumstance that they prove or disprove.
    is_only_copy_held = count_of(hand, tile) == 1
    is_last_copy = is_only_copy_held and (how.last_copy or count_of(melded, tile) == SET_SIZE)
    tally = with_fan_if(tally, fan.LAST_TILE, is_last_copy)
    exposed = meld_count(melds) - count_bits(concealed_kongs)
    if how.self_drawn:
        return _with_draw(tally, how, exposed, kongs != 0)
    return _with_claim(tally, how, exposed, is_only_copy_held and count_of(melded, tile) == 0)


@compiled
def _with_draw(tally: Tally, how: Circumstances, exposed: int, has_kong: bool) -> Tally:
    tally = with_fan_if(tally, fan.LAST_TILE_DRAW, how.last_wall_tile)
    tally = with_fan_if(tally, fan.OUT_WITH_REPLACEMENT_TILE, how.kong_win and has_kong)
    tally = with_fan_if(tally, fan.FULLY_CONCEALED_HAND, exposed == 0)
    return with_fan(tally, fan.SELF_DRAWN)


@compiled
def _with_claim(tally: Tally, how: Circumstances, exposed: int, could_rob: bool) -> Tally:
    tally = with_fan_if(tally, fan.LAST_TILE_CLAIM, how.last_wall_tile)
    tally = with_fan_if(tally, fan.ROBBING_THE_KONG, how.kong_win and could_rob)
    tally = with_fan_if(tally, fan.MELDED_HAND, exposed == HAND_SETS)
    return with_fan_if(tally, fan.CONCEALED_HAND, exposed == 0)


@compiled
def _with_reading(
    tally: Tally, reading: Reading, hand: Tiles, straight: Kinds, melds: Melds, tile: int, how: Circumstances
) -> Tally:
    """`hand` is what was read: the held tiles, less a knitted straight."""
    held_chows, held_pungs = kinds_of_form(reading.sets, CHOW), kinds_of_form(reading.sets, PUNG)
    concealed = held_pungs | kinds_of_form(melds, CONCEALED_KONG)
    pungs = concealed | kinds_of_form(melds, PUNG) | kinds_of_form(melds, KONG)
    sets = Sets(reading.pair, held_chows | kinds_of_form(melds, CHOW), pungs)
    # A claimed tile exposes its pung, unless a chow can take it.
    if not how.self_drawn and not has(held_chows | held_chows << 1 | held_chows << 2, tile):
        concealed &= ~(1 << tile)
    tally = with_concealed_pungs(tally, count_bits(concealed))
    tally = with_orphan_pungs(tally, sets, EAST + how.seat_wind, EAST + how.round_wind)
    tally = with_fan(with_all_chows(tally, sets), wait_fan(hand, tile, reading.pair, held_chows))
    if straight:
        return with_fan(tally, fan.KNITTED_STRAIGHT)
    tally = with_combinations(with_whole_hand(tally, sets), with_meld(melds, reading.sets))
    return with_fan(tally, terminal_chows_fan(sets, times(tally, fan.PURE_DOUBLE_CHOW)))
