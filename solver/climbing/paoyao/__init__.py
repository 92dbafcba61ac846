"""The solver's hooks for Paoyao."""

from paiju.solver.climbing.paoyao import keys, moves, ordering, sure_wins, values  # noqa: F401

# The imports marked F401 are there for the hooks that they register.

KEY_WORDS = keys.WORDS
