"""Which moves the solver tries first: those that leave the best arrangement."""

from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, TURN
from paiju.games.guandan.core.arrangement import LEAD, arrange
from paiju.games.guandan.core.cards import as_hand, by_rank
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of, shape_of
from paiju.games.guandan.core.state import level_of, own_cards
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.jit import implements
from paiju.games.runtime.rng import mix
from paiju.games.two_decks.cards import kinds, minus
from paiju.solver import hooks

_SCALE = 10
"""Brings a cost to the scale of the history heuristic."""
_GOING_OUT = 100 * LEAD * _SCALE
_PASS_ON_PARTNER, _PASS_ON_RIVAL = 0, -LEAD
_SQUARED_CARDS_PER_NODE = 32


@implements(hooks.move_priority, GuandanRules)
def move_priority(rules: GuandanRules, state: State, move: Move) -> int:
    left = minus(own_cards(state), cards_of(move))
    if not kinds(left):
        return _GOING_OUT
    priority = -arrange(as_hand(left, level_of(state))).cost
    if shape_of(move) == NO_SHAPE:
        priority += _PASS_ON_PARTNER if state[LAST_BY] == partner_of(state[TURN]) else _PASS_ON_RIVAL
    return _SCALE * priority


@implements(hooks.extra_nodes, GuandanRules)
def extra_nodes(rules: GuandanRules, state: State) -> int:
    """A long hand has more moves, and each leaves more to arrange."""
    cards = 0 if state[TURN] == NOBODY else int(state[COUNT + state[TURN]])
    return cards * cards // _SQUARED_CARDS_PER_NODE


@implements(hooks.situation, GuandanRules)
def situation(rules: GuandanRules, state: State) -> int:
    """The mover's hand and the play to beat, whatever the others hold."""
    return mix(state[LAST_SHAPE] * SEATS + state[LAST_BY]) ^ by_rank(own_cards(state))
