"""Mahjong as arrays. A single tile is written as its kind plus 1, and 0 is none or one that is hidden."""

from functools import partial
from itertools import combinations_with_replacement

import numpy as np

from paiju.games import encoding
from paiju.games.encoding import Columns, Encoding, Row, seat_at, seat_code
from paiju.games.kernel import Move, MoveList, State
from paiju.games.mahjong.basics.melds import form_of, kind_of, meld_at, meld_count, supplier_of
from paiju.games.mahjong.basics.rules import SEATS, Rules
from paiju.games.mahjong.basics.tiles import HAND_SETS, KINDS, SET_SIZE, Kinds, Tiles, count_of
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    DISCARD,
    EXCHANGE,
    MAKE_KONG,
    PASS,
    PASS_MOVE,
    TRADE,
    WIN,
    WIN_MOVE,
    three_kinds,
    traded_kind,
)
from paiju.games.mahjong.core.state import hand_of, tiles_at, unseen_by
from paiju.games.mahjong.core.wall import tile_at, wall_for
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, implements

_RECENT_TURNS = 32
_FORM, _LOWEST, _SUPPLIER = _MELD_PARTS = range(3)
_MELD_WIDTH = len(_MELD_PARTS)

_MOVE = Columns()
_ACTION, _TILES = _MOVE.add("action"), _MOVE.add("tiles", SET_SIZE)

_TURN = Columns()
_TURN_ACTION, _TURN_TILE = _TURN.add("action"), _TURN.add("tile")

_VIEW = Columns()
_HAND, _UNSEEN, _ASIDE, _WILD, _PI = (
    _VIEW.add(name, KINDS) for name in ("hand", "unseen", "aside", "wild", "pi")
)
_DISCARDS, _MELDS = _VIEW.add("discards", SEATS * KINDS), _VIEW.add("melds", SEATS * HAND_SETS * _MELD_WIDTH)
_FLOWERS, _PI_KONGS, _WILD_KONGS, _EXCHANGED, _READY, _WALLS = (
    _VIEW.add(name, SEATS) for name in ("flowers", "pi_kongs", "wild_kongs", "exchanged", "ready", "walls")
)
_PHASE, _TILE, _SOURCE, _GIVER, _DECLARING, _DEALER, _ROUND_WIND, _INDICATOR, _TREASURE, _OFFER = map(
    _VIEW.add,
    (
        "phase",
        "tile",
        "source",
        "giver",
        "declaring",
        "dealer",
        "round_wind",
        "indicator",
        "treasure",
        "offer",
    ),
)

_HIDDEN = Columns()
_HANDS, _IN_WALL = _HIDDEN.add("hands", SEATS * KINDS), _HIDDEN.add("wall", KINDS + 1)


def encoding_for(rules: Rules) -> Encoding:
    return Encoding(_VIEW, _MOVE, _TURN, _HIDDEN, _RECENT_TURNS, actions=partial(_numbered_moves, rules))


def _numbered_moves(rules: Rules) -> MoveList:
    with_tiles = [
        (action, kind) for action in range(DISCARD, TRADE) if action != WIN for kind in range(KINDS)
    ]
    traded = combinations_with_replacement(range(KINDS if rules.lucky_percent else 0), SET_SIZE)
    trades = [(TRADE, three_kinds(*kinds)) for kinds in traded]
    return np.array([PASS_MOVE, WIN_MOVE, *with_tiles, *trades], np.int64)


@compiled
def _tile_code(kind: int) -> int:
    return 1 + kind if kind < KINDS else 0


@compiled
def _write_tiles(row: Row, first: int, tiles: Tiles) -> None:
    for kind in range(KINDS):
        row[first + kind] = count_of(tiles, kind)


@compiled
def _write_kinds(row: Row, first: int, kinds: Kinds) -> None:
    while kinds:
        row[first + trailing_zeros(kinds)], kinds = 1, kinds & kinds - 1


@implements(encoding.encode_view, Rules)
def encode_view(rules: Rules, view: State, seat: int, begun: Move, row: Row) -> None:
    _write_tiles(row, _HAND, hand_of(view, seat))
    _write_tiles(row, _UNSEEN, unseen_by(rules, view, seat))
    if view[at.EXCHANGED + seat]:
        _write_tiles(row, _ASIDE, tiles_at(view, at.ASIDE, seat))
    _write_kinds(row, _WILD, view[at.WILD])
    _write_kinds(row, _PI, view[at.PI])
    for place in range(rules.seats):
        _write_seat(rules, view, seat, place, row)
    row[_PHASE], row[_SOURCE], row[_DECLARING] = view[at.PHASE], view[at.SOURCE], view[at.IS_DECLARING]
    row[_GIVER], row[_DEALER] = (
        seat_code(rules.seats, seat, view[at.GIVER]),
        seat_code(rules.seats, seat, view[at.DEALER]),
    )
    row[_TILE], row[_INDICATOR] = _tile_code(view[at.TILE]), _tile_code(view[at.INDICATOR])
    row[_TREASURE], row[_OFFER] = _tile_code(view[at.TREASURE]), _tile_code(view[at.OFFER])
    row[_ROUND_WIND] = rules.round_wind


@compiled
def _write_seat(rules: Rules, view: State, seat: int, place: int, row: Row) -> None:
    other = seat_at(rules.seats, seat, place)
    _write_tiles(row[_DISCARDS + place * KINDS :], 0, tiles_at(view, at.DISCARDS, other))
    for index in range(meld_count(view[at.MELDS + other])):
        meld, first = (
            meld_at(view[at.MELDS + other], index),
            _MELDS + (place * HAND_SETS + index) * _MELD_WIDTH,
        )
        row[first + _FORM], row[first + _LOWEST] = form_of(meld), _tile_code(kind_of(meld))
        row[first + _SUPPLIER] = seat_code(rules.seats, seat, supplier_of(meld))
    row[_FLOWERS + place], row[_EXCHANGED + place] = view[at.FLOWER_COUNT + other], view[at.EXCHANGED + other]
    row[_PI_KONGS + place], row[_WILD_KONGS + place] = view[at.PI_KONGS + other], view[at.WILD_KONGS + other]
    row[_READY + place], row[_WALLS + place] = at.is_declared(view, other), wall_for(rules, view, other)


@implements(encoding.encode_move, Rules)
def encode_move(rules: Rules, view: State, move: Move, row: Row) -> None:
    action, kind = move
    row[_ACTION] = action
    if action == TRADE:
        for place in range(SET_SIZE):
            row[_TILES + place] = _tile_code(traded_kind(kind, place))
    elif action not in (PASS, WIN):
        row[_TILES] = _tile_code(kind)


@implements(encoding.encode_turn, Rules)
def encode_turn(rules: Rules, state: State, move: Move, row: Row) -> None:
    action, kind = move
    row[_TURN_ACTION] = action
    row[_TURN_TILE] = 0 if action in (PASS, WIN, MAKE_KONG, EXCHANGE) else _tile_code(kind)


@implements(encoding.encode_hidden, Rules)
def encode_hidden(rules: Rules, state: State, seat: int, row: Row) -> None:
    for place in range(rules.seats):
        _write_tiles(row[_HANDS + place * KINDS :], 0, hand_of(state, seat_at(rules.seats, seat, place)))
    for place in range(state[at.HEAD], state[at.TAIL]):
        row[_IN_WALL + tile_at(state, place)] += 1
