"""What the options of these games read. It must not import numba."""

LEVELS = tuple("23456789TJQKA")
