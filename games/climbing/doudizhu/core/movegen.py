"""Dou Dizhu's move generator: every play of a hand without wild cards, as a lead or over another play."""

from paiju.games.climbing.core import movegen
from paiju.games.climbing.core.cards import (
    CHAIN_RANKS,
    COPIES,
    JOKERS,
    MOST_COPIES,
    at_least,
    card,
    lowest_cards,
    lowest_rank,
    next_choice,
    run,
    run_starts,
    shift_down,
    size,
    without_ranks,
)
from paiju.games.climbing.core.movegen import add_bare, add_bomb, add_rank_bombs, answer_starts, body_starts
from paiju.games.climbing.core.moves import (
    BOMB,
    FOUR_SINGLES,
    HARD,
    KICKER_WIDTH,
    KICKERS,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    PASS_MOVE,
    PLANE,
    ROCKET,
    ROCKET_SINGLE,
    SINGLE,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    body_of,
    kicker_count,
    kind_of,
    length_of,
    make_shape,
    rank_of,
    rocket_shape,
)
from paiju.games.climbing.doudizhu.core.rules import (
    ANY,
    DISTINCT,
    LOOSE,
    STRICT,
    ClassicRules,
    Rules,
    allows,
    fits,
    has_rocket,
    shortest,
)
from paiju.games.kernel import MoveList, add_move
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine


@implements(movegen.list_plays, ClassicRules)
@subroutine
def list_natural_plays(
    rules: Rules, hand: int, wild: int, to_beat: int, thrifty: bool, moves: MoveList, count: int
) -> int:
    """The plays of a hand without wild cards. Each body comes with its lowest kickers first."""
    if to_beat == NO_SHAPE:
        return add_rare_leads(rules, hand, moves, _add_common_leads(rules, hand, moves, count))
    kind = kind_of(to_beat)
    if kind < BOMB:
        count = _add_plays(rules, hand, kind, length_of(to_beat), answer_starts(hand, to_beat), moves, count)
    return add_move(moves, add_bombs(rules, hand, to_beat, moves, count), PASS_MOVE)


@compiled
def _add_common_leads(rules: Rules, hand: int, moves: MoveList, count: int) -> int:
    # The common kinds go by name, so that each compiles to its own few instructions.
    count = add_bare(SINGLE, 1, at_least(hand, 1), moves, count)
    count = add_bare(PAIR, 1, at_least(hand, 2), moves, count)
    count = _add_every_length(rules, hand, STRAIGHT, moves, count)
    count = _add_every_length(rules, hand, PAIR_CHAIN, moves, count)
    if at_least(hand, 3):
        for kind in range(TRIPLE, TRIPLE_PAIR + 1):
            count = _add_every_length(rules, hand, kind, moves, count)
    return count


@subroutine
def add_rare_leads(rules: Rules, hand: int, moves: MoveList, count: int) -> int:
    """Planes, plays with four of a kind, and those with the rocket."""
    first = PLANE if run_starts(at_least(hand, 3), 2) else FOUR_SINGLES
    for kind in range(first, ROCKET_SINGLE if at_least(hand, COPIES) else FOUR_SINGLES):
        count = _add_every_length(rules, hand, kind, moves, count)
    if allows(rules, ROCKET_SINGLE) and has_rocket(rules, hand):
        count = _add_rocket_with_kickers(rules, hand, moves, count)
    return add_bombs(rules, hand, NO_SHAPE, moves, count)


@subroutine
def _add_rocket_with_kickers(rules: Rules, hand: int, moves: MoveList, count: int) -> int:
    for kind in range(ROCKET_SINGLE, BOMB):
        count = _add_body(rules, hand, rocket_shape(kind), moves, count)
    return count


@compiled
def _add_every_length(rules: Rules, hand: int, kind: int, moves: MoveList, count: int) -> int:
    length = shortest(rules, kind)
    starts = body_starts(hand, kind, length) if allows(rules, kind) else 0
    while starts and fits(rules, kind, length):
        count = _add_plays(rules, hand, kind, length, starts, moves, count)
        starts &= shift_down(starts, 1)
        length += 1
    return count


@compiled
def _add_plays(
    rules: Rules, hand: int, kind: int, length: int, starts: int, moves: MoveList, count: int
) -> int:
    if KICKERS[kind] == 0:
        return add_bare(kind, length, starts, moves, count)
    while starts:
        count = _add_body(rules, hand, make_shape(kind, length, lowest_rank(starts)), moves, count)
        starts &= starts - 1
    return count


@compiled
def _add_body(rules: Rules, hand: int, shape: int, moves: MoveList, count: int) -> int:
    body = body_of(shape)
    pool = kicker_pool(rules, spare_cards(rules, hand - body, shape), shape)
    return add_with_kickers(rules, body, shape, pool, kicker_count(shape), moves, count)


@compiled
def add_with_kickers(
    rules: Rules, cards: int, shape: int, pool: int, needed: int, moves: MoveList, count: int
) -> int:
    """The cards with each choice of `needed` kickers, which must be one or more."""
    width = KICKER_WIDTH[kind_of(shape)]
    chosen = lowest_cards(pool, needed) if size(pool) >= needed else 0
    while chosen:
        # The lowest kicker runs through its ranks here, which is far quicker than `next_choice`.
        rest = chosen - card(lowest_rank(chosen))
        lowest = at_least(pool - rest, 1) & (2 * lowest_bit(at_least(rest, 1)) - 1)
        while lowest:
            chosen, lowest = rest + lowest_bit(lowest), lowest & (lowest - 1)
            if rules.kickers != STRICT or chosen & JOKERS != JOKERS:
                count = add_move(moves, count, (cards + chosen * width, shape))
        chosen = next_choice(pool, chosen)
    return count


@compiled
def spare_cards(rules: Rules, rest: int, shape: int) -> int:
    """Those of the cards beside a body that are of a rank that its kickers may have."""
    return rest if rules.kickers == ANY else without_ranks(rest, run(rank_of(shape), length_of(shape)))


@compiled
def kicker_pool(rules: Rules, spare: int, shape: int) -> int:
    """How many kickers (single cards, or pairs) each rank of the spare cards can give."""
    if KICKER_WIDTH[kind_of(shape)] == 2:
        return at_least(spare, 2) + (at_least(spare, COPIES) if rules.kickers == ANY else 0)
    if rules.kickers == DISTINCT:
        return at_least(spare, 1)
    if rules.kickers in (LOOSE, ANY):
        return spare
    # Never four alike, nor three that would lengthen the plane.
    body_ranks = run(rank_of(shape), length_of(shape))
    neighbours = (body_ranks * card(1) | shift_down(body_ranks, 1)) & CHAIN_RANKS
    return at_least(spare, 1) + at_least(spare, 2) + (at_least(spare, 3) & ~neighbours)


@compiled
def add_bombs(rules: Rules, hand: int, to_beat: int, moves: MoveList, count: int) -> int:
    """Add the bombs and the rocket that beat the shape `to_beat`, from the lowest up."""
    copies = COPIES
    while copies <= MOST_COPIES and at_least(hand, copies):
        count = add_rank_bombs(hand, copies, HARD + copies - COPIES, to_beat, moves, count)
        copies += 1
    if has_rocket(rules, hand):
        count = add_bomb(rules.rocket, rocket_shape(ROCKET), to_beat, moves, count)
    return count
