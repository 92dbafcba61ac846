"""The choices of the rule options. The list of games reads them, so this must not import numba."""

DECLARER_BANKS = "declarer"
DECLARE_TIMINGS = ("during_deal", "after_deal", "own_card")
OVERRIDERS = ("anyone", "partner", "opponents", "none", "once")
NO_DECLARE_RULES = ("no_trump", "kitty_flip")
TRACTOR_FOLLOWS = ("exact", "partial")
THROW_CHECKS = ("by_unit", "lowest_card")
THROW_PENALTIES = ("none", "flat", "per_card")
RUFF_CHECKS = ("shape", "pair_only")
KITTY_MULTIPLIERS = ("twice_unit", "doubling", "by_count", "by_count_max2")
NO_CAP = "none"
