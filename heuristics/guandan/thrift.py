"""Which of two moves is the more natural, where the search cannot tell them apart."""

from paiju.games.climbing.core.cards import highest_rank
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import LAST_SHAPE, PHASE, PLAYING
from paiju.games.guandan.core.arrangement import arrange, count_plays
from paiju.games.guandan.core.cards import BIG_JOKER, RANKS, as_hand
from paiju.games.guandan.core.movegen import own_hand
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of, is_bomb, shape_of
from paiju.games.guandan.core.state import level_of, own_cards
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import implements
from paiju.games.two_decks.cards import minus
from paiju.heuristics import policies


@implements(policies.strength_spent, GuandanRules)
def strength_spent(rules: GuandanRules, view: State, move: Move) -> float:
    """By the highest card. A wild one counts as a big joker, and a bomb as more than any."""
    spent = as_hand(cards_of(move), level_of(view))
    rank = BIG_JOKER if spent.wilds else highest_rank(spent.by_strength)
    height = 1.0 if is_bomb(shape_of(move)) else rank / RANKS
    return height * height


@implements(policies.effect_of, GuandanRules)
def effect_of(rules: GuandanRules, view: State, move: Move) -> int:
    """With one ordinary play beside its bombs, a hand leads that play, unless a bomb is clearly better."""
    if view[PHASE] != PLAYING or view[LAST_SHAPE] != NO_SHAPE or count_plays(arrange(own_hand(view)))[0] != 1:
        return 0
    rest = arrange(as_hand(minus(own_cards(view), cards_of(move)), level_of(view)))
    return int(is_bomb(shape_of(move)) or count_plays(rest)[0] == 0)
