"""Shengji as arrays. Cards go by their printed suit and rank, whatever the level and the trump."""

from paiju.games import encoding
from paiju.games.encoding import (
    Columns,
    Encoding,
    Row,
    clipped,
    is_unfinished,
    seat_code,
    without_mark,
)
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.bits import lowest_bit, trailing_zeros
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.shengji.core import parts  # noqa: F401
from paiju.games.shengji.core import state as at
from paiju.games.shengji.core.order import (
    JOKERS,
    LANE,
    LEVEL_CARDS,
    POINT_UNIT,
    suit_of,
    trump_group,
    trump_suit,
)
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import SEATS, Rules, seat_after
from paiju.games.shengji.core.state import cards_at, hand_of, of_seat
from paiju.games.shengji.core.throws import cards_led
from paiju.games.two_decks.cards import SLOTS, Cards, doubled, kinds, minus, singles, size
from paiju.games.two_decks.constants import LEVELS

# `parts` is imported for the functions that it registers.

_RANKS = len(LEVELS)

_MOVE = Columns()
_CARDS, _UNFINISHED = _MOVE.add("cards", SLOTS), _MOVE.add("unfinished")

_TURN = Columns()
_PLAYED, _DECLARED_CARD, _DECLARED_COUNT = (
    _TURN.add("cards", SLOTS),
    _TURN.add("declared"),
    _TURN.add("copies"),
)

_VIEW = Columns()
_HAND, _UNSEEN, _KITTY, _BEGUN, _TRUMPS, _DECLARED, _BANKER_SHOWN = (
    _VIEW.add(name, SLOTS)
    for name in ("hand", "unseen", "kitty", "begun", "trumps", "declared", "banker_shown")
)
_TRICK, _SHOWN, _LACKS = (_VIEW.add(name, SEATS * SLOTS) for name in ("trick", "shown", "lacks"))
_COUNTS = _VIEW.add("counts", SEATS)
_PHASE, _LEVEL, _TRUMP, _POINTS, _TRICK_POINTS = map(
    _VIEW.add, ("phase", "level", "trump", "points", "trick_points")
)
_BANKER, _DECLARER, _LEADER, _WINNER = map(_VIEW.add, ("banker", "declarer", "leader", "winner"))

_HIDDEN = Columns()
_HANDS, _HIDDEN_KITTY = _HIDDEN.add("hands", SEATS * SLOTS), _HIDDEN.add("kitty", SLOTS)

ENCODING = Encoding(_VIEW, _MOVE, _TURN, _HIDDEN, recent_turns=2 * SEATS, summed=SLOTS)


@compiled
def _column_of(view: State, slot: int) -> int:
    if slot & JOKERS:
        return trailing_zeros(slot)
    step, level = trailing_zeros(slot) % LANE, int(view[at.LEVEL])
    return suit_of(view[at.TRUMP], slot) * _RANKS + (level if slot & LEVEL_CARDS else step + (step >= level))


@subroutine
def _write_cards(view: State, row: Row, first: int, cards: Cards) -> None:
    slots = kinds(cards)
    while slots:
        slot, slots = lowest_bit(slots), slots & slots - 1
        row[first + _column_of(view, slot)] = 2 if slot & doubled(cards) else 1


@implements(encoding.encode_view, Rules)
def encode_view(rules: Rules, view: State, seat: int, begun: Move, row: Row) -> None:
    hand, kitty = hand_of(view, seat), hand_of(view, at.KITTY)
    _write_cards(view, row, _HAND, hand)
    _write_cards(view, row, _UNSEEN, minus(minus(cards_at(view, at.LIVE), hand), kitty))
    _write_cards(view, row, _KITTY, kitty)
    _write_cards(view, row, _BEGUN, begun)
    _write_cards(view, row, _TRUMPS, singles(trump_group(view[at.TRUMP])))
    _write_cards(view, row, _DECLARED, cards_at(view, at.DECLARED))
    _write_cards(view, row, _BANKER_SHOWN, cards_at(view, at.BANKER_SHOWN))
    for place in range(SEATS):
        other = seat_after(seat, place)
        _write_cards(view, row, _SHOWN + place * SLOTS, cards_at(view, of_seat(at.SHOWN, other)))
        _write_cards(view, row, _LACKS + place * SLOTS, singles(view[at.LACKS + other]))
        row[_COUNTS + place] = view[at.COUNT + other]
    row[_PHASE], row[_LEVEL], row[_TRUMP] = view[at.PHASE], view[at.LEVEL], trump_suit(view[at.TRUMP])
    row[_POINTS] = clipped(view[at.POINTS] // POINT_UNIT)
    is_banker_known = rules.banker != NOBODY or view[at.PHASE] >= at.BURYING
    row[_BANKER] = seat_code(SEATS, seat, view[at.BANKER] if is_banker_known else NOBODY)
    row[_DECLARER] = seat_code(SEATS, seat, view[at.DECLARER])
    if view[at.PLAYS_MADE]:
        _write_trick(view, seat, row)


@compiled
def _write_trick(view: State, seat: int, row: Row) -> None:
    for place in range(SEATS):
        _write_cards(
            view, row, _TRICK + place * SLOTS, cards_at(view, of_seat(at.TRICK, seat_after(seat, place)))
        )
    row[_LEADER], row[_WINNER] = (
        seat_code(SEATS, seat, view[at.LEADER]),
        seat_code(SEATS, seat, view[at.WINNER]),
    )
    row[_TRICK_POINTS] = view[at.TRICK_POINTS] // POINT_UNIT


@implements(encoding.encode_move, Rules)
def encode_move(rules: Rules, view: State, move: Move, row: Row) -> None:
    _write_cards(view, row, _CARDS, without_mark(move))
    row[_UNFINISHED] = is_unfinished(move)


@implements(encoding.encode_turn, Rules)
def encode_turn(rules: Rules, state: State, move: Move, row: Row) -> None:
    """Of a throw that fails, this has the cards that are left on the table."""
    if state[at.PHASE] == at.PLAYING:
        _write_cards(state, row, _PLAYED, cards_led(rules, state, move) if is_leading(state) else move)
    elif state[at.PHASE] <= at.DECLARING and kinds(move):
        row[_DECLARED_CARD], row[_DECLARED_COUNT] = 1 + _column_of(state, kinds(move)), size(move)


@implements(encoding.encode_hidden, Rules)
def encode_hidden(rules: Rules, state: State, seat: int, row: Row) -> None:
    for place in range(SEATS):
        _write_cards(state, row, _HANDS + place * SLOTS, hand_of(state, seat_after(seat, place)))
    _write_cards(state, row, _HIDDEN_KITTY, hand_of(state, at.KITTY))
