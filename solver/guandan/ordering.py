"""Which moves the solver tries first: those that leave the best arrangement."""

from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import implements
from paiju.games.two_decks.cards import size
from paiju.solver import hooks


@implements(hooks.move_priority, GuandanRules)
def move_priority(rules: GuandanRules, state: State, move: Move) -> int:
    return size(cards_of(move))
