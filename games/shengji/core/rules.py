"""A rule set as compiled code reads it, and the numbers that no option changes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paiju.games import shengji
from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import compiled

DURING_DEAL, AFTER_DEAL = range(len(shengji.DECLARE_TIMINGS))
ANYONE, PARTNER, OPPONENTS, NO_OVERRIDE = range(len(shengji.OVERRIDERS))
PLAY_NO_TRUMP, KITTY_FLIP = range(len(shengji.NO_DECLARE_RULES))
EXACT, PARTIAL = range(len(shengji.TRACTOR_FOLLOWS))
BY_UNIT, LOWEST_CARD = range(len(shengji.THROW_CHECKS))
NO_PENALTY, FLAT, PER_CARD = range(len(shengji.THROW_PENALTIES))
CUT_TO_SHAPE, OWN_SHAPE, PAIR_ONLY = range(3)
TWICE_UNIT, DOUBLING, BY_COUNT, BY_COUNT_MAX2 = range(len(shengji.KITTY_MULTIPLIERS))

SEATS = 4
TEAMS = 2
HAND_SIZE = 25
KITTY_SIZE = 8
DEFENDERS, ATTACKERS = range(TEAMS)
_UNCAPPED = 1 << 30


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


def make_rules(options: Mapping[str, Any]) -> Rules:
    by_shape = CUT_TO_SHAPE if options["trump_pair_beats_any_two"] else OWN_SHAPE
    return Rules(
        level=shengji.LEVELS.index(options["level"]),
        banker=NOBODY if options["banker"] == shengji.DECLARER_BANKS else int(options["banker"]),
        declare_timing=shengji.DECLARE_TIMINGS.index(options["declare_timing"]),
        override=shengji.OVERRIDERS.index(options["override"]),
        self_override=int(options["self_override"]),
        no_declare=shengji.NO_DECLARE_RULES.index(options["no_declare"]),
        tractor_follow=shengji.TRACTOR_FOLLOWS.index(options["tractor_follow"]),
        throw_check=shengji.THROW_CHECKS.index(options["throw_check"]),
        throw_penalty=shengji.THROW_PENALTIES.index(options["throw_penalty"]),
        ruff=PAIR_ONLY if options["ruff_check"] == "pair_only" else by_shape,
        kitty_multiplier=shengji.KITTY_MULTIPLIERS.index(options["kitty_multiplier"]),
        max_gain=_UNCAPPED if options["max_gain"] == shengji.NO_CAP else int(options["max_gain"]),
    )


@compiled
def seat_after(seat: int, steps: int) -> int:
    return (seat + steps) % SEATS


@compiled
def partner_of(seat: int) -> int:
    return seat_after(seat, TEAMS)


@compiled
def same_team(seat: int, other: int) -> bool:
    return (seat - other) % TEAMS == 0
