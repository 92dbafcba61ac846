"""Each rule set's settings for `rule`, which come from the tuning benchmark, and for the search."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, QIQIHAR, RULE_SETS, TWO_PLAYER, WUHAN

NO_GAP_LIMIT = 0.0


class RuleSetSettings(NamedTuple):
    rule: str = ""
    """The parameters of `rule` that differ from their defaults."""
    search: Mapping[str, float] = {}
    """Fewer nodes where a turn of `rule` takes longer, and more where few decisions need a search."""
    guided: Mapping[str, float] = {}
    """The same for the search with the evaluator, which errs more where the scores have a longer tail."""
    draws_per_turn: float = 1.0
    """The draws that a sampled rival gets for each turn, fitted so that it is ready as often as `rule` is."""
    rating_gap: float = NO_GAP_LIMIT
    """A move rated this share below the best is not searched: it is seldom better, yet often seems so."""
    open_without_pattern: float = 1.0
    """The factor for a hand with no pattern once it has an exposed meld: 0 if it cannot reach the minimum."""
    tables: Sequence[Mapping[str, Any]] = ({},)
    """The rule options that training takes in turn."""


_BY_RULE_SET = {
    WUHAN: RuleSetSettings(
        "decay=0.42 width=12.4 ready=2.8 concealed=0.42 claim=0.74 kong=0.59 danger=0.25 "
        "any_sets=0.1 pungs=1.14 flush=0.58 rare=1.37 plain=0.57 shortfall=0.84 doubling=1.52",
        search={"nodes": 50_000},
        guided={"nodes": 2_500_000, "doubt": 0.02},
        draws_per_turn=0.95,
        tables=({}, {}, {"previous_wild": "5m"}, {"red_kong": True}),
    ),
    QIQIHAR: RuleSetSettings(
        "decay=0.32 width=3.4 ready=1.31 concealed=0.97 claim=0.82 kong=1.8 danger=0.6 pungs=2.3 "
        "pairs=2.2 greed=0.47",
        draws_per_turn=1.05,
        tables=({}, {}, {}, {"tiles": "136"}),
    ),
    NORTHEAST: RuleSetSettings(
        "decay=0.3 width=11.1 ready=0.5 concealed=0.93 claim=0.67 kong=1.6 danger=0.13 pungs=1.37 "
        "pairs=1.46 flush=1.94 greed=0.27",
        search={"nodes": 160_000},
        draws_per_turn=1.25,
        rating_gap=0.2,
        tables=({}, {}, {}, {}, {"three_player": True}, {"settlement": "simple"}),
    ),
    MCR: RuleSetSettings(
        "decay=0.26 width=7.3 ready=1.16 concealed=1.28 claim=0.78 kong=2.0 danger=0.08 "
        "any_sets=0.12 pungs=0.91 pairs=0.25 half_flush=0.91 rare=0.38 shifted_chows=0.57 "
        "range=1.13 all_types=0.47",
        search={"nodes": 45_000, "rule_bonus": 0.5},
        guided={"nodes": 3_000_000, "doubt": 0.005},
        draws_per_turn=1.1,
        rating_gap=0.25,
        open_without_pattern=0.0,
        tables=(*({}, {"duplicate": True}) * 5, {"minimum": 0}),
    ),
    TWO_PLAYER: RuleSetSettings(
        "decay=0.29 width=6.6 ready=0.89 concealed=1.48 claim=0.75 kong=1.2 danger=0.23 pairs=0.63 "
        "flush=1.88 half_flush=1.65 greed=0.4",
    ),
}
ROWS = [_BY_RULE_SET.get(row.number, RuleSetSettings()) for row in RULE_SETS.values()]

# By `Rules.rule_set`, for compiled code.
DRAWS_PER_TURN = tuple(row.draws_per_turn for row in ROWS)
RATING_GAPS = tuple(row.rating_gap for row in ROWS)
OPEN_WITHOUT_PATTERN = tuple(row.open_without_pattern for row in ROWS)
