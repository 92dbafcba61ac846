"""A rule set as compiled code reads it, and the numbers that no option changes."""

from typing import NamedTuple

from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core import constants

DURING_DEAL, AFTER_DEAL, OWN_CARD = range(len(constants.DECLARE_TIMINGS))
ANYONE, PARTNER, OPPONENTS, NO_OVERRIDE, ONCE = range(len(constants.OVERRIDERS))
PLAY_NO_TRUMP, KITTY_FLIP = range(len(constants.NO_DECLARE_RULES))
EXACT, PARTIAL = range(len(constants.TRACTOR_FOLLOWS))
BY_UNIT, LOWEST_CARD = range(len(constants.THROW_CHECKS))
NO_PENALTY, FLAT, PER_CARD = range(len(constants.THROW_PENALTIES))
CUT_TO_SHAPE, OWN_SHAPE, PAIR_ONLY = range(3)
TWICE_UNIT, DOUBLING, BY_COUNT, BY_COUNT_MAX2 = range(len(constants.KITTY_MULTIPLIERS))

SEATS = 4
TEAMS = 2
HAND_SIZE = 25
KITTY_SIZE = 8
DEFENDERS, ATTACKERS = range(TEAMS)


class Rules(NamedTuple):
    level: int
    banker: int
    """NOBODY if the declarer becomes banker."""
    declare_timing: int
    override: int
    self_override: int
    no_declare: int
    tractor_follow: int
    throw_check: int
    throw_penalty: int
    ruff: int
    kitty_multiplier: int
    max_gain: int
    level_tractors: int


@compiled
def seat_after(seat: int, steps: int) -> int:
    return (seat + steps) % SEATS


@compiled
def partner_of(seat: int) -> int:
    return seat_after(seat, TEAMS)


@compiled
def same_team(seat: int, other: int) -> bool:
    return (seat - other) % TEAMS == 0
