"""One class of rules serves all five rule sets, so that they share their machine code."""

from typing import NamedTuple

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.features import Features
from paiju.games.mahjong.basics.rule_sets import Shapes
from paiju.games.mahjong.basics.tiles import COPIES, Kinds
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled

SEATS = 4
"""The most seats that a game has."""
FLOWERS = 8
SEA_TILES = 14
PERCENT = 100


class Rules(NamedTuple):
    """A rule set's row, with the rule options applied."""

    rule_set: int
    """The row's number. It picks the scoring module and indexes tables; anything else asks `uses`."""
    features: Features
    seats: int
    kinds: Kinds
    """The kinds of tile that are played with."""
    shapes: Shapes
    dealer: int
    """The dealer's seat, or NOBODY for a random one."""
    step: int
    """What to add to a seat's number, modulo `seats`, for the next to play."""
    stake: int
    minimum: int
    cap: int
    round_wind: int
    previous_wild: int
    lucky_percent: int
    balances: tuple[int, ...]


@compiled
def uses(rules: Rules, wanted: Features) -> bool:
    """Whether the rules have any of these features."""
    return rules.features & wanted != 0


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
    return FLOWERS if uses(rules, features.FLOWERS) else 0


@compiled
def tile_count(rules: Rules) -> int:
    return COPIES * count_bits(rules.kinds) + flower_count(rules)


@compiled
def sea_size(rules: Rules) -> int:
    """With no more than this many tiles in the wall, there are no kongs and no ordinary draws."""
    return SEA_TILES if uses(rules, features.SEA) else 0
