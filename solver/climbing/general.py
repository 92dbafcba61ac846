"""The hooks that are the same in every climbing game."""

from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, MOST_SEATS, PHASE, PLAYING
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.kernel import AnyRules, State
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


def register(rules_class: type) -> None:
    """Make these hooks a game's own."""
    implements(hooks.cards_to_solve, rules_class)(cards_to_solve)
    implements(hooks.situation, rules_class)(situation)
