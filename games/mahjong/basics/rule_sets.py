"""The rule sets. Nothing here imports numba."""

RULE_SETS = ("wuhan", "qiqihar", "northeast", "mcr", "two-player")
USUAL_GAINS = (1500, 20, 2, 40, 3)
"""What a win brings in each, in stakes. It sets the scale of forfeits and of a search's doubts."""

Shapes = int
"""A sum of the following. The standard shape is always allowed."""
STANDARD = 0
SEVEN_PAIRS, DISTINCT_PAIRS, THIRTEEN_ORPHANS, KNITTED, KNITTED_STRAIGHT = (1 << bit for bit in range(5))
