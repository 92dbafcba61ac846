"""The policies and features of Dou Dizhu."""

from dataclasses import replace

from paiju.heuristics.climbing.doudizhu import (
    parameters,
    rule,  # noqa: F401
)
from paiju.heuristics.climbing.doudizhu.features import classic, general
from paiju.heuristics.climbing.features import beliefs
from paiju.heuristics.climbing.features.general import LAYOUT as GENERAL_LAYOUT
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.policies import Profile

# `rule` is imported for the game function that it registers.

_FIXED, _PUBLISHED = {"bidding": "none"}, {"bidding": "none", "spring": False}
_ROB_AND_DOUBLE = {"bidding": "rob", "doubling": True}
_DOUBLE, _CALL = {"doubling": True}, {"bidding": "call"}
_CLASSIC = FeatureSet(
    classic.LAYOUT,
    classic.ROLES,
    (_PUBLISHED, _PUBLISHED, _PUBLISHED, _FIXED, {}, _ROB_AND_DOUBLE, _DOUBLE, _CALL),
    beliefs.LAYOUT,
)
_NEAR_CLASSIC = FeatureSet(classic.LAYOUT, classic.ROLES, (_FIXED, {}), beliefs.LAYOUT)
_GENERAL = FeatureSet(GENERAL_LAYOUT, general.ROLES, (_FIXED, {}, _FIXED, _ROB_AND_DOUBLE), beliefs.LAYOUT)
# With four seats few hands are worth a bid, so it takes more auctions to learn what a bid says.
_FOUR_SEATS = replace(_GENERAL, tables=(_FIXED, {}, {}, {}, _ROB_AND_DOUBLE))

# In a long game, hardly any world explains every turn, so fewer turns are replayed.
_LONG_GAME = {"nodes": 550_000, "opening_cards": 88, "recall": 8, "depth": 3}

# A node takes longer with the general features, so those games have fewer.
PROFILES = {
    "doudizhu": Profile(parameters.CLASSIC, _CLASSIC),
    "doudizhu-happy": Profile(parameters.CLASSIC, _NEAR_CLASSIC, parent="doudizhu"),
    "doudizhu-erdayi": Profile(parameters.CLASSIC, _NEAR_CLASSIC, parent="doudizhu"),
    "doudizhu-2p": Profile(parameters.TWO_SEATS, _NEAR_CLASSIC),
    "doudizhu-laizi": Profile(parameters.WITH_WILDS, _GENERAL, guided_defaults={"nodes": 500_000}),
    "doudizhu-4p": Profile(parameters.TWO_DECKS, _FOUR_SEATS, guided_defaults=_LONG_GAME),
    "doudizhu-short": Profile(parameters.SHORT, _GENERAL, guided_defaults={"nodes": 500_000}),
}
