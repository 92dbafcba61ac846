"""The solver's hooks for Shengji."""

from paiju.games.shengji.core.rules import Rules
from paiju.solver import partitions
from paiju.solver.shengji import deciding, ordering, sure_points, values  # noqa: F401

# The modules are imported for the hooks that they register.

partitions.register(Rules)
KEY_WORDS = {Rules: partitions.KEY_WORDS}
