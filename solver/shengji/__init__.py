"""The solver's hooks for Shengji."""

from paiju.games.shengji.core.rules import Rules
from paiju.solver.shengji import keys, values  # noqa: F401

# `values` is imported for the hooks that it registers.

KEY_WORDS = {Rules: keys.WORDS}
