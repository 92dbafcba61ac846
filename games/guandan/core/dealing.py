"""Guandan's deal, and dealing at random the cards that are in no hand yet."""

from typing import NamedTuple

from paiju.games import kernel
from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, PHASE, TEAMS, TURN, WILD
from paiju.games.guandan.core.cards import ACE, BIG_JOKER, wild_slot
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.rules import BY_LOT, GuandanRules
from paiju.games.guandan.core.state import (
    CEILING,
    FIRST_OUT,
    LEADER,
    LOSER,
    PAYER,
    PAYERS,
    PAYING,
    STATE_SIZE,
    WINNER,
    put_held,
    put_live,
)
from paiju.games.guandan.core.tribute import can_resist, resist, start_play
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below
from paiju.games.two_decks.cards import DECK, NO_CARDS, Cards, minus, plus, random_card, singles


class Tribute(NamedTuple):
    """What the deal before leaves owing."""

    payers: int
    winner: int
    loser: int


NO_TRIBUTE = Tribute(0, NOBODY, NOBODY)


@compiled
def tribute_after(first: int, second: int, last: int) -> Tribute:
    return Tribute(TEAMS if team_of(first) == team_of(second) else 1, first, last)


@compiled
def set_table(state: State, level: int, tribute: Tribute, leader: int) -> None:
    """Fill in what everybody knows before the cards are seen. `leader` counts only without tribute."""
    for field in range(STATE_SIZE):
        state[field] = 0
    for seat in range(SEATS):
        state[COUNT + seat], state[CEILING + seat] = HAND_SIZE, BIG_JOKER
    put_live(state, DECK)
    state[WILD] = wild_slot(level)
    state[LAST_BY] = state[FIRST_OUT] = state[LEADER] = NOBODY
    state[PAYERS], state[WINNER], state[LOSER] = tribute.payers, tribute.winner, tribute.loser
    state[PAYER] = (tribute.winner + 1) % SEATS if tribute.payers == TEAMS else tribute.loser
    state[PHASE], state[TURN] = PAYING, tribute.loser
    if tribute.payers == 0:
        start_play(state, leader)


@subroutine
def draw(pool: Cards, count: int, stream: Stream) -> Cards:
    drawn = NO_CARDS
    for _ in range(count):
        one = singles(random_card(pool, stream))
        drawn, pool = plus(drawn, one), minus(pool, one)
    return drawn


@compiled
def _draw_tribute(stream: Stream) -> Tribute:
    """After any order of going out, each as likely as another."""
    first, second, later = below(stream, SEATS), below(stream, SEATS - 1), below(stream, SEATS - 2)
    last = (second + 1 + later) % (SEATS - 1)
    return tribute_after(first, (first + 1 + second) % SEATS, (first + 1 + last) % SEATS)


@implements(kernel.deal, GuandanRules)
@subroutine
def deal(rules: GuandanRules, state: State, stream: Stream) -> None:
    # All lots are always drawn, so that the cards do not depend on the options.
    level, leader, lot = below(stream, ACE + 1), below(stream, SEATS), below(stream, TEAMS)
    tribute = _draw_tribute(stream)
    set_table(
        state,
        level if rules.level == BY_LOT else rules.level,
        tribute if rules.payers == BY_LOT else Tribute(rules.payers, rules.winner, rules.loser),
        leader if rules.first_lead == BY_LOT else rules.first_lead,
    )
    if rules.draws_equal_tribute and state[PAYERS] == TEAMS:
        state[PAYER] = (state[PAYER] + TEAMS * lot) % SEATS
    pool = DECK
    for seat in range(SEATS):
        hand = draw(pool, HAND_SIZE, stream) if seat < SEATS - 1 else pool
        put_held(state, seat, hand)
        pool = minus(pool, hand)
    if can_resist(state):
        resist(state)
