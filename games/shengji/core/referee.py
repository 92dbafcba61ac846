"""The state machine of a deal: whether a move is legal, and the kernel functions that drive the game."""

from paiju.games import kernel
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import compiled, entry_point, implements
from paiju.games.runtime.rng import Stream, next_word
from paiju.games.shengji.core import dealing, faults
from paiju.games.shengji.core.dealing import declaration_fault
from paiju.games.shengji.core.follows import duty_fault, duty_of
from paiju.games.shengji.core.order import group_of
from paiju.games.shengji.core.rules import ATTACKERS, Rules
from paiju.games.shengji.core.scoring import WINNING_POINTS, attackers_value
from paiju.games.shengji.core.state import (
    BURYING,
    DECLARING,
    HANDS,
    KITTY,
    PHASE,
    PLAYING,
    PLAYS_MADE,
    POINTS,
    STREAM,
    TRUMP,
    TURN,
    of_seat,
    own_hand,
    put,
    side_of,
)
from paiju.games.shengji.core.throws import cards_led
from paiju.games.shengji.core.tricks import play
from paiju.games.two_decks.cards import DECK, contains, kinds


@compiled
def is_leading(view: State) -> bool:
    return bool(view[PHASE] == PLAYING and view[PLAYS_MADE] == 0)


@entry_point
def fault_of(rules: Rules, view: State, cards: Move) -> int:
    """The first rule that the seat to act would break with these cards, or LEGAL."""
    if not contains(own_hand(view), cards):
        return faults.NOT_IN_HAND
    if view[PHASE] <= DECLARING:
        return declaration_fault(rules, view, cards) if kinds(cards) else faults.LEGAL
    if not is_leading(view):
        return duty_fault(view[TRUMP], duty_of(rules, view), cards)
    if kinds(cards) == 0:
        return faults.WRONG_COUNT
    return faults.MIXED_LEAD if kinds(cards) & ~group_of(view[TRUMP], kinds(cards)) else faults.LEGAL


@implements(kernel.deal, Rules)
def deal(rules: Rules, state: State, stream: Stream) -> None:
    dealing.set_table(state, rules.level, rules.banker)
    put(state, of_seat(HANDS, KITTY), DECK)
    state[STREAM] = next_word(stream)
    dealing.deal_on(rules, state)


@implements(kernel.apply, Rules)
def apply(rules: Rules, state: State, move: Move) -> None:
    if state[PHASE] == PLAYING:
        play(rules, state, move, move if state[PLAYS_MADE] else cards_led(rules, state, move))
    elif state[PHASE] == BURYING:
        dealing.bury(state, move)
    else:
        dealing.declare(rules, state, move)


@implements(kernel.to_act, Rules)
def to_act(rules: Rules, view: State) -> int:
    return int(view[TURN])


@implements(kernel.side, Rules)
def side(rules: Rules, view: State, seat: int) -> int:
    return side_of(view, seat)


@implements(kernel.points, Rules)
def points(rules: Rules, state: State) -> int:
    return int(state[POINTS])


@compiled
def payoff_at(rules: Rules, view: State, seat: int, final_points: int) -> int:
    value = attackers_value(rules, final_points)
    return value if side_of(view, seat) == ATTACKERS else -value


@implements(kernel.payoff, Rules)
def payoff(rules: Rules, state: State, seat: int) -> int:
    return payoff_at(rules, state, seat, state[POINTS])


@implements(kernel.has_won, Rules)
def has_won(rules: Rules, state: State, seat: int) -> bool:
    return bool((state[POINTS] >= WINNING_POINTS) == (side_of(state, seat) == ATTACKERS))
