"""Each rule set's values for `rule`, from `benchmarks/tune_rules.py`, and for the search."""

from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.games.text.values import read_assignments
from paiju.heuristics.mahjong.parameters import PARAMETERS
from paiju.heuristics.policies import Profile

_RULE = {
    "wuhan": "decay=0.42 width=12.4 ready=2.8 concealed=0.42 claim=0.74 kong=0.59 danger=0.25 "
    "any_sets=0.1 pungs=1.14 flush=0.58 rare=1.37 plain=0.57 shortfall=0.84 doubling=1.52",
    "qiqihar": "decay=0.32 width=3.4 ready=1.31 concealed=0.97 claim=0.82 kong=1.8 danger=0.6 pungs=2.3 "
    "pairs=2.2 greed=0.47",
    "northeast": "decay=0.3 width=11.1 ready=0.5 concealed=0.93 claim=0.67 kong=1.6 danger=0.13 pungs=1.37 "
    "pairs=1.46 flush=1.94 greed=0.27",
    "mcr": "decay=0.26 width=7.3 ready=1.16 concealed=1.28 claim=0.78 kong=2.0 danger=0.08 "
    "any_sets=0.12 pungs=0.91 pairs=0.25 half_flush=0.91 rare=0.38 shifted_chows=0.57 "
    "range=1.13 all_types=0.47",
    "two-player": "decay=0.29 width=6.6 ready=0.89 concealed=1.48 claim=0.75 kong=1.2 danger=0.23 pairs=0.63 "
    "flush=1.88 half_flush=1.65 greed=0.4",
}
_SEARCH = {"nodes": 80_000, "solver_trust": 0, "rule_bonus": 0.7}
_OWN_SEARCH: dict[str, dict[str, float]] = {
    "wuhan": {"nodes": 50_000},
    "northeast": {"nodes": 160_000},
    "mcr": {"nodes": 45_000, "rule_bonus": 0.5},
}
"""Fewer nodes where a turn of `rule` takes longer, and more where few decisions need a search."""


def _profile(rule_set: str) -> Profile:
    values = PARAMETERS.read(read_assignments("parameter", _RULE[rule_set].split()))
    search = _SEARCH | _OWN_SEARCH.get(rule_set, {})
    return Profile(PARAMETERS.with_defaults(**values), search_defaults=search, line_share=0.5)


PROFILES = {f"mahjong-{rule_set}": _profile(rule_set) for rule_set in RULE_SETS}
