"""Every legal move, with all choices of suits and all readings. A pass comes first."""

from paiju.games import kernel
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE
from paiju.games.climbing.core.state import LAST_SHAPE, PHASE, PLAYING
from paiju.games.guandan.core.cards import Hand, as_hand
from paiju.games.guandan.core.playable import first_shape, next_shape
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import make_move
from paiju.games.guandan.core.state import level_of, own_cards
from paiju.games.guandan.core.tribute import cards_to_give, giving
from paiju.games.guandan.core.ways import count_ways, nth_way
from paiju.games.kernel import Move, MoveList, State, add_move, move_at
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below, random_member


@compiled
def own_hand(view: State) -> Hand:
    return as_hand(own_cards(view), level_of(view))


@subroutine
def list_plays(rules: GuandanRules, hand: Hand, to_beat: int, moves: MoveList, count: int) -> int:
    """Add the plays that beat a shape, or all on a lead. Only those that land in the list are made."""
    walk = first_shape(rules, hand, to_beat)
    while walk.shape != NO_SHAPE:
        ways = count_ways(rules, hand, walk.shape)
        for index in range(max(-count, 0), min(ways, len(moves) - count)):
            add_move(moves, count + index, make_move(nth_way(rules, hand, walk.shape, index), walk.shape))
        count += ways
        walk = next_shape(rules, hand, walk)
    return count


@compiled
def list_gifts(slots: int, moves: MoveList, count: int) -> int:
    while slots:
        count, slots = add_move(moves, count, giving(lowest_bit(slots))), slots & (slots - 1)
    return count


@compiled
def add_pass(view: State, moves: MoveList, count: int) -> int:
    return count if view[LAST_SHAPE] == NO_SHAPE else add_move(moves, count, PASS_MOVE)


@compiled
def _list_from(rules: GuandanRules, view: State, moves: MoveList, count: int) -> int:
    if view[PHASE] == PLAYING:
        return list_plays(rules, own_hand(view), view[LAST_SHAPE], moves, add_pass(view, moves, count))
    return list_gifts(cards_to_give(rules, view), moves, count) if view[PHASE] < PLAYING else 0


@implements(kernel.list_moves, GuandanRules)
def list_moves(rules: GuandanRules, view: State, moves: MoveList) -> int:
    return _list_from(rules, view, moves, 0)


@implements(kernel.nth_move, GuandanRules)
def nth_move(rules: GuandanRules, view: State, index: int, scratch: MoveList) -> Move:
    _list_from(rules, view, scratch[:1], -index)
    return move_at(scratch, 0)


@implements(kernel.random_move, GuandanRules)
@subroutine
def random_move(rules: GuandanRules, view: State, stream: Stream, scratch: MoveList) -> Move:
    """`scratch` gets each shape with the number of its first way."""
    if view[PHASE] != PLAYING:
        return giving(1 << random_member(cards_to_give(rules, view), stream))
    hand, to_beat = own_hand(view), int(view[LAST_SHAPE])
    walk, shapes, total = first_shape(rules, hand, to_beat), 0, int(to_beat != NO_SHAPE)
    while walk.shape != NO_SHAPE:
        shapes = add_move(scratch, shapes, (walk.shape, total))
        total += count_ways(rules, hand, walk.shape)
        walk = next_shape(rules, hand, walk)
    index = below(stream, total)
    for row in range(shapes - 1, -1, -1):
        shape, first = move_at(scratch, row)
        if first <= index:
            return make_move(nth_way(rules, hand, shape, index - first), shape)
    return PASS_MOVE
