"""The columns that all climbing games have."""

from paiju.games import encoding
from paiju.games.climbing.core.cards import RANKS, lowest_rank, shift_down
from paiju.games.climbing.core.moves import kind_of, length_of, rank_of
from paiju.games.climbing.core.state import (
    COUNT,
    HAND,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    MOST_SEATS,
    PHASE,
    WILD,
)
from paiju.games.encoding import Columns, Row, seat_at, seat_code
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.bits import scatter
from paiju.games.runtime.jit import compiled, implements

RECENT_TURNS = 12
_BYTES, _BYTE_BITS, _BYTE_MASK = 8, 8, 0xFF
_LOW_HALVES = 0x0F0F0F0F0F0F0F0F

MOVE = Columns()
_CARDS, _KIND, _LENGTH, _RANK = MOVE.add("cards", RANKS), *map(MOVE.add, ("kind", "length", "rank"))

VIEW = Columns()
_HAND, _UNSEEN = VIEW.add("hand", RANKS), VIEW.add("unseen", RANKS)
_TO_BEAT, _LAST_BY = VIEW.add("to_beat", MOVE.width), VIEW.add("last_by")
_COUNTS, _PHASE, _WILD = VIEW.add("counts", MOST_SEATS), VIEW.add("phase"), VIEW.add("wild")

HIDDEN = Columns()
_HANDS = HIDDEN.add("hands", MOST_SEATS * RANKS)


@compiled
def write_cards(row: Row, first: int, cards: int) -> None:
    """Eight ranks at a time, which the compiler turns into one store."""
    for lowest in (0, RANKS - _BYTES):
        counts = scatter(shift_down(cards, lowest), _LOW_HALVES)
        for place in range(_BYTES):
            row[first + lowest + place] = counts >> _BYTE_BITS * place & _BYTE_MASK


@compiled
def _write_move(row: Row, first: int, cards: int, shape: int) -> None:
    write_cards(row, first + _CARDS, cards)
    row[first + _KIND], row[first + _LENGTH] = kind_of(shape), length_of(shape)
    row[first + _RANK] = rank_of(shape)


@compiled
def write_view(rules: AnyRules, view: State, seat: int, row: Row) -> None:
    write_cards(row, _HAND, view[HAND + seat])
    write_cards(row, _UNSEEN, view[LIVE] - view[HAND + seat])
    _write_move(row, _TO_BEAT, view[LAST_CARDS], view[LAST_SHAPE])
    row[_LAST_BY], row[_PHASE] = seat_code(rules.seats, seat, view[LAST_BY]), view[PHASE]
    row[_WILD] = 1 + lowest_rank(view[WILD]) if view[WILD] else 0
    for place in range(rules.seats):
        row[_COUNTS + place] = view[COUNT + seat_at(rules.seats, seat, place)]


@compiled
def write_hands(rules: AnyRules, state: State, seat: int, row: Row) -> None:
    for place in range(rules.seats):
        write_cards(row, _HANDS + place * RANKS, state[HAND + seat_at(rules.seats, seat, place)])


@compiled
def _encode_move(rules: AnyRules, view: State, move: Move, row: Row) -> None:
    _write_move(row, 0, move[0], move[1])


def encode_moves_of(rules_class: type) -> None:
    """Every seat sees the whole of every move."""
    for function in (encoding.encode_move, encoding.encode_turn):
        implements(function, rules_class)(_encode_move)
