"""Guandan as arrays. Cards go by their printed suit and rank, whatever the level, as in Shengji."""

from paiju.games import encoding
from paiju.games.climbing.core.state import COUNT, LAST_BY, PHASE, PLAYING
from paiju.games.encoding import Columns, Encoding, Row, seat_at, seat_code
from paiju.games.guandan.core import state as at
from paiju.games.guandan.core.cards import JOKER_SLOTS, SMALL_JOKER, SUITS, rank_in
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of, kind_of, rank_of, shape_of
from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import lowest_bit, trailing_zeros
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.two_decks.cards import SLOTS, Cards, doubled, kinds, minus

_MOVE = Columns()
_CARDS, _KIND, _RANK = _MOVE.add("cards", SLOTS), _MOVE.add("kind"), _MOVE.add("rank")

_VIEW = Columns()
_HAND, _UNSEEN = _VIEW.add("hand", SLOTS), _VIEW.add("unseen", SLOTS)
_TO_BEAT, _LAST_BY = _VIEW.add("to_beat", _MOVE.width), _VIEW.add("last_by")
_SHOWN = _VIEW.add("shown", SEATS * SLOTS)
_COUNTS, _CEILINGS = _VIEW.add("counts", SEATS), _VIEW.add("ceilings", SEATS)
_PHASE, _LEVEL, _FIRST_OUT, _PAYERS, _WINNER, _PAYER = map(
    _VIEW.add, ("phase", "level", "first_out", "payers", "winner", "payer")
)

_HIDDEN = Columns()
_HANDS = _HIDDEN.add("hands", SEATS * SLOTS)

ENCODING = Encoding(_VIEW, _MOVE, _MOVE, _HIDDEN, recent_turns=3 * SEATS, summed=SLOTS)


@compiled
def _column_of(slot: int) -> int:
    number = trailing_zeros(slot)
    return number if slot & JOKER_SLOTS else number % SUITS * SMALL_JOKER + rank_in(slot)


@subroutine
def _write_cards(row: Row, first: int, cards: Cards) -> None:
    slots = kinds(cards)
    while slots:
        slot, slots = lowest_bit(slots), slots & slots - 1
        row[first + _column_of(slot)] = 2 if slot & doubled(cards) else 1


@compiled
def _write_move(row: Row, first: int, move: Move) -> None:
    _write_cards(row, first + _CARDS, cards_of(move))
    row[first + _KIND], row[first + _RANK] = kind_of(shape_of(move)), rank_of(shape_of(move))


@implements(encoding.encode_view, GuandanRules)
def encode_view(rules: GuandanRules, view: State, seat: int, begun: Move, row: Row) -> None:
    _write_cards(row, _HAND, at.cards_held(view, seat))
    _write_cards(row, _UNSEEN, minus(at.live_cards(view), at.cards_held(view, seat)))
    _write_move(row, _TO_BEAT, at.last_play(view))
    for place in range(SEATS):
        other = seat_at(SEATS, seat, place)
        _write_cards(row, _SHOWN + place * SLOTS, at.cards_shown(view, other))
        row[_COUNTS + place], row[_CEILINGS + place] = view[COUNT + other], view[at.CEILING + other]
    row[_PHASE], row[_LEVEL], row[_PAYERS] = view[PHASE], at.level_of(view), view[at.PAYERS]
    row[_LAST_BY], row[_FIRST_OUT] = (
        seat_code(SEATS, seat, view[LAST_BY]),
        seat_code(SEATS, seat, view[at.FIRST_OUT]),
    )
    row[_WINNER], row[_PAYER] = (
        seat_code(SEATS, seat, view[at.WINNER]),
        seat_code(SEATS, seat, view[at.PAYER]),
    )


@implements(encoding.encode_move, GuandanRules)
def encode_move(rules: GuandanRules, view: State, move: Move, row: Row) -> None:
    _write_move(row, 0, move)


@implements(encoding.encode_turn, GuandanRules)
def encode_turn(rules: GuandanRules, state: State, move: Move, row: Row) -> None:
    """A card that is paid or returned is not played. The view has it among those shown."""
    if state[PHASE] == PLAYING:
        _write_move(row, 0, move)
    else:
        row[_KIND] = kind_of(shape_of(move))


@implements(encoding.encode_hidden, GuandanRules)
def encode_hidden(rules: GuandanRules, state: State, seat: int, row: Row) -> None:
    for place in range(SEATS):
        _write_cards(row, _HANDS + place * SLOTS, at.cards_held(state, seat_at(SEATS, seat, place)))
