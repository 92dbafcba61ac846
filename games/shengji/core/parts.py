"""A play or a burial chosen a card at a time, where there are too many to list."""

from paiju.games import encoding
from paiju.games.encoding import UNFINISHED
from paiju.games.kernel import Move, MoveList, State, add_move
from paiju.games.runtime.bits import lowest_bit, lowest_bits, next_subset
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.shengji.core.follows import Duty, duty_of
from paiju.games.shengji.core.movegen import count_plays, list_moves
from paiju.games.shengji.core.moves import holds_tractors
from paiju.games.shengji.core.order import group_of
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import BURYING, PHASE, PLAYING, TRUMP, own_hand
from paiju.games.two_decks.cards import (
    Cards,
    doubled,
    kinds,
    minus,
    pairs,
    plus,
    singles,
    size,
    union,
    within,
)

MOST_LISTED = 512


@compiled
def _is_in_parts(rules: Rules, view: State) -> bool:
    return view[PHASE] in (BURYING, PLAYING) and count_plays(rules, view) > MOST_LISTED


@compiled
def _unfinished(cards: Cards) -> Move:
    return kinds(cards), doubled(cards) | UNFINISHED


@implements(encoding.list_parts, Rules)
def list_parts(rules: Rules, view: State, begun: Move, moves: MoveList) -> int:
    if not _is_in_parts(rules, view):
        return list_moves(rules, view, moves)
    if is_leading(view):
        return _list_leads(view, begun, moves)
    return _list_follows(view[TRUMP], duty_of(rules, view), begun, moves)


@compiled
def _list_leads(view: State, begun: Cards, moves: MoveList) -> int:
    """The cards so far as they are, and with each other card of their group."""
    count, slots = 0, kinds(minus(own_hand(view), begun))
    if kinds(begun):
        count, slots = add_move(moves, 0, begun), slots & group_of(view[TRUMP], kinds(begun))
    while slots:
        count = add_move(moves, count, _unfinished(plus(begun, singles(lowest_bit(slots)))))
        slots &= slots - 1
    return count


@compiled
def _list_follows(trump: int, duty: Duty, begun: Cards, moves: MoveList) -> int:
    """Cards that are forced are in every part."""
    count, chosen = 0, within(begun, kinds(duty.pool))
    slots = kinds(minus(duty.pool, chosen))
    while slots:
        more = plus(chosen, singles(lowest_bit(slots)))
        if _can_finish(trump, duty, more):
            cards = plus(duty.forced, more)
            count = add_move(moves, count, cards if size(more) == duty.wanted else _unfinished(cards))
        slots &= slots - 1
    return count


@subroutine
def _can_finish(trump: int, duty: Duty, chosen: Cards) -> bool:
    """Whether the pairs that are owed still fit beside these cards."""
    paired = lowest_bits(doubled(duty.pool), duty.pairs)
    while paired:
        if size(union(chosen, pairs(paired))) <= duty.wanted and holds_tractors(trump, paired, duty.tractors):
            return True
        paired = next_subset(doubled(duty.pool), paired)
    return duty.pairs == 0


@implements(encoding.part_towards, Rules)
def part_towards(rules: Rules, view: State, begun: Move, move: Move) -> Move:
    if begun == move or not _is_in_parts(rules, view):
        return move
    cards = begun if is_leading(view) else union(begun, duty_of(rules, view).forced)
    cards = plus(cards, singles(lowest_bit(kinds(minus(move, cards)))))
    return move if cards == move and not is_leading(view) else _unfinished(cards)
