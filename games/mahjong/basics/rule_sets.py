"""The table of rule sets, one row each. Nothing here imports numba.

A new rule set takes a row here, its options in `options.py`, and a module in `scoring/`.
"""

from typing import NamedTuple

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.features import Features

Shapes = int
"""The winning shapes that are allowed, as a sum of these. Four sets and a pair are always allowed."""
STANDARD = 0
SEVEN_PAIRS, DISTINCT_PAIRS, THIRTEEN_ORPHANS, KNITTED, KNITTED_STRAIGHT = (1 << bit for bit in range(5))


class RuleSet(NamedTuple):
    number: int
    """Its place in the table, which compiled code knows as `Rules.rule_set`."""
    seats: int
    shapes: Shapes
    usual_gain: int
    """What a win usually brings, in stakes. It sets the scale of forfeits and of a search's scores."""
    features: Features


RULE_SETS: dict[str, RuleSet] = {}
"""By the game's name, without `mahjong-`."""


def _add(name: str, *, seats: int, shapes: Shapes, usual_gain: int, features: Features) -> int:
    RULE_SETS[name] = RuleSet(len(RULE_SETS), seats, shapes, usual_gain, features)
    return RULE_SETS[name].number


WUHAN = _add(
    "wuhan",
    seats=4,
    shapes=STANDARD,
    usual_gain=1500,
    features=features.SEA
    | features.WILDS
    | features.DOUBLINGS
    | features.KONG_DRAW_BONUS
    | features.THIRD_MELD_LIABILITY
    | features.MELDED_HAND_LIABILITY,
)
QIQIHAR = _add(
    "qiqihar",
    seats=4,
    shapes=SEVEN_PAIRS,
    usual_gain=20,
    features=features.DECLARING | features.MUST_DECLARE | features.TREASURE | features.KONG_FEES,
)
NORTHEAST = _add(
    "northeast",
    seats=4,
    shapes=SEVEN_PAIRS,
    usual_gain=2,
    features=features.KONG_DRAW_BONUS | features.THIRD_MELD_LIABILITY,
)
MCR = _add(
    "mcr",
    seats=4,
    shapes=SEVEN_PAIRS | THIRTEEN_ORPHANS | KNITTED | KNITTED_STRAIGHT,
    usual_gain=40,
    features=features.FLOWERS
    | features.KONG_DRAW_BONUS
    | features.FANS
    | features.LAST_TILE_FANS
    | features.HUMAN_HAND
    | features.TILES_OVERRULE
    | features.WIND_ROUNDS,
)
TWO_PLAYER = _add(
    "two-player",
    seats=2,
    shapes=DISTINCT_PAIRS | THIRTEEN_ORPHANS,
    usual_gain=3,
    features=features.RESERVE
    | features.BONUS_TILE
    | features.EXCHANGE
    | features.LAST_CHANCE
    | features.DECLARING
    | features.KONG_DRAW_BONUS
    | features.FANS
    | features.WINNER_DEALS,
)

USUAL_GAINS = tuple(row.usual_gain for row in RULE_SETS.values())
"""By `Rules.rule_set`, for compiled code."""
