"""The solver's hooks for the climbing games."""

from paiju.games.climbing.doudizhu.core.rules import CLASSIC_SEATS, ClassicRules, Rules
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.solver.climbing import paoyao, variants
from paiju.solver.climbing.doudizhu import keys, moves, ordering, values  # noqa: F401

# The imports marked F401 are there for the hooks that they register.

KEY_WORDS = {ClassicRules: CLASSIC_SEATS, Rules: variants.KEY_WORDS, PaoyaoRules: paoyao.KEY_WORDS}
