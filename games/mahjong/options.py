"""The rule options of each rule set. Nothing here imports numba."""

RANDOM_DEALER, NO_WILD = "random", "none"
BALANCES = tuple(f"balance_{seat}" for seat in range(4))
MOST_BALANCE = 10**9
WIND_NAMES, WIND_WORDS = ("E", "S", "W", "N"), ("east", "south", "west", "north")
