"""What a game of Dou Dizhu pays."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import COPIES, MOST_COPIES, at_least, size, wilds_in
from paiju.games.climbing.core.moves import SOFT, is_bomb, length_of
from paiju.games.climbing.core.state import COUNT
from paiju.games.climbing.doudizhu.core.rules import Rules, has_rocket
from paiju.games.climbing.doudizhu.core.state import (
    BOMBS,
    DOUBLED,
    LANDLORD,
    NO_PEASANT_PLAY,
    NO_SECOND_LANDLORD_PLAY,
    SPRINGS,
    STAKE,
)
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements


@compiled
def doublings_of(rules: Rules, shape: int) -> int:
    return is_bomb(shape) * (1 if length_of(shape) == SOFT else rules.hard_doublings)


@compiled
def most_doublings(rules: Rules, cards: int, wild: int) -> int:
    """No way to play the cards gives more. A wild adds one bomb at the most."""
    bombs = count_bits(at_least(cards, COPIES)) + count_bits(at_least(cards, MOST_COPIES))
    return (bombs + has_rocket(rules, cards)) * rules.hard_doublings + size(wilds_in(cards, wild))


@compiled
def shares(rules: Rules, landlord: int, doubled: int, seat: int) -> int:
    """How many stakes a seat plays for, if `doubled` has a bit for each seat that doubled."""
    if doubled == 0:
        return rules.seats - 1 if seat == landlord else 1
    redoubled = doubled >> landlord & 1
    extra = (2 << redoubled) - 1
    if seat == landlord:
        return rules.seats - 1 + extra * (count_bits(doubled) - redoubled)
    return 1 + extra * (doubled >> seat & 1)


@compiled
def landlord_won(state: State) -> bool:
    return bool(state[COUNT + state[LANDLORD]] == 0)


@compiled
def is_spring(state: State) -> bool:
    """Whether a finished game shut its losers out."""
    return bool(state[SPRINGS] & (NO_PEASANT_PLAY if landlord_won(state) else NO_SECOND_LANDLORD_PLAY))


@compiled
def payment(rules: Rules, state: State, seat: int, to_landlord: bool, doublings: int) -> int:
    amount: int = (state[STAKE] << doublings) * shares(rules, state[LANDLORD], state[DOUBLED], seat)
    return amount if to_landlord == (seat == state[LANDLORD]) else -amount


@implements(kernel.payoff, Rules)
def payoff(rules: Rules, state: State, seat: int) -> int:
    if state[LANDLORD] == NOBODY:
        return 0
    return payment(rules, state, seat, landlord_won(state), state[BOMBS] + is_spring(state))


@implements(kernel.has_won, Rules)
def has_won(rules: Rules, state: State, seat: int) -> bool:
    return bool(state[LANDLORD] != NOBODY and landlord_won(state) == (seat == state[LANDLORD]))
