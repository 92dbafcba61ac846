"""One class of rules serves all five rule sets, so that they share their machine code."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paiju.games.kernel import NOBODY
from paiju.games.mahjong import BALANCES, NO_WILD, RANDOM_DEALER, RULE_SETS
from paiju.games.mahjong.notation import read_tile, read_wind
from paiju.games.mahjong.shapes import (
    DISTINCT_PAIRS,
    KNITTED,
    KNITTED_STRAIGHT,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    Shapes,
)
from paiju.games.mahjong.tiles import COPIES, EVERY_KIND, NO_TILE, NUMBERS, RED, Kinds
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


def make_rules(rule_set: int, options: Mapping[str, Any]) -> Rules:
    seats = 2 if rule_set == TWO_PLAYER else 3 if options.get("three_player") else SEATS
    kinds = NUMBERS | 1 << RED if options.get("tiles") == "112" else EVERY_KIND
    previous = options.get("previous_wild", NO_WILD)
    return Rules(
        rule_set=rule_set,
        seats=seats,
        kinds=NUMBERS if options.get("three_player") else kinds,
        shapes=shapes_of(rule_set),
        dealer=NOBODY if options["dealer"] == RANDOM_DEALER else int(options["dealer"]),
        step=seats - 1 if options.get("reverse") else 1,
        stake=options["stake"],
        minimum=options.get("minimum", 0),
        cap=options["cap"],
        round_wind=read_wind("round_wind", options.get("round_wind", "E")),
        previous_wild=NO_TILE if previous == NO_WILD else read_tile("previous_wild", previous),
        lucky_percent=options["lucky_percent"] if options.get("lucky_swaps") else 0,
        extras=options.get("extras", False),
        in_chips=options.get("settlement") == "simple",
        bankroll_cap=options.get("bankroll_cap", False),
        balances=tuple(options.get(name, 0) for name in BALANCES),
    )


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
