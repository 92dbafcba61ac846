"""The table of rule sets."""

import pytest

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rule_sets import RULE_SETS

NEEDS = {
    "BONUS_TILE": "RESERVE",
    "EXCHANGE": "RESERVE",
    "LAST_CHANCE": "RESERVE DECLARING",
    "MUST_DECLARE": "DECLARING",
    "TREASURE": "DECLARING",
    "MELDED_HAND_LIABILITY": "WILDS",
    "DOUBLINGS": "WILDS",
}
# Each pair shares a field of the state.
CLASHES = ["WILDS BONUS_TILE", "SEA LAST_CHANCE"]


def bits(names):
    return sum(getattr(features, name) for name in names.split())


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_features_of_a_row_fit_together(name):
    present = RULE_SETS[name].features
    for feature, needed in NEEDS.items():
        assert not present & bits(feature) or present & bits(needed) == bits(needed), feature
    for pair in CLASHES:
        assert present & bits(pair) != bits(pair), pair
