"""The move generator: every play of a hand, as a lead or over another play."""

from paiju.games.bits import lowest_bit
from paiju.games.climbing.cards import (
    CHAIN_RANKS,
    COPIES,
    JOKERS,
    at_least,
    card,
    lowest_cards,
    lowest_rank,
    next_choice,
    over,
    run,
    run_starts,
    shift_down,
    size,
    under,
    without_ranks,
)
from paiju.games.climbing.plays import (
    BOMB,
    FOUR_SINGLES,
    KICKER_WIDTH,
    KICKERS,
    LONGEST,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    PASS_MOVE,
    PLANE,
    ROCKET,
    ROCKET_MOVE,
    SHORTEST,
    SINGLE,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    WIDTH,
    body_of,
    kind_of,
    length_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.rules import ANY, DISTINCT, LOOSE, STRICT, Rules, allows
from paiju.games.jit import compiled
from paiju.games.kernel import MoveList, add_move


@compiled
def list_plays(rules: Rules, hand: int, to_beat: int, moves: MoveList) -> int:
    """Write the plays over the shape `to_beat`, and the pass; or all leads, if it is NO_SHAPE.

    Plays of one kind and length come from the lowest body up, each with its lowest kickers first.
    """
    if to_beat == NO_SHAPE:
        return add_rare_leads(rules, hand, moves, _list_common_leads(rules, hand, moves))
    kind, higher = kind_of(to_beat), rank_of(to_beat) + 1
    count = 0
    if kind == BOMB:
        count = _add_bombs(hand, higher, moves, count)
    elif kind != ROCKET:
        count = _add_plays(rules, hand, kind, length_of(to_beat), answer_starts(hand, to_beat), moves, count)
        count = _add_bombs(hand, 0, moves, count)
    return add_move(moves, count, PASS_MOVE)


@compiled
def _list_common_leads(rules: Rules, hand: int, moves: MoveList) -> int:
    # The common kinds go by name, so that each compiles to its own few instructions.
    count = _add_bare(SINGLE, 1, at_least(hand, 1), moves, 0)
    count = _add_bare(PAIR, 1, at_least(hand, 2), moves, count)
    count = _add_every_length(rules, hand, STRAIGHT, moves, count)
    count = _add_every_length(rules, hand, PAIR_CHAIN, moves, count)
    if at_least(hand, 3):
        for kind in range(TRIPLE, TRIPLE_PAIR + 1):
            count = _add_every_length(rules, hand, kind, moves, count)
    return count


@compiled
def add_rare_leads(rules: Rules, hand: int, moves: MoveList, count: int) -> int:
    """Planes, plays with four of a kind, and the rocket."""
    first = PLANE if run_starts(at_least(hand, 3), 2) else FOUR_SINGLES
    for kind in range(first, BOMB if at_least(hand, COPIES) else FOUR_SINGLES):
        count = _add_every_length(rules, hand, kind, moves, count)
    return _add_bombs(hand, 0, moves, count)


@compiled
def _add_every_length(rules: Rules, hand: int, kind: int, moves: MoveList, count: int) -> int:
    length = SHORTEST[kind]
    starts = body_starts(hand, kind, length) if allows(rules, kind) else 0
    while starts and length <= LONGEST[kind]:
        count = _add_plays(rules, hand, kind, length, starts, moves, count)
        starts &= shift_down(starts, 1)
        length += 1
    return count


@compiled
def body_starts(hand: int, kind: int, length: int) -> int:
    """The lowest rank of each body of that kind and length in the hand."""
    ranks = at_least(hand, WIDTH[kind])
    return ranks if length == 1 else run_starts(ranks, length)


@compiled
def answer_starts(hand: int, shape: int) -> int:
    """Those of the bodies that are of a play's kind and length, and higher."""
    starts = body_starts(hand, kind_of(shape), length_of(shape)) if kind_of(shape) != ROCKET else 0
    return over(starts, rank_of(shape))


@compiled
def _add_plays(
    rules: Rules, hand: int, kind: int, length: int, starts: int, moves: MoveList, count: int
) -> int:
    if KICKERS[kind] == 0:
        return _add_bare(kind, length, starts, moves, count)
    while starts:
        count = _add_with_kickers(rules, hand, make_shape(kind, length, lowest_rank(starts)), moves, count)
        starts &= starts - 1
    return count


@compiled
def _add_bare(kind: int, length: int, starts: int, moves: MoveList, count: int) -> int:
    lowest_body = body_of(make_shape(kind, length, 0))
    while starts:
        rank = lowest_rank(starts)
        count = add_move(moves, count, (lowest_body * card(rank), make_shape(kind, length, rank)))
        starts &= starts - 1
    return count


@compiled
def _add_with_kickers(rules: Rules, hand: int, shape: int, moves: MoveList, count: int) -> int:
    kind, body = kind_of(shape), body_of(shape)
    pool = _kicker_pool(rules, hand, shape)
    needed = KICKERS[kind] * length_of(shape)
    chosen = lowest_cards(pool, needed) if size(pool) >= needed else 0
    while chosen:
        # The lowest kicker runs through its ranks here, which is far quicker than `next_choice`.
        rest = chosen - card(lowest_rank(chosen))
        lowest = at_least(pool - rest, 1) & (2 * lowest_bit(at_least(rest, 1)) - 1)
        while lowest:
            chosen, lowest = rest + lowest_bit(lowest), lowest & (lowest - 1)
            if rules.kickers != STRICT or chosen & JOKERS != JOKERS:
                count = add_move(moves, count, (body + chosen * KICKER_WIDTH[kind], shape))
        chosen = next_choice(pool, chosen)
    return count


@compiled
def _kicker_pool(rules: Rules, hand: int, shape: int) -> int:
    """How many kickers (single cards, or pairs) each rank can give to a body."""
    body_ranks = run(rank_of(shape), length_of(shape))
    pairs = KICKER_WIDTH[kind_of(shape)] == 2
    if rules.kickers == ANY:
        spare = hand - body_of(shape)
        return at_least(spare, 2) + at_least(spare, COPIES) if pairs else spare
    spare = without_ranks(hand, body_ranks)
    if pairs:
        return at_least(spare, 2)
    if rules.kickers == DISTINCT:
        return at_least(spare, 1)
    if rules.kickers == LOOSE:
        return spare
    # Never four alike, nor three that would lengthen the plane.
    neighbours = (body_ranks * card(1) | body_ranks // card(1)) & CHAIN_RANKS
    return at_least(spare, 1) + at_least(spare, 2) + (at_least(spare, 3) & ~neighbours)


@compiled
def _add_bombs(hand: int, lowest: int, moves: MoveList, count: int) -> int:
    count = _add_bare(BOMB, 1, at_least(hand - under(hand, lowest), COPIES), moves, count)
    if hand & JOKERS == JOKERS:
        count = add_move(moves, count, ROCKET_MOVE)
    return count
