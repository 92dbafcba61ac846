"""The profile of each rule set."""

from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.games.text.values import read_assignments
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.mahjong.features import beliefs
from paiju.heuristics.mahjong.features.layout import LAYOUT
from paiju.heuristics.mahjong.parameters import PARAMETERS
from paiju.heuristics.mahjong.settings import ROWS, RuleSetSettings
from paiju.heuristics.policies import Profile

_SEARCH = {"nodes": 80_000, "solver_trust": 0, "rule_bonus": 0.7}
_GUIDED = {
    "nodes": 4_000_000,
    "solver_trust": 0,
    "solver_cards": 0,
    "recall": 0,
    "plainness": 0,
    "doubt": 0.008,
}
_TRAINING = {
    "width": 128,
    "batch": 64,
    "rate": 0.001,
    "settling": 30_000,
    "decay": 0.1,
    "coaching": 10.0,
    "score_loss": 2.0,
    "spread": 0.02,
    "score_games": 0.95,
    "imitation": 10_000,
    "score_clip": 16.0,
    "averaging": 0.15,
    "lookahead": 0.6,
    "contrast": 6.0,
}


def _profile(settings: RuleSetSettings) -> Profile:
    values = PARAMETERS.read(read_assignments("parameter", settings.rule.split()))
    search = {**_SEARCH, **settings.search}
    feature_set = FeatureSet(LAYOUT, 1, settings.tables, beliefs.LAYOUT, _TRAINING)
    return Profile(
        PARAMETERS.with_defaults(**values),
        feature_set,
        search_defaults=search,
        guided_defaults={**_GUIDED, **settings.guided},
        line_share=0.5,
    )


PROFILES = {f"mahjong-{name}": _profile(ROWS[row.number]) for name, row in RULE_SETS.items()}
