"""The move generator for hands with wild cards.

A move has the cards as they are held, and the shape that they stand for. Kickers never count, so it is
one move whatever a wild kicker stands for. Natural cards go into the body before they are kickers.
"""

from typing import NamedTuple

from paiju.games.climbing.core import movegen
from paiju.games.climbing.core.cards import (
    ALL_RANKS,
    COPIES,
    SUITED_RANKS,
    at_least,
    card,
    count_of,
    exactly,
    lowest_cards,
    lowest_rank,
    minus,
    next_choice,
    over,
    run_starts,
    shift_down,
    size,
    whole_ranks,
    wilds_in,
    without_ranks,
)
from paiju.games.climbing.core.movegen import add_bomb
from paiju.games.climbing.core.moves import (
    ALL_WILD,
    BOMB,
    KICKER_WIDTH,
    KICKERS,
    NO_SHAPE,
    PASS,
    PASS_MOVE,
    ROCKET_SINGLE,
    SINGLE,
    SOFT,
    WIDTH,
    body_of,
    kicker_count,
    kind_of,
    length_of,
    make_shape,
    rank_of,
    rocket_shape,
)
from paiju.games.climbing.doudizhu.core.movegen import (
    add_bombs,
    add_with_kickers,
    kicker_pool,
    list_natural_plays,
    spare_cards,
)
from paiju.games.climbing.doudizhu.core.rules import ANY, Rules, allows, fits, has_rocket, shortest
from paiju.games.kernel import Move, MoveList, add_move
from paiju.games.runtime.jit import compiled, implements, on_demand, subroutine

_THRIFTY_WILDS = 2
"""A thrifty play spends no more than this, unless it is a bomb or the whole hand."""


class WildHand(NamedTuple):
    naturals: int
    wild: int
    """One card of the wild rank."""
    wilds: int
    """How many wild cards are held."""
    thrifty: bool


@implements(movegen.list_plays, Rules)
def list_any_plays(
    rules: Rules, hand: int, wild: int, to_beat: int, thrifty: bool, moves: MoveList, count: int
) -> int:
    wilds = wilds_in(hand, wild)
    if wilds == 0:
        return list_natural_plays(rules, hand, 0, to_beat, False, moves, count)
    return _list_wild_plays(rules, WildHand(hand - wilds, wild, size(wilds), thrifty), to_beat, moves, count)


@on_demand
def _list_wild_plays(rules: Rules, hand: WildHand, to_beat: int, moves: MoveList, count: int) -> int:
    kind, length = kind_of(to_beat), length_of(to_beat)
    if to_beat == NO_SHAPE:
        count = _add_leads(rules, hand, moves, count)
    elif kind < ROCKET_SINGLE:
        starts = over(_body_starts(hand, kind, length), rank_of(to_beat))
        count = add_bodies(rules, hand, kind, length, starts, moves, count)
    count = add_wild_bombs(rules, hand, to_beat, moves, count)
    return count if to_beat == NO_SHAPE else add_move(moves, count, PASS_MOVE)


@compiled
def add_wild_bombs(rules: Rules, hand: WildHand, to_beat: int, moves: MoveList, count: int) -> int:
    count = add_bombs(rules, hand.naturals, to_beat, moves, _add_soft_bombs(hand, to_beat, moves, count))
    if hand.wilds < COPIES:
        return count
    shape = make_shape(BOMB, ALL_WILD, lowest_rank(hand.wild))
    return add_bomb(hand.wild * COPIES, shape, to_beat, moves, count)


@compiled
def next_bodies(rules: Rules, hand: WildHand, kind: int, length: int) -> tuple[int, int, int]:
    """The next kind and length that the hand can lead, and the lowest ranks of those bodies.

    Start from PASS. After the last lead, the ranks are 0.
    """
    length += 1
    while kind < ROCKET_SINGLE:
        if kind != PASS and allows(rules, kind) and fits(rules, kind, length):
            starts = _body_starts(hand, kind, length)
            if starts:
                return kind, length, starts
        kind += 1
        length = shortest(rules, kind)
    return kind, length, 0


@compiled
def _add_leads(rules: Rules, hand: WildHand, moves: MoveList, count: int) -> int:
    kind, length, starts = next_bodies(rules, hand, PASS, 0)
    while starts:
        count = add_bodies(rules, hand, kind, length, starts, moves, count)
        kind, length, starts = next_bodies(rules, hand, kind, length)
    if allows(rules, ROCKET_SINGLE) and has_rocket(rules, hand.naturals):
        for kind in range(ROCKET_SINGLE, BOMB):
            count = _add_kickers(rules, hand, rules.rocket, rocket_shape(kind), moves, count)
    return count


@compiled
def _body_starts(hand: WildHand, kind: int, length: int) -> int:
    """The lowest rank of each body that the wilds are enough to complete."""
    if length > 1:
        starts = run_starts(ALL_RANKS, length)
    else:
        starts = SUITED_RANKS if KICKERS[kind] else at_least(hand.naturals, 1) | hand.wild
        starts &= ALL_RANKS if kind == SINGLE else SUITED_RANKS
    lacking, needed = minus(ALL_RANKS * WIDTH[kind], hand.naturals), 0
    while starts and length:
        length -= 1
        # Only the counts of bodies still in reach are kept, so that none can overflow.
        needed = (needed + shift_down(lacking, length)) & whole_ranks(starts)
        starts &= ~at_least(needed, hand.wilds + 1)
        needed &= whole_ranks(starts)
    return starts


