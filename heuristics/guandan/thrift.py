"""Which of two moves is the more natural, where the search cannot tell them apart."""

from paiju.games.climbing.core.cards import highest_rank
from paiju.games.guandan.core.cards import BIG_JOKER, as_hand
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of, is_bomb, shape_of
from paiju.games.guandan.core.state import level_of
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import implements
from paiju.heuristics import policies


@implements(policies.strength_spent, GuandanRules)
def strength_spent(rules: GuandanRules, view: State, move: Move) -> float:
    """By the highest card. A wild one, and a bomb, count as the highest of all."""
    spent = as_hand(cards_of(move), level_of(view))
    height = 1.0 if spent.wilds or is_bomb(shape_of(move)) else highest_rank(spent.by_strength) / BIG_JOKER
    return height * height
