"""Each rule set's values for `rule` and for the search."""

from paiju.games.mahjong import RULE_SETS
from paiju.heuristics.mahjong.weights import PARAMETERS
from paiju.heuristics.policies import Profile

USUAL_GAINS = (400, 16, 3, 40, 4)
"""What a win brings, by rule set."""

_RULE: tuple[dict[str, float], ...] = (
    {"any_sets": 0.1, "concealed": 0.6, "danger": 0.1},
    {"pungs": 2.0, "pairs": 2.5, "danger": 1.0},
    {"pungs": 1.2, "pairs": 1.5, "flush": 2.5, "danger": 0.5},
    {"any_sets": 0.15, "pungs": 0.7, "half_flush": 0.7, "pairs": 0.5, "rare": 0.5, "danger": 0.3},
    {"concealed": 1.2, "danger": 0.5},
)
_SEARCH = {"nodes": 80_000, "solver_trust": 0}

PROFILES = {
    f"mahjong-{name}": Profile(PARAMETERS.with_defaults(usual_gain=gain, **rule), search_defaults=_SEARCH)
    for name, gain, rule in zip(RULE_SETS, USUAL_GAINS, _RULE, strict=True)
}
