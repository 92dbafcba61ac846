"""Which follows do the same to a trick, and which of them spends the lowest cards."""

from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import mix
from paiju.games.shengji.core.order import LANE, group_number, points_in, side_suits, step_of, trump_group
from paiju.games.shengji.core.rules import SEATS, Rules
from paiju.games.shengji.core.state import LEVEL, PHASE, PLAYING, PLAYS_MADE, TRUMP, WINNING_KEY, own_hand
from paiju.games.shengji.core.tricks import key_of
from paiju.games.two_decks.cards import doubled, kinds, minus, size, within
from paiju.heuristics import policies

_HIGHEST_STEP = 2 * LANE + 3
"""That of the big joker, with the trumps counted on top of a side suit."""


@compiled
def _is_following(view: State) -> bool:
    """A lead spends high cards in order to win with them, so thrift has no say in it."""
    return bool(view[PHASE] == PLAYING and view[PLAYS_MADE])


@implements(policies.strength_spent, Rules)
def strength_spent(rules: Rules, view: State, move: Move) -> float:
    steps, slots = 0, kinds(move) if _is_following(view) else 0
    while slots:
        slot = lowest_bit(slots)
        steps += size(within(move, slot)) * (
            step_of(view[TRUMP], slot) + LANE * (slot & trump_group(view[TRUMP]) != 0)
        )
        slots -= slot
    return min(steps / (max(size(move), 1) * _HIGHEST_STEP), 1.0)


@implements(policies.effect_of, Rules)
def effect_of(rules: Rules, view: State, move: Move) -> int:
    """Who leads the trick, its points, and the suits and pairs that are left in the hand."""
    if not _is_following(view):
        return 0
    takes_over = key_of(rules, view, move) > view[WINNING_KEY]
    if takes_over and view[PLAYS_MADE] < SEATS - 1:
        return 0
    rest, effect = minus(own_hand(view), move), mix(2 * points_in(view[LEVEL], move) + takes_over)
    for number in range(side_suits(view[TRUMP]) + 1):
        suited = within(rest, group_number(view[TRUMP], number))
        effect = mix(mix(effect ^ size(suited)) ^ doubled(suited))
    return effect
