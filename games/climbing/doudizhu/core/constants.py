"""The choices of the rule options. The list of games reads them, so this must not import numba."""

KICKER_RULES = ("strict", "loose", "distinct", "any")
BIDDING_RULES = ("points", "call", "rob", "none")
ALL_PASS_RULES = ("redeal", "first")
