"""Points that a side is sure of at the start of a trick, by its top trumps. They can settle a question."""

from paiju.games.kernel import State
from paiju.games.runtime.bits import highest_bit
from paiju.games.runtime.jit import compiled, implements
from paiju.games.shengji.core.order import (
    POINT_UNIT,
    fives,
    points_in,
    ten_pointers,
    top_height,
    trump_group,
    unbeaten,
)
from paiju.games.shengji.core.rules import ATTACKERS, OWN_SHAPE, SEATS, Rules, partner_of, seat_after
from paiju.games.shengji.core.scoring import kitty_multiplier
from paiju.games.shengji.core.state import KITTY, LEVEL, TRUMP, TURN, hand_of, own_hand, side_of
from paiju.games.two_decks.cards import Cards, doubled, kinds, size, within
from paiju.solver import partitions
from paiju.solver.hooks import NO, OPEN, YES
from paiju.solver.shengji import bounds
from paiju.solver.shengji.moves import in_other_hands


@implements(partitions.sure_answer, Rules)
def sure_answer(rules: Rules, state: State, needed: int) -> tuple[int, int]:
    allowed, buried = -needed * POINT_UNIT, points_in(state[LEVEL], hand_of(state, KITTY))
    for seat in range(SEATS if buried else 0):
        if _takes_last_trick(rules, state, seat):
            top = highest_bit(kinds(hand_of(state, seat)))
            if side_of(state, seat) != ATTACKERS and bounds.points_in_hands(state) <= allowed:
                return YES, top
            if side_of(state, seat) == ATTACKERS and buried * kitty_multiplier(rules, 0, 1) > allowed:
                return NO, top
    tops = within(own_hand(state), unbeaten(state[TRUMP], trump_group(state[TRUMP]), in_other_hands(state)))
    if kinds(tops) == 0:
        return OPEN, 0
    cashed = _cashed(state, tops)
    if side_of(state, state[TURN]) == ATTACKERS:
        return NO if cashed > allowed else OPEN, kinds(tops)
    return YES if bounds.most_points_to_come(rules, state) - cashed <= allowed else OPEN, kinds(tops)


@compiled
def _takes_last_trick(rules: Rules, state: State, seat: int) -> bool:
    """A hand of trumps keeps the highest to the end, if no rival has a pair to draw it or to lead last."""
    trump, hand = state[TRUMP], hand_of(state, seat)
    after, before = hand_of(state, seat_after(seat, 1)), hand_of(state, seat_after(seat, SEATS - 1))
    if kinds(hand) & ~trump_group(trump) or doubled(after) | doubled(before):
        return False
    # Under this rule a pair does not ruff a throw of singles.
    can_ruff = rules.ruff != OWN_SHAPE or doubled(hand) == 0
    return can_ruff and top_height(trump, kinds(hand)) > top_height(trump, kinds(after) | kinds(before))


@compiled
def _cashed(state: State, tops: Cards) -> int:
    """The points in the tricks that the leader takes with these trumps, while its partner feeds them."""
    level, leader, trumps, tricks = state[LEVEL], state[TURN], trump_group(state[TRUMP]), size(tops)
    partners = within(hand_of(state, partner_of(leader)), trumps)
    points = points_in(level, tops) + _dearest(level, partners, tricks)
    for steps in range(1, SEATS, 2):
        rivals = within(hand_of(state, seat_after(leader, steps)), trumps)
        points += points_in(level, rivals) - _dearest(level, rivals, max(size(rivals) - tricks, 0))
    return points


@compiled
def _dearest(level: int, cards: Cards, count: int) -> int:
    """The most points that so many of these cards have."""
    tens = min(size(within(cards, ten_pointers(level))), count)
    return POINT_UNIT * (2 * tens + min(size(within(cards, fives(level))), count - tens))
