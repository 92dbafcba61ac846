"""The table of rule sets, one row each. Nothing here imports numba.

A new rule set takes a row here, its options in `options.py`, and a module in `scoring/`.
"""

from typing import NamedTuple

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.features import Features
from paiju.games.text.messages import _

Shapes = int
"""The winning shapes that are allowed, as a sum of these. Four sets and a pair are always allowed."""
STANDARD = 0
SEVEN_PAIRS, DISTINCT_PAIRS, THIRTEEN_ORPHANS, KNITTED, KNITTED_STRAIGHT = (1 << bit for bit in range(5))


class RuleSet(NamedTuple):
    number: int
    """Its place in the table, which compiled code knows as `Rules.rule_set`."""
    title: str
    seats: int
    shapes: Shapes
    usual_gain: int
    """What a win usually brings, in stakes. It sets the scale of forfeits and of a search's scores."""
    features: Features


RULE_SETS: dict[str, RuleSet] = {}
"""By the game's name, without `mahjong-`."""


def _add(name: str, title: str, *, seats: int, shapes: Shapes, usual_gain: int, features: Features) -> int:
    RULE_SETS[name] = RuleSet(len(RULE_SETS), title, seats, shapes, usual_gain, features)
    return RULE_SETS[name].number


WUHAN = _add(
    "wuhan",
    _("Wuhan mahjong (武汉赖子麻将), with wild tiles"),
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
    _("Qiqihar mahjong (齐齐哈尔麻将), with declared ready and the treasure tile"),
    seats=4,
    shapes=SEVEN_PAIRS,
    usual_gain=20,
    features=features.DECLARING | features.MUST_DECLARE | features.TREASURE | features.KONG_FEES,
)
NORTHEAST = _add(
    "northeast",
    _("Northeast mahjong (东北麻将), for four players or three"),
    seats=4,
    shapes=SEVEN_PAIRS,
    usual_gain=2,
    features=features.KONG_DRAW_BONUS | features.THIRD_MELD_LIABILITY,
)
MCR = _add(
    "mcr",
    _("Mahjong Competition Rules (国标麻将), with all 81 fans"),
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
    _("Two-player mahjong (二人麻将)"),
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
