"""The move generator: every play of a hand, as a lead or over another play."""

from paiju.games.climbing.cards import (
    CHAIN_RANKS,
    COPIES,
    JOKERS,
    at_least,
    card,
    lowest_cards,
    lowest_rank,
    next_choice,
    run,
    run_starts,
    size,
    under,
    without_ranks,
)
from paiju.games.climbing.plays import (
    BOMB,
    KICKER_WIDTH,
    KICKERS,
    LONGEST,
    NO_SHAPE,
    PASS_MOVE,
    ROCKET,
    ROCKET_MOVE,
    SHORTEST,
    SINGLE,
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
        return _add_bombs(hand, 0, moves, _list_leads(rules, hand, moves))
    kind, higher = kind_of(to_beat), rank_of(to_beat) + 1
    count = 0
    if kind == BOMB:
        count = _add_bombs(hand, higher, moves, count)
    elif kind != ROCKET:
        starts = _body_starts(hand, kind, length_of(to_beat))
        count = _add_plays(
            rules, hand, kind, length_of(to_beat), starts - under(starts, higher), moves, count
        )
        count = _add_bombs(hand, 0, moves, count)
    return add_move(moves, count, PASS_MOVE)


@compiled
def _list_leads(rules: Rules, hand: int, moves: MoveList) -> int:
    count = 0
    for kind in range(SINGLE, BOMB):
        if allows(rules, kind):
            for length in range(SHORTEST[kind], LONGEST[kind] + 1):
                starts = _body_starts(hand, kind, length)
                if starts == 0:
                    break
                count = _add_plays(rules, hand, kind, length, starts, moves, count)
    return count


@compiled
def _body_starts(hand: int, kind: int, length: int) -> int:
    ranks = at_least(hand, WIDTH[kind])
    return ranks if length == 1 else run_starts(ranks, length)


@compiled
def _add_plays(
    rules: Rules, hand: int, kind: int, length: int, starts: int, moves: MoveList, count: int
) -> int:
    while starts:
        shape = make_shape(kind, length, lowest_rank(starts))
        starts &= starts - 1
        if KICKERS[kind] == 0:
            count = add_move(moves, count, (body_of(shape), shape))
        else:
            count = _add_with_kickers(rules, hand, shape, moves, count)
    return count


@compiled
def _add_with_kickers(rules: Rules, hand: int, shape: int, moves: MoveList, count: int) -> int:
    kind, body = kind_of(shape), body_of(shape)
    pool = _kicker_pool(rules, hand, shape)
    needed = KICKERS[kind] * length_of(shape)
    chosen = lowest_cards(pool, needed) if size(pool) >= needed else 0
    while chosen:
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
    ranks = at_least(hand - under(hand, lowest), COPIES)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        count = add_move(moves, count, (card(rank) * COPIES, make_shape(BOMB, 1, rank)))
    if hand & JOKERS == JOKERS:
        count = add_move(moves, count, ROCKET_MOVE)
    return count
