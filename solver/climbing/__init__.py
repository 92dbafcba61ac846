"""The solver's hooks for the climbing games."""

from paiju.games.climbing.paoyao.rules import PaoyaoRules
from paiju.games.climbing.rules import CLASSIC_SEATS, ClassicRules, Rules
from paiju.solver.climbing import doudizhu, keys, moves, ordering, paoyao, plain  # noqa: F401

# They are imported for the hooks that they register.

KEY_WORDS = {ClassicRules: CLASSIC_SEATS, Rules: plain.KEY_WORDS, PaoyaoRules: plain.KEY_WORDS}
