"""The numbers that no option changes. The list of games reads them, so this must not import numba."""

SEATS = 4
ALL_POINTS = 200
RANDOM_SEAT = "random"
LIGHT_SNOW, HEAVY_SNOW = 2, 4
