"""The solver's hooks for mahjong."""

from paiju.games.mahjong.basics.rules import Rules
from paiju.solver.mahjong import keys, values  # noqa: F401

# `values` is imported for the hooks that it registers.

KEY_WORDS = {Rules: keys.WORDS}
