"""The solver's hooks for Guandan."""

from paiju.games.guandan.core.rules import GuandanRules
from paiju.solver.guandan import keys, moves, ordering, values  # noqa: F401

# The modules are imported for the hooks that they register.

KEY_WORDS = {GuandanRules: keys.WORDS}
