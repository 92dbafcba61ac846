"""Dou Dizhu's deal, and what the landlord gets once there is one."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import TWO, card, draw, size
from paiju.games.climbing.core.state import (
    BIDDING,
    COUNT,
    DOUBLING,
    HAND,
    LAST_BY,
    LIVE,
    PHASE,
    PLAYING,
    TURN,
    WILD,
)
from paiju.games.climbing.core.tricks import next_seat
from paiju.games.climbing.doudizhu.core.rules import NO_BIDDING, Rules
from paiju.games.climbing.doudizhu.core.state import (
    BOTTOM,
    DEALS,
    DRAWN,
    FIRST_BIDDER,
    LANDLORD,
    SHOWN,
    SPRINGS,
    STAKE,
    STATE_SIZE,
    STREAM,
    UNPLAYED,
)
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import compiled, entry_point, implements, subroutine
from paiju.games.runtime.rng import Stream, below, next_word


@compiled
def set_table(rules: Rules, state: State) -> None:
    """Fill in what everybody knows before the first bid, with seat 0 to speak."""
    for field in range(STATE_SIZE):
        state[field] = 0
    for seat in range(rules.seats):
        state[COUNT + seat] = rules.hand_size
    state[PHASE] = BIDDING
    state[LANDLORD] = state[LAST_BY] = NOBODY
    state[LIVE] = rules.deck
    state[SPRINGS] = UNPLAYED if rules.spring else 0
    state[DEALS] = 1


@implements(kernel.deal, Rules)
def deal(rules: Rules, state: State, stream: Stream) -> None:
    set_table(rules, state)
    state[STREAM] = next_word(stream)
    shuffle(rules, state)
    if rules.bidding == NO_BIDDING:
        make_landlord(rules, state, 0, 1)


@compiled
def shuffle(rules: Rules, state: State) -> None:
    stream, pool = state[STREAM:], rules.deck
    for seat in range(rules.seats):
        state[HAND + seat] = draw(pool, rules.hand_size, stream)
        pool -= state[HAND + seat]
    state[BOTTOM] = draw_bottom(rules, pool, stream)
    state[TURN] = state[FIRST_BIDDER] = below(stream, rules.seats)


@compiled
def draw_bottom(rules: Rules, pool: int, stream: Stream) -> int:
    return pool if size(pool) == rules.bottom_size else draw(pool, rules.bottom_size, stream)


@compiled
def seat_landlord(rules: Rules, state: State, landlord: int, stake: int) -> None:
    """The part of `make_landlord` that needs no cards."""
    state[LANDLORD], state[STAKE] = landlord, stake
    state[PHASE] = DOUBLING if rules.doubling else PLAYING
    state[TURN] = next_seat(rules, landlord) if rules.doubling else landlord
    for seat in range(rules.seats if rules.draws else 0):
        state[COUNT + seat] -= 1
    state[COUNT + landlord] = rules.most_cards


@compiled
def make_landlord(rules: Rules, state: State, landlord: int, stake: int) -> None:
    seat_landlord(rules, state, landlord, stake)
    state[HAND + landlord] += state[BOTTOM]
    state[SHOWN] = state[BOTTOM]
    if rules.has_wilds or rules.draws:
        _draw_wild_and_cards(rules, state)
    state[BOTTOM] = state[STREAM] = 0


@subroutine
def _draw_wild_and_cards(rules: Rules, state: State) -> None:
    stream, landlord = state[STREAM:], state[LANDLORD]
    # A deal file may have set the wild rank.
    if rules.has_wilds and state[WILD] == 0:
        state[WILD] = card(below(stream, TWO + 1))
    for seat in range(rules.seats):
        if rules.draws and seat != landlord:
            state[DRAWN + seat] = draw(state[HAND + seat], 1, stream)
            state[HAND + seat] -= state[DRAWN + seat]
            state[HAND + landlord] += state[DRAWN + seat]


make_landlord_from_python = entry_point(make_landlord)
