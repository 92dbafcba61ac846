"""Paoyao's deal."""

from paiju.games import kernel
from paiju.games.climbing.core.dealing import fill_hands
from paiju.games.climbing.core.state import COUNT, LAST_BY, LIVE, PHASE, PLAYING, TURN
from paiju.games.climbing.paoyao.core.constants import SEATS
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.core.state import FIRST_LEADER, FIRST_OUT, STATE_SIZE, WINNER
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import Stream, below


@compiled
def set_table(rules: PaoyaoRules, state: State, leader: int) -> None:
    """Fill in what everybody knows at the first lead."""
    for field in range(STATE_SIZE):
        state[field] = 0
    for seat in range(SEATS):
        state[COUNT + seat] = rules.most_cards
    state[PHASE], state[LIVE] = PLAYING, rules.deck
    state[TURN] = state[FIRST_LEADER] = leader
    state[LAST_BY] = state[FIRST_OUT] = state[WINNER] = NOBODY


@implements(kernel.deal, PaoyaoRules)
def deal(rules: PaoyaoRules, state: State, stream: Stream) -> None:
    # The draw is always made, so that the cards do not depend on who leads.
    drawn = below(stream, SEATS)
    set_table(rules, state, drawn if rules.first_lead == NOBODY else rules.first_lead)
    fill_hands(rules, state, stream)
