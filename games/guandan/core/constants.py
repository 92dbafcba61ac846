"""The numbers that no option changes. The list of games reads them, so this must not import numba."""

from itertools import permutations

SEATS = 4
HAND_SIZE = 27
MOST_TURNS = SEATS * SEATS * HAND_SIZE + SEATS
"""Each card may take a trick of its own, after two tributes and two returns."""
MOST_GAIN = 3
"""In levels, for being first and second."""
ORDERS = tuple(map("".join, permutations("0123")))
"""The orders in which the seats can go out."""
RANDOM, NONE = "random", "none"
