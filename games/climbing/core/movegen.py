"""The interface of a climbing game's move generator, and the parts for plays without kickers."""

from paiju.games.climbing.core.cards import at_least, card, lowest_rank, over, run_starts
from paiju.games.climbing.core.moves import (
    BOMB,
    NO_SHAPE,
    WIDTH,
    body_of,
    kind_of,
    length_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.core.state import LAST_SHAPE, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.kernel import AnyRules, MoveList, State, add_move, new_move_list
from paiju.games.runtime.jit import compiled, game_function


@game_function
def list_plays(
    rules: AnyRules, hand: int, wild: int, to_beat: int, thrifty: bool, moves: MoveList, count: int
) -> int:
    """Add the plays over the shape `to_beat`, and then the pass; or all leads, if it is NO_SHAPE.

    Plays of one kind and length come from the lowest body up, and bombs come last. A `thrifty` list
    leaves out most ways to waste a wild card, but no play of the whole hand.
    """
    raise NotImplementedError


@compiled
def list_own_plays(rules: AnyRules, view: State, thrifty: bool, moves: MoveList, count: int) -> int:
    return list_plays(rules, own_hand(view), view[WILD], view[LAST_SHAPE], thrifty, moves, count)


@compiled
def body_starts(hand: int, kind: int, length: int) -> int:
    """The lowest rank of each body of that kind and length in the hand."""
    ranks = at_least(hand, WIDTH[kind])
    return ranks if length == 1 else run_starts(ranks, length)


@compiled
def answer_starts(hand: int, shape: int) -> int:
    """The lowest rank of each body in the hand that is of a play's kind and length, and higher.

    Over a bomb, this holds only in classic Dou Dizhu.
    """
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
    """Add a bomb, if it beats the shape `to_beat`."""
    return add_move(moves, count, (cards, shape)) if shape > to_beat else count


@compiled
def add_rank_bombs(hand: int, copies: int, tier: int, to_beat: int, moves: MoveList, count: int) -> int:
    """Add the bombs that are `copies` cards of one rank, if they beat the shape `to_beat`."""
    ranks = at_least(hand, copies)
    while ranks:
        rank = lowest_rank(ranks)
        count = add_bomb(card(rank) * copies, make_shape(BOMB, tier, rank), to_beat, moves, count)
        ranks &= ranks - 1
    return count


def all_leads(rules: AnyRules, hand: int) -> MoveList:
    """For Python, of a hand without wild cards, which may be the whole deck."""
    moves = new_move_list(list_plays(rules, hand, 0, NO_SHAPE, False, new_move_list(0), 0))
    list_plays(rules, hand, 0, NO_SHAPE, False, moves, 0)
    return moves
