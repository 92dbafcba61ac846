"""The solver's hooks for Dou Dizhu with wild cards or four seats. The values are in `doudizhu/values.py`."""

from paiju.solver.climbing.variants import keys, moves, ordering, sure_wins  # noqa: F401

# The imports marked F401 are there for the hooks that they register.

KEY_WORDS = keys.WORDS