@subroutine
def add_bodies(
    rules: Rules, hand: WildHand, kind: int, length: int, starts: int, moves: MoveList, count: int
) -> int:
    """Add each body with wilds where it lacks a card, and then with more wilds in place of held cards."""
    while starts:
        shape = make_shape(kind, length, lowest_rank(starts))
        starts &= starts - 1
        lacking = minus(body_of(shape), hand.naturals)
        held, needed = body_of(shape) - lacking, size(lacking)
        if _saves_wilds(hand, shape) and needed > (0 if WIDTH[kind] == COPIES else _THRIFTY_WILDS):
            continue
        for swaps in range(1 if hand.thrifty else 1 + min(hand.wilds - needed, size(held))):
            swapped = lowest_cards(held, swaps)
            while True:
                cards = held - swapped + hand.wild * (needed + swaps)
                if KICKERS[kind]:
                    count = _add_kickers(rules, hand, cards, shape, moves, count)
                else:
                    count = _add_play(hand, cards, shape, moves, count)
                swapped = next_choice(held, swapped) if swaps else 0
                if swapped == 0:
                    break
    return count


@compiled
def _saves_wilds(hand: WildHand, shape: int) -> bool:
    if not hand.thrifty:
        return False
    cards = size(body_of(shape)) + kicker_count(shape) * KICKER_WIDTH[kind_of(shape)]
    return bool(cards < size(hand.naturals) + hand.wilds)


@compiled
def _add_play(hand: WildHand, cards: int, shape: int, moves: MoveList, count: int) -> int:
    """Add a play, unless it is all wilds standing for another rank: on their own, wilds keep their rank."""
    is_legal = cards != wilds_in(cards, hand.wild) or cards == body_of(shape)
    return add_move(moves, count, (cards, shape)) if is_legal else count


@subroutine
def _add_kickers(rules: Rules, hand: WildHand, body: int, shape: int, moves: MoveList, count: int) -> int:
    """Add a body, given as the cards held, with each choice of kickers. A pair may have 0 to 2 wilds."""
    in_body, needed = wilds_in(body, hand.wild), kicker_count(shape)
    filled = at_least(body_of(shape) - (body - in_body), 1)
    spare = spare_cards(rules, without_ranks(hand.naturals - (body - in_body), filled), shape)
    if _saves_wilds(hand, shape):
        pool = kicker_pool(rules, spare, shape)
        pool = _cheapest_kickers(pool, spare, shape) if in_body else pool
        return add_with_kickers(rules, body, shape, pool, needed, moves, count)
    lone = at_least(spare, 1) & SUITED_RANKS if KICKER_WIDTH[kind_of(shape)] == 2 else 0
    for halved in range(1 + min(needed, hand.wilds - size(in_body), size(lone))):
        halves = lowest_cards(lone, halved)
        while True:
            rest = spare - halves if rules.kickers == ANY else without_ranks(spare, halves)
            start = body + halves + hand.wild * halved, shape
            count = _add_whole_kickers(rules, hand, start, rest, needed - halved, moves, count)
            halves = next_choice(lone, halves) if halved else 0
            if halves == 0:
                break
    return count


@compiled
def _add_whole_kickers(
    rules: Rules, hand: WildHand, start: Move, spare: int, needed: int, moves: MoveList, count: int
) -> int:
    """Complete a play with kickers that are all natural or all wild."""
    cards, shape = start
    width, pool = KICKER_WIDTH[kind_of(shape)], kicker_pool(rules, spare, shape)
    wilds = hand.wilds - size(wilds_in(cards, hand.wild))
    while needed and wilds >= 0:
        count = add_with_kickers(rules, cards, shape, pool, needed, moves, count)
        cards, needed, wilds = cards + hand.wild * width, needed - 1, wilds - width
    return _add_play(hand, cards, shape, moves, count) if wilds >= 0 else count


@compiled
def _cheapest_kickers(pool: int, spare: int, shape: int) -> int:
    """The lowest kickers that break no group, with one to spare; or else just the lowest."""
    needed, whole = kicker_count(shape), exactly(spare, KICKER_WIDTH[kind_of(shape)])
    return lowest_cards(whole, needed + 1) if size(whole) >= needed else lowest_cards(pool, needed)


@compiled
def _add_soft_bombs(hand: WildHand, to_beat: int, moves: MoveList, count: int) -> int:
    ranks = at_least(hand.naturals, max(COPIES - hand.wilds, 1)) & SUITED_RANKS
    while ranks:
        rank = lowest_rank(ranks)
        needed = COPIES - count_of(hand.naturals, rank)
        for wilds in range(max(needed, 1), 1 + (needed if hand.thrifty else min(hand.wilds, COPIES - 1))):
            cards = card(rank) * (COPIES - wilds) + hand.wild * wilds
            count = add_bomb(cards, make_shape(BOMB, SOFT, rank), to_beat, moves, count)
        ranks &= ranks - 1
    return count
