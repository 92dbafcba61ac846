"""One class of rules serves all five rule sets, so that they share their machine code."""

from typing import NamedTuple

from paiju.games.mahjong.basics.rule_sets import (
    DISTINCT_PAIRS,
    KNITTED,
    KNITTED_STRAIGHT,
    RULE_SETS,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    Shapes,
)
from paiju.games.mahjong.basics.tiles import COPIES, Kinds
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled

WUHAN, QIQIHAR, NORTHEAST, MCR, TWO_PLAYER = range(len(RULE_SETS))
SEATS = 4
"""At most."""
FLOWERS = 8
SEA_TILES = 14
PERCENT = 100

_SHAPES = {
    WUHAN: STANDARD,
    MCR: SEVEN_PAIRS | THIRTEEN_ORPHANS | KNITTED | KNITTED_STRAIGHT,
    TWO_PLAYER: DISTINCT_PAIRS | THIRTEEN_ORPHANS,
}


class Rules(NamedTuple):
    rule_set: int
    seats: int
    kinds: Kinds
    shapes: Shapes
    dealer: int
    """NOBODY for a random one."""
    step: int
    """From a seat's number to that of the next to play."""
    stake: int
    minimum: int
    cap: int
    round_wind: int
    previous_wild: int
    lucky_percent: int
    extras: bool
    in_chips: bool
    bankroll_cap: bool
    balances: tuple[int, ...]


def shapes_of(rule_set: int) -> Shapes:
    return _SHAPES.get(rule_set, SEVEN_PAIRS)


@compiled
def next_seat(rules: Rules, seat: int) -> int:
    return seat + rules.step - (rules.seats if seat + rules.step >= rules.seats else 0)


def seat_before(rules: Rules, seat: int) -> int:
    return (seat - rules.step) % rules.seats


@compiled
def steps_between(rules: Rules, seat: int, later: int) -> int:
    ahead = later - seat if rules.step == 1 else seat - later
    return ahead + rules.seats if ahead < 0 else ahead


@compiled
def flower_count(rules: Rules) -> int:
    return FLOWERS if rules.rule_set == MCR else 0


@compiled
def tile_count(rules: Rules) -> int:
    return COPIES * count_bits(rules.kinds) + flower_count(rules)


@compiled
def has_declaring(rules: Rules) -> bool:
    return rules.rule_set in (QIQIHAR, TWO_PLAYER)


@compiled
def sea_size(rules: Rules) -> int:
    """With no more than this many tiles in the wall, there are no kongs and no ordinary draws."""
    return SEA_TILES if rules.rule_set == WUHAN else 0
