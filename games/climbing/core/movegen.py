"""Finding and listing plays without kickers, for every climbing game."""

from paiju.games.climbing.core.cards import at_least, card, lowest_rank, over, run_starts
from paiju.games.climbing.core.moves import BOMB, WIDTH, body_of, kind_of, length_of, make_shape, rank_of
from paiju.games.kernel import MoveList, add_move
from paiju.games.runtime.jit import compiled


@compiled
def body_starts(hand: int, kind: int, length: int) -> int:
    """The lowest rank of each body of that kind and length in the hand."""
    ranks = at_least(hand, WIDTH[kind])
    return ranks if length == 1 else run_starts(ranks, length)


@compiled
def answer_starts(hand: int, shape: int) -> int:
    """Those of the bodies that are of a play's kind and length, and higher. For bombs, see `body_of`."""
    return over(body_starts(hand, kind_of(shape), length_of(shape)), rank_of(shape))


@compiled
def add_bare(kind: int, length: int, starts: int, moves: MoveList, count: int) -> int:
    lowest_body = body_of(make_shape(kind, length, 0))
    while starts:
        rank = lowest_rank(starts)
        count = add_move(moves, count, (lowest_body * card(rank), make_shape(kind, length, rank)))
        starts &= starts - 1
    return count


@compiled
def add_bomb(cards: int, shape: int, to_beat: int, moves: MoveList, count: int) -> int:
    """If it beats."""
    return add_move(moves, count, (cards, shape)) if shape > to_beat else count


@compiled
def add_rank_bombs(hand: int, copies: int, tier: int, to_beat: int, moves: MoveList, count: int) -> int:
    """Those of that many cards of one rank."""
    ranks = at_least(hand, copies)
    while ranks:
        rank = lowest_rank(ranks)
        count = add_bomb(card(rank) * copies, make_shape(BOMB, tier, rank), to_beat, moves, count)
        ranks &= ranks - 1
    return count
