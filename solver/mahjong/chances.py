"""Whether a seat could still complete its hand, if everything went its way.

The seat is given all the tiles that anyone may yet draw, which with its hand make its *pool*. Each set of a
winning hand is then in the pool, but for at most one tile that the seat claims, and so is the pair. One of
them has the winning tile, which is drawn or claimed. A kong counts as a pung, and no minimum is asked for.
So every real win is among those that are looked for here.
"""

from typing import NamedTuple

from paiju.games.mahjong.basics.melds import Melds, melded_tiles, sets_needed
from paiju.games.mahjong.basics.rule_sets import KNITTED_STRAIGHT
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    CHOW_STARTS,
    HAND_SETS,
    HONOUR_SUIT,
    HONOURS,
    PAIR_SIZE,
    RANKS,
    RUN,
    SET_SIZE,
    Kinds,
    Tiles,
    copies,
    count_of,
    each,
    has,
    kinds_in,
    minus,
    only,
    size,
    suit_kinds,
)
from paiju.games.mahjong.scoring.wuhan import PAIR_KINDS
from paiju.games.mahjong.shanten.shapes import KNIT_SETS, KNITS, setless_distance
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine

# What some tiles can make is a set of bits. A bit's place is the sum of these for its sets, its pair and its
# winning tile. They are so far apart that the sum of two places never passes for another.
_SET, _PAIR, _WINNING_TILE = 1, 9, 27
_NOTHING_YET = 1
_ANY_SETS = (2 << HAND_SETS) - 1
_POSSIBLE = _ANY_SETS * (1 + (1 << _PAIR)) * (1 + (1 << _WINNING_TILE))


class Sources(NamedTuple):
    """The kinds that a seat may get in each way."""

    drawn: Kinds
    for_pungs: Kinds
    for_chows: Kinds
    for_wins: Kinds


@compiled
def _with_block(rest: int, block: int, may_be_early: bool, may_be_last: bool) -> int:
    made = rest << block & _POSSIBLE
    return made * may_be_early | (made << _WINNING_TILE & _POSSIBLE) * may_be_last


@subroutine
def _blocks(pool: Tiles, sources: Sources) -> int:
    """What the tiles of one suit can make. Their lowest kind starts a block, or is left out."""
    held = kinds_in(pool)
    if held == 0:
        return _NOTHING_YET
    kind = trailing_zeros(held)
    count, is_drawn, is_won = count_of(pool, kind), has(sources.drawn, kind), has(sources.for_wins, kind)
    made = _blocks(minus(pool, copies(kind, count)), sources)
    if is_won:
        made |= _with_block(
            made if count == 1 else _blocks(minus(pool, copies(kind, 1)), sources), _PAIR, False, True
        )
    if count >= PAIR_SIZE:
        rest = _blocks(minus(pool, copies(kind, PAIR_SIZE)), sources)
        made |= _with_block(rest, _PAIR, True, is_drawn)
        made |= _with_block(rest, _SET, has(sources.for_pungs, kind), is_won)
    if count >= SET_SIZE:
        made |= _with_block(_blocks(minus(pool, copies(kind, SET_SIZE)), sources), _SET, True, is_drawn)
    if has(CHOW_STARTS, kind) and held >> kind & RUN == RUN:
        rest = _blocks(minus(pool, each(RUN << kind, 1)), sources)
        made |= _with_block(rest, _SET, True, sources.drawn >> kind & RUN != 0)
    for other in range(kind + 1, kind + SET_SIZE):
        missing = _completing(kind, other) & (sources.for_chows | sources.for_wins) if has(held, other) else 0
        if missing:
            rest = _blocks(minus(pool, each(1 << kind | 1 << other, 1)), sources)
            made |= _with_block(rest, _SET, missing & sources.for_chows != 0, missing & sources.for_wins != 0)
    return made


@compiled
def _completing(kind: int, higher: int) -> Kinds:
    """The kinds that make a chow with these two."""
    starts = CHOW_STARTS & (2 << kind) - 1 & RUN << higher >> SET_SIZE - 1
    return (starts | starts << 1 | starts << 2) & ~(1 << kind | 1 << higher)


@compiled
def _together(one: int, other: int) -> int:
    made = 0
    while other:
        made, other = made | one << trailing_zeros(other), other & other - 1
    return made & _POSSIBLE


@compiled
def _may_be_irregular(rules: Rules, pool: Tiles, sets: int, claims: int) -> bool:
    """Only the winning tile of such a shape can be claimed."""
    if sets == HAND_SETS and setless_distance(pool, rules.shapes).lack <= claims:
        return True
    could = False
    if rules.shapes & KNITTED_STRAIGHT and sets >= KNIT_SETS:
        for knit in KNITS:
            could |= count_bits(kinds_in(pool) & knit) + claims >= RANKS
    return could


@compiled
def may_keep_to(kinds: Kinds, pool: Tiles, melds: Melds, wilds: int) -> bool:
    """Whether there are enough tiles for a hand of only these kinds: all but one of each block."""
    return kinds_in(melded_tiles(melds)) & ~kinds == 0 and size(only(pool, kinds)) + wilds > 2 * sets_needed(
        melds
    )


@subroutine
def may_complete(rules: Rules, pool: Tiles, melds: Melds, wild: Kinds, sources: Sources) -> bool:
    sets, wilds, made = sets_needed(melds), size(only(pool, wild)), _NOTHING_YET
    if _may_be_irregular(rules, pool, sets, int(sources.for_wins != 0)):
        return True
    if wild and (may_keep_to(HONOURS, pool, melds, wilds) or may_keep_to(PAIR_KINDS, pool, melds, wilds)):
        return True
    for suit in range(HONOUR_SUIT + 1):
        made = _together(made, _blocks(only(pool, suit_kinds(suit) & ~wild), sources))
    # Each wild is trusted with a whole block.
    for _ in range(wilds):
        made |= _with_block(made, _SET, True, True) | _with_block(made, _PAIR, True, True)
    return made >> sets * _SET + _PAIR + _WINNING_TILE & 1 == 1
