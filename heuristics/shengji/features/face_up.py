"""The features that need all hands, for the critic."""

from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, highest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.moves import SINGLE, unit_tops
from paiju.games.shengji.core.order import (
    NO_HEIGHT,
    POINT_UNIT,
    arrange,
    fives,
    lane_slots,
    points_in,
    side_suits,
    ten_pointers,
    top_height,
    trump_group,
)
from paiju.games.shengji.core.rules import SEATS, seat_after
from paiju.games.shengji.core.state import DECLARING, LEVEL, PHASE, PLAYS_MADE, TURN, hand_of
from paiju.games.two_decks.cards import Cards, doubled, kinds, size, within
from paiju.heuristics.learned.features import FeatureVector, mark, mark_at, pair_up
from paiju.heuristics.shengji.counting import Trick
from paiju.heuristics.shengji.features import layout
from paiju.heuristics.shengji.features.layout import FEW, OTHERS, SEVERAL, SOME

_CANNOT, _IN_SUIT, _BY_RUFF = range(FEW)


@compiled
def _hand(world: State, trump: int, steps: int) -> Cards:
    hand = hand_of(world, seat_after(world[TURN], steps))
    return arrange(trump, hand) if world[PHASE] <= DECLARING else hand


@compiled
def _in_hands(world: State, trump: int) -> int:
    slots = 0
    for steps in range(SEATS):
        slots |= kinds(_hand(world, trump, steps))
    return slots


@compiled
def _holder(world: State, trump: int, slot: int) -> int:
    """1 + the first seat that has the card, or 0."""
    for steps in range(SEATS):
        if kinds(_hand(world, trump, steps)) & slot:
            return 1 + steps
    return 0


@compiled
def _split(world: State, trump: int, group: int, less: int) -> int:
    value = 0
    for steps in range(SEATS):
        value = pair_up(value, max(size(within(_hand(world, trump, steps), group)) - less, 0), SOME)
    return value


@subroutine
def mark_hands(vector: FeatureVector, world: State, trump: int) -> None:
    held, tops = _in_hands(world, trump), 0
    for lane in range(side_suits(trump)):
        slots, holders = held & lane_slots(lane), 0
        tops |= highest_bit(slots)
        for _ in range(FEW):
            holders = pair_up(holders, _holder(world, trump, highest_bit(slots)), SEATS + 1)
            slots -= highest_bit(slots)
        mark_at(vector, layout.SUIT_TOPS, lane, holders)
        mark_at(vector, layout.SUIT_SPLITS, lane, _split(world, trump, lane_slots(lane), 0))
    slots, paired = held & trump_group(trump), 0
    for index in range(OTHERS):
        hand = _hand(world, trump, 1 + index)
        trumps, voids = within(hand, trump_group(trump)), 0
        paired |= doubled(hand)
        for lane in range(side_suits(trump)):
            voids += kinds(hand) & lane_slots(lane) == 0
        value = pair_up(min(voids, SOME - 1), count_bits(kinds(hand) & tops), FEW)
        mark_at(
            vector,
            layout.OTHER_SUITS,
            index,
            pair_up(value, count_bits(doubled(hand) - doubled(trumps)), FEW),
        )
        mark_at(
            vector,
            layout.OTHER_TRUMPS,
            index,
            pair_up(min(size(trumps), 2 * SEVERAL - 1), count_bits(doubled(trumps)), SOME),
        )
        mark_at(vector, layout.OTHER_POINTS, index, points_in(world[LEVEL], hand) // POINT_UNIT)
    for index in range(layout.TOP_TRUMPS):
        slot = highest_bit(slots)
        mark_at(vector, layout.TRUMP_TOPS, index, pair_up(_holder(world, trump, slot), slot & paired != 0, 2))
        slots -= slot


@compiled
def _best_key(trump: int, hand: Cards, trick: Trick, cards_led: int) -> int:
    """About the highest key that a hand can reach. Only the lead's longest unit is looked at."""
    cards = within(hand, trick.group)
    if kinds(cards) == 0:
        cards = within(hand, trump_group(trump))
    if size(cards) < cards_led:
        return NO_HEIGHT
    if trick.length == SINGLE:
        return top_height(trump, kinds(cards))
    tops = unit_tops(trump, doubled(cards), trick.length)
    return count_bits(highest_bit(tops) - 1) if tops else NO_HEIGHT


@subroutine
def mark_replies(
    vector: FeatureVector, world: State, trump: int, trick: Trick, cards_led: int, ahead: int, stake: int
) -> None:
    """Mark what each later seat can do. `ahead` wins the trick so far, counted from the seat to act."""
    level, fate, best_key, best = world[LEVEL], min(ahead % 2 * 2 + (ahead == 2), FEW - 1), trick.key, ahead
    for index in range(OTHERS):
        hand, way = _hand(world, trump, 1 + index), _CANNOT
        if index < OTHERS - world[PLAYS_MADE]:
            key, suited = _best_key(trump, hand, trick, cards_led), within(hand, trick.group)
            if key > trick.key:
                way = _IN_SUIT if kinds(suited) else _BY_RUFF
            if key > best_key:
                best_key, best = key, 1 + index
            pool = suited if size(suited) >= cards_led else hand
            most = 2 if kinds(pool) & ten_pointers(level) else int(kinds(pool) & fives(level) != 0)
            pointless = size(within(pool, ~(ten_pointers(level) | fives(level))))
            value = pair_up(
                pair_up(pair_up(ahead % 2, way, FEW), most, FEW), max(cards_led - pointless, 0), FEW
            )
            mark_at(vector, layout.REPLIES, index, value)
        fate = pair_up(fate, way, FEW)
    mark(vector, layout.TRICK_FATE, fate)
    mark(vector, layout.BEST_REPLY, pair_up(best, stake, SEVERAL))
    mark(vector, layout.LED_SPLIT, _split(world, trump, trick.group, cards_led - 1))
