"""The hooks that are the same in every climbing game."""

from paiju.games.climbing.core.cards import whole_ranks
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_SHAPE, MOST_SEATS, PHASE, PLAYING
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.bits import squeeze
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import mix
from paiju.solver import hooks


@compiled
def cards_to_solve(rules: AnyRules, state: State) -> int:
    cards = 0
    for seat in range(MOST_SEATS):
        cards += state[COUNT + seat]
    return cards if state[PHASE] == PLAYING else 0


@compiled
def situation(rules: AnyRules, state: State) -> int:
    """The mover's hand and the play to beat, whatever the others hold."""
    return mix(state[LAST_SHAPE] * MOST_SEATS + state[LAST_BY]) ^ own_hand(state)


@compiled
def key_words_of(state: State, kept: int, facts: int) -> tuple[int, int, int, int, int]:
    """The four hands with only the ranks `kept`, and a word of other facts."""
    cards = whole_ranks(kept)
    first, second = squeeze(state[HAND], cards), squeeze(state[HAND + 1], cards)
    return first, second, squeeze(state[HAND + 2], cards), squeeze(state[HAND + 3], cards), facts


def register(rules_class: type) -> None:
    """Make these hooks a game's own."""
    implements(hooks.cards_to_solve, rules_class)(cards_to_solve)
    implements(hooks.situation, rules_class)(situation)
